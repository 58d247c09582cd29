import type { Path } from "#engine";

export interface Span {
  readonly start: number;
  readonly end: number;
}

const OPENER = /[{[]/g;
const TOKEN = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\/\/.*|[{}[\]:,]|[^\s{}[\]:,"']+/g;

/**
 * Where each value stands in a reply, by its path. It is only for marking a page, so it follows brackets,
 * keys and commas loosely. A list or an object is its opening bracket.
 */
export function locateValues(reply: string): (path: Path) => Span | undefined {
  const spans = new Map<string, Span>();
  const keyOf = (path: Path): string => JSON.stringify(path).toLowerCase();
  for (let from = 0; ; ) {
    OPENER.lastIndex = from;
    const opener = OPENER.exec(reply);
    if (!opener) break;
    from = followValue(reply, opener.index, (path, span) => spans.set(keyOf(path), span));
  }
  // A key that is missing is marked at the object that lacks it.
  return (path) => spans.get(keyOf(path)) ?? spans.get(keyOf(path.slice(0, -1)));
}

/** Gives the offset after the value that opens at `start`. */
function followValue(reply: string, start: number, found: (path: Path, span: Span) => void): number {
  const path: (string | number)[] = [];
  let previous = "";
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(reply); match; match = TOKEN.exec(reply)) {
    const [token] = match;
    const end = match.index + token.length;
    const step = path.at(-1);
    if (token.startsWith("//")) continue;
    if (token === "}" || token === "]") {
      path.pop();
      if (path.length === 0) return end;
    } else if (token === ":" && typeof step === "string") {
      path[path.length - 1] = previous.replace(/^["']|["']$/g, "");
    } else if (token !== "," && token !== ":") {
      if (typeof step === "number") path[path.length - 1] = step + 1;
      if ((typeof step !== "string" || previous === ":") && path.length <= 32)
        found(path, { start: match.index, end });
      if (token === "{" || token === "[") path.push(token === "{" ? "" : -1);
    }
    previous = token;
  }
  return reply.length;
}
