import { jsonrepair } from "jsonrepair";
import type { TextRepairCode } from "../../types/repair-codes.js";
import type { ReadOptions } from "./cursor.js";
import { readLeniently } from "./read-leniently.js";
import type { Broken, Whole } from "./reading.js";

/** Reads `json`, which was made from a broken stretch by the repair `code`, in place of that stretch. */
function readRewritten(
  json: string,
  { start, end }: Broken,
  code: TextRepairCode,
  { maxDepth, expectedAt, allowsUnclearEscape }: ReadOptions,
): Whole | undefined {
  const reading = readLeniently(json, 0, { maxDepth, expectedAt, allowsUnclearEscape });
  if (reading.fault || reading.end < json.length) return undefined;
  // Offsets in the rewritten text mean nothing in the reply.
  const further = reading.repairs.map((repair) =>
    repair.count ? repair : { code: repair.code, offset: start },
  );
  return { ...reading, start, end, repairs: [{ code, offset: start }, ...further] };
}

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

/** jsonrepair's time is quadratic in the length. */
const MAX_LENGTH = 8192;
const STRING = /"(?:[^"\\]|\\.)*"/g;
const WHOLE_STRING = /(?<=[{[,:]\s{0,99})"(?![,:])(?:[^"\\\n]|\\.)*"(?=\s*[,:}\]])/g;
/** In `{"time: ":30"}` the key may end before its colon or after it. */
const KEY_WITH_COLON = /:\s{0,9}":/;
const STRUCTURE = /["{}[\]:,“”]|^['‘]|['’]$/;

/** Asks jsonrepair about a lost quote or colon, and believes it only if it mended nothing else. */
export function secondOpinion(text: string, broken: Broken, options: ReadOptions): Whole | undefined {
  const source = text.slice(broken.start, broken.end);
  if (source.length > MAX_LENGTH || !isWorthAsking(broken)) return undefined;
  let json: string;
  try {
    json = jsonrepair(source);
  } catch {
    return undefined;
  }
  const added = markAdded(source, json);
  if (added !== ":" && (added !== '"' || hasOddSpace(json))) return undefined;
  if (KEY_WITH_COLON.test(json)) return undefined;
  if (!cutAnew(json, source).every((content) => isSafeCut(content, source))) return undefined;
  return readRewritten(json, broken, "jsonrepair", options);
}

/** The one kind of mark that was put into `source` to make `json`. To do more, jsonrepair cuts strings in two. */
function markAdded(source: string, json: string): string | undefined {
  const added = new Set<string>();
  let at = 0;
  for (let index = 0; index < json.length; index++) {
    if (json[index] === source[at]) at++;
    else added.add(json.charAt(index));
  }
  return at === source.length && added.size === 1 ? [...added][0] : undefined;
}

/** A space outside the strings that the writer's habit does not explain may belong inside the one that lost a quote. */
function hasOddSpace(json: string): boolean {
  const layout = json.replace(STRING, '""');
  return /" +[,:\r\n]|: {2}/.test(layout) || (/:\S/.test(layout) && /\S /.test(layout));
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

const ESCAPED_START = /^(?:[{[\s]|\\[nrt]){1,99}\\"/;

/** Reads `{\"key\": \"value\"}`: JSON that was escaped for a string, without the string around it. */
export function readEscaped(text: string, broken: Broken, options: ReadOptions): Whole | undefined {
  const source = text.slice(broken.start, broken.end);
  if (!ESCAPED_START.test(source)) return undefined;
  let json: string;
  try {
    // A line break that was left raw may stand inside a string, so it is kept.
    const escaped = source.replace(/[\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1));
    json = JSON.parse(`"${escaped}"`) as string;
  } catch {
    return undefined;
  }
  return readRewritten(json, broken, "escaped-json", options);
}
