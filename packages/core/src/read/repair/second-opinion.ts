import { jsonrepair } from "jsonrepair";
import type { ReadOptions } from "./cursor.js";
import { readRewritten } from "./read-rewritten.js";
import type { Broken, Whole } from "./reading.js";

/** jsonrepair's time is quadratic in the length. */
const MAX_LENGTH = 8192;
const PUNCTUATION = /[\s"',:]/g;
const STRING = /"(?:[^"\\]|\\.)*"/g;
const WHOLE_STRING = /(?<=[{[,:]\s{0,99})"(?![,:])(?:[^"\\\n]|\\.)*"(?=\s*[,:}\]])/g;
const STRUCTURE = /["{}[\]:,“”]|^['‘]|['’]$/;

/** Asks jsonrepair about a lost quote or colon, and believes it only if it moved nothing but punctuation. */
export function secondOpinion(text: string, broken: Broken, options: ReadOptions): Whole | undefined {
  const source = text.slice(broken.start, broken.end);
  if (source.length > MAX_LENGTH || !isWorthAsking(broken)) return undefined;
  let json: string;
  try {
    json = jsonrepair(source);
  } catch {
    return undefined;
  }
  if (json.replace(PUNCTUATION, "") !== source.replace(PUNCTUATION, "")) return undefined;
  // A comma that it dropped may have been the end of the string.
  if (json.split(",").length < source.split(",").length) return undefined;
  if (!cutAnew(json, source).every((content) => isSafeCut(content, source))) return undefined;
  return readRewritten(json, broken, "jsonrepair", options);
}

/** The content of each string in `json` that the reply did not write whole. */
function cutAnew(json: string, source: string): string[] {
  const strings: string[] = json.match(STRING) ?? [];
  for (const written of source.match(WHOLE_STRING) ?? []) {
    const index = strings.indexOf(written);
    if (index >= 0) strings.splice(index, 1);
  }
  return strings.map((string) => string.slice(1, -1));
}

/** The string holds no structure, and the reply has at least one of its two quotes. */
function isSafeCut(content: string, source: string): boolean {
  return !STRUCTURE.test(content) && (source.includes(`"${content}`) || source.includes(`${content}"`));
}

/** Keys show where an object's strings end. In a list, `[red, white"]` may be one string or two. */
function isWorthAsking({ fault }: Broken): boolean {
  return (
    fault.code === "expected-colon" ||
    (fault.code === "unclear-quote" && typeof fault.path?.at(-1) === "string")
  );
}
