import { matchFrom } from "../repair/look-ahead.js";

const MARK = /(?<![\\\w])"(?:[^"\\\n]|\\.){0,2000}"(?=\s*[,:}\]])|[{}[\]]|\n[ \t]*```/g;
const DATA_START =
  /^.\r?\n|^\[\s*[{[,]|^(?:[[(]\s*){0,99}(?:\{[{\s]*(?:\\?["'“`]|\/[/*]|[^\n{}:]{1,80}[:：])|\\?["'“]|(?:-?\d[\d.e+-]*|true|false|null|none)\s*,)/i;
const DATA_INSIDE = /["'”]\s*:|.[{[]\s*(?:["'\d]|\w+:)/s;

export interface Extent {
  readonly end: number;
  /** Its brackets pair up. If not, it runs to the next code fence or the end of the text. */
  readonly closed: boolean;
  /** It was meant as data, unlike `{name}` or `[see: below]`. */
  readonly isData: boolean;
}

/** How far a value that cannot be read reaches, so that no piece of it is taken for the answer. */
export function brokenExtent(text: string, start: number): Extent {
  let depth = 0;
  let mark = matchFrom(MARK, text, start);
  for (; mark && !mark[0].startsWith("\n"); mark = MARK.exec(text)) {
    if (mark[0] === "{" || mark[0] === "[") depth++;
    else if (mark[0].length === 1 && --depth <= 0) break;
  }
  const closed = mark?.[0].length === 1;
  const end = mark ? mark.index + Number(closed) : text.length;
  const head = text.slice(start, Math.min(end, start + 2000));
  const isWholeReply = start === 0 && closed && end === text.length;
  const inside = closed ? head : head.slice(0, head.search(/\n|$/));
  return { end, closed, isData: isWholeReply || DATA_START.test(head) || DATA_INSIDE.test(inside) };
}
