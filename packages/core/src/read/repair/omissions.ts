import type { Cursor } from "./cursor.js";
import type { Fault } from "./faults.js";
import type { Frame, LastRead } from "./frame.js";
import {
  beginsLine,
  breaksLine,
  isCommentAt,
  matchesAt,
  matchFrom,
  skipSpace,
  skipSpaceBack,
} from "./look-ahead.js";
import { CLOSE_BRACE, isComma } from "./marks.js";

const ITEMS = "(?:items|entries|rows|records|results|elements|objects|lines)";
const OMISSIONS = [
  /^\W{0,9}(?:\.\.\.|…|(?:etc|and so on)(?:\W*$| for\b|\.\.)|(?:the )?rest of the|(?:and |plus )?\d+ (?:more|others)\W*$)/,
  /^\W{0,9}(?:and|plus) \d+ (?:more|other)(?: \w+){1,2}\W*$/,
  /^\W{0,9}(?:\w+ )?(?:more|other|remaining|additional)(?: \w+){0,2}?(?:\.\.\.|…| omitted| here\W*$| (?:would|will) go\b| follows?\W*$)/,
  new RegExp(
    `^\\W{0,9}(?!no )(?:\\w+ ){0,2}(?:more|other|remaining|additional|similar)(?: \\w+){0,2}? ${ITEMS}(?:\\W*$| (?:follow|go|here|not shown|(?:are )?(?:similar|the same|omitted|left out)))`,
  ),
  /^\W{0,9}add (?:more|other|additional)\b.{0,40}\b(?:as|if) (?:needed|required|necessary)/,
  /for brevity|\b(?:more|rest|others)(?:\.\.\.|…| omitted)/,
];
/** Beside a member these may describe its value, as in `3.14, // truncated`. On their own line or ending a list, they cannot. */
const CLOSING_OMISSIONS = [
  /^\W{0,9}(?:(?:list|output|rest) )?(?:snip(?:ped)?|truncated|abridged|continue[sd]?|cont'd)(?:\W*$| for (?:length|space)\b)/,
  /^\W{0,9}(?:continue|repeat|same|similarly)(?: \w+){0,3} for (?:all|each|every|the (?:other|rest|remaining)|other|remaining)\b/,
  /^\W{0,9}\d+ more(?: \w+){1,2}\W*$/,
];
const anyOf = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");
const OMISSION = anyOf(OMISSIONS);
const CLOSING_OMISSION = anyOf(CLOSING_OMISSIONS);

const DOTS = String.raw`(?:\.\.\.|…|⋯|⋮|。。。|・・・|\. \. \.)`;
const DOTS_AT_AN_END = new RegExp(String.raw`^[^\p{L}\p{N}]{0,9}${DOTS}|${DOTS}[^\p{L}\p{N}]{0,9}$`, "u");
/** Not the dots of `...and that is all`, which lead into a sentence. */
const DOTS_FOR_ITEMS = new RegExp(
  String.raw`[[(]?${DOTS}[.…]{0,9}[ \t]{0,9}(?:[,\])(\r\n${"`"}\d]|\/[/*]|$)`,
  "y",
);
const REST_OF_LINE = /[^\n]{0,300}/y;

/** Whether a comment says that it stands for data, as `// ... 40 more` does. */
export function saysOmitted(text: string, start: number, end: number): boolean {
  const comment = text.slice(start, end);
  if (OMISSION.test(comment)) return true;
  const standsForMembers = text[skipSpace(text, end)] === "]" || beginsLine(text, start);
  return standsForMembers && (CLOSING_OMISSION.test(comment) || DOTS_AT_AN_END.test(comment));
}

/**
 * Fails if the comment that ends before the comma or closer at the cursor stands where a member would, whatever it says.
 * A remark shares its line with the member before it, or has a member after it.
 */
export function checkCommentsPlace(cursor: Cursor, frame: Frame, last: LastRead): void {
  const { text, comment, at } = cursor;
  if (!comment || skipSpace(text, comment.end) !== at) return;
  const { start, end } = comment;
  const inObject = frame.closer === CLOSE_BRACE;
  let standsForMember: boolean;
  if (isComma(text.charCodeAt(at))) standsForMember = last === "opener" || last === "comma";
  // With no member at all in the outermost object, the schema says what is missing.
  else if (last === "opener") standsForMember = !inObject || frame.parent !== undefined;
  // After an object's last member, a paragraph explains it.
  else if (beginsLine(text, start))
    standsForMember = last === "comma" || !inObject || !breaksLine(text, start, end);
  // With one member a line, a comma may trail the last as it does the others.
  else
    standsForMember = last === "comma" && !(breaksLine(text, end, at) && beginsLine(text, frame.memberStart));
  if (standsForMember) cursor.fail("ellipsis", start);
}

/** Dots or a comment that go on from the value that ends at `end`. `isSeries`: it is the last of values one a line. */
export function findOmissionAfter(text: string, end: number, isSeries: boolean): Fault | undefined {
  let offset = skipSpace(text, end);
  if (offset === text.length) return undefined;
  if (text[offset] === ",") offset = skipSpace(text, offset + 1);
  if (matchesAt(DOTS_FOR_ITEMS, text, offset)) return { code: "ellipsis", offset };
  // A `#` is as likely to begin a heading, and so is anything after an empty line.
  const gap = text.slice(skipSpaceBack(text, offset), offset);
  if (!isCommentAt(text, offset) || (text[offset] === "#" && /\n\s*\n/.test(gap))) return undefined;
  const lineEnd = offset + (matchFrom(REST_OF_LINE, text, offset)?.[0].length ?? 0);
  const isOmission = (isSeries && gap.includes("\n")) || saysOmitted(text, offset, lineEnd);
  return isOmission ? { code: "ellipsis", offset } : undefined;
}
