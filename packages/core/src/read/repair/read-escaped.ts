import type { ReadOptions } from "./cursor.js";
import { readRewritten } from "./read-rewritten.js";
import type { Broken, Whole } from "./reading.js";

const ESCAPED_START = /^(?:[{[\s]|\\[nrt]){1,99}\\"/;

/** Reads `{\"key\": \"value\"}`: JSON that was escaped for a string, without the string around it. */
export function readEscaped(text: string, broken: Broken, options: ReadOptions): Whole | undefined {
  const source = text.slice(broken.start, broken.end);
  if (!ESCAPED_START.test(source)) return undefined;
  let json: string;
  try {
    json = JSON.parse(`"${source.replace(/[\n\r\t]/g, " ")}"`) as string;
  } catch {
    return undefined;
  }
  return readRewritten(json, broken, "escaped-json", options);
}
