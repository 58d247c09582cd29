import { jsonrepair } from "jsonrepair";
import type { ReadOptions } from "./cursor.js";
import { readRewritten } from "./read-rewritten.js";
import type { Broken, Whole } from "./reading.js";

/** jsonrepair's time is quadratic in the length. */
const MAX_LENGTH = 8192;
const PUNCTUATION = /[\s"',:]/g;
const STRING = /"(?:[^"\\]|\\.)*"/g;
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
  const cutAnew = (json.match(STRING) ?? []).filter((string) => !source.includes(string));
  if (cutAnew.some((string) => STRUCTURE.test(string.slice(1, -1)))) return undefined;
  return readRewritten(json, broken, "jsonrepair", options);
}

/** Keys show where an object's strings end. In a list, `[red, white"]` may be one string or two. */
function isWorthAsking({ fault }: Broken): boolean {
  return (
    fault.code === "expected-colon" ||
    (fault.code === "unclear-quote" && typeof fault.path?.at(-1) === "string")
  );
}
