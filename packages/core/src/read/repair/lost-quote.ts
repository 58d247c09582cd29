import type { Cursor } from "./cursor.js";
import { beginsLine, matchFrom, skipSpaceBack } from "./look-ahead.js";

/** A key, and the start of a value that shows no sign of standing inside another string. */
const MEMBER =
  /(["'])([^"'\\\n]{1,99})\1 ?:\s{0,99}(?:\1(?:(?!\1)[^\\]|\\[^]){0,9999}\1\s{0,99}(?:[,}]|\n\s{0,99}\1)|[-\d[{tfnTFN])/y;
/** The text may have ended at a quote of another style, or stops where more must follow. */
const DOUBTFUL_END = /["'`“”‘’」\\{[(,]/;
const INNER_KEY = /[\n,][ \t]*["']?([\p{L}\p{N}_-]{1,99})["']? ?:/gu;
const COMMENT = /, *(?:\/[/*]|#)/;
const LAST_LINE = 999;

/**
 * Where the string that opens at `start` should have closed, if the quote at `at` begins a line with a key of the
 * schema. A key that the object has twice is refused later, as any repeated key is.
 */
export function findLostQuote({ text, options }: Cursor, start: number, at: number): number | undefined {
  const { namesKey } = options;
  if (!namesKey || !beginsLine(text, at)) return undefined;
  const key = matchFrom(MEMBER, text, at)?.[2];
  if (key === undefined || !namesKey(key)) return undefined;

  let end = skipSpaceBack(text, at);
  if (text[end - 1] === ",") end = skipSpaceBack(text, end - 1);
  if (end <= start + 1 || DOUBTFUL_END.test(text.charAt(end - 1))) return undefined;
  const tail = text.slice(Math.max(start + 1, end - LAST_LINE), end);
  const line = tail.slice(tail.lastIndexOf("\n") + 1);
  if (endsInLoneCloser(line) || COMMENT.test(line)) return undefined;
  // A member whose key has no quotes, or other ones, would be swallowed.
  for (const [, name = ""] of tail.matchAll(INNER_KEY)) if (name !== key && namesKey(name)) return undefined;
  return end;
}

/** Such a closer may be the object's own. LaTeX's `\]` and `\}` are not. */
function endsInLoneCloser(line: string): boolean {
  const marks = line.replace(/\\[^]/g, "_");
  const count = (mark: RegExp): number => marks.split(mark).length;
  return /[}\]]$/.test(marks) && count(/[}\]]/) > count(/[{[]/);
}
