import type { ReadOptions } from "./cursor.js";
import { readRewritten } from "./read-rewritten.js";
import type { Broken, Whole } from "./reading.js";

const QUOTED_LINE = /\n[ \t]{0,9}> ?/g;
const UNQUOTED_LINE = /\n(?![ \t]{0,9}>)/;
const SPELLED_BREAK_FIRST = /^.(?:\\r)?\\n/;
const STRING_OR_SPELLED_SPACE = /"(?:[^"\\]|\\[^]){0,9999}"|\\[nrt]/g;
const MAX_SPELLED_LENGTH = 16_384;

/** Reads a value whose lines all carry a mark that is no part of it: markdown's `>`, or `\n` spelled out. */
export function readUnmarked(text: string, broken: Broken, options: ReadOptions): Whole | undefined {
  const source = text.slice(broken.start, broken.end);
  if (source.includes("\n") && !UNQUOTED_LINE.test(source))
    return readRewritten(source.replace(QUOTED_LINE, "\n"), broken, "prose", options);
  if (source.length > MAX_SPELLED_LENGTH || !SPELLED_BREAK_FIRST.test(source)) return undefined;
  const json = source.replace(STRING_OR_SPELLED_SPACE, (match) => (match.startsWith('"') ? match : " "));
  const reading = readRewritten(json, broken, "white-space", options);
  // With any other fault, there is no knowing which of the marks stood inside strings.
  return reading?.repairs.every(({ code }) => code === "white-space" || code === "trailing-comma")
    ? reading
    : undefined;
}
