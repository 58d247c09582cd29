import { cueSearch } from "../text/cues.js";
import {
  beginsLine,
  breaksLine,
  CLOSE_BRACE,
  END,
  HASH,
  isComma,
  isCommentAt,
  isSpace,
  LESS_THAN,
  matchesAt,
  matchFrom,
  skipSpace,
  skipSpaceBack,
  SLASH,
  STAR,
} from "../text/marks.js";
import type { Cursor, Frame, LastRead } from "./cursor.js";
import type { Fault } from "./faults.js";

const ODD_SPACE = /[\s\u200b-\u200d\u2060]/;
const LINE_END = /[\n\r]|$/g;
/** `//cdn.example/a.js",` is a string without its first quote. */
const LOST_QUOTE = /^[^"\\]*(?:\\.[^"\\]*){0,99}(?<!\s\d{1,9})"(?:[,:\]}]|$)/;

/**
 * Moves past white space and comments, and gives the code of the next character, or `END`.
 * `outermost` is the closer that would end the whole value here, if any would.
 */
export function skipBlank(cursor: Cursor, outermost?: number): number {
  const { text } = cursor;
  for (let at = cursor.at; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isSpace(code)) continue;
    cursor.at = at;
    if ((code === SLASH || code === HASH || code === LESS_THAN) && isCommentAt(text, at)) {
      skipComment(cursor, outermost);
      if (cursor.fault) return END;
      at = cursor.at - 1;
    } else if (code > 0x7f && ODD_SPACE.test(text.charAt(at))) cursor.note("white-space");
    else return code;
  }
  cursor.at = text.length;
  return END;
}

function skipComment(cursor: Cursor, outermost: number | undefined): void {
  const { text, at: start } = cursor;
  cursor.note("comment");
  const isHtml = text.charCodeAt(start) === LESS_THAN;
  if (isHtml || text.charCodeAt(start + 1) === STAR) {
    const endMark = isHtml ? "-->" : "*/";
    const close = text.indexOf(endMark, start + 2);
    cursor.at = close < 0 ? text.length : close + endMark.length;
    if (close < 0) cursor.fail("open-comment");
  } else {
    const end = matchFrom(LINE_END, text, start)?.index ?? text.length;
    cursor.at = swallowedCloser(text, start, end, outermost) ?? end;
    if (LOST_QUOTE.test(text.slice(start, end))) cursor.fail("unclear-quote", start);
  }
  cursor.comment = { start, end: cursor.at };
  if (saysOmitted(text, start, cursor.at)) cursor.fail("ellipsis", start);
}

/** In `{"a": 1 // note}` the brace was meant to close the object. */
function swallowedCloser(
  text: string,
  start: number,
  end: number,
  closer: number | undefined,
): number | undefined {
  const last = skipSpaceBack(text, end) - 1;
  if (text.charCodeAt(last) !== closer || /[{[]/.test(text.slice(start, last))) return undefined;
  const next = skipSpace(text, end);
  return next === text.length || text.startsWith("```", next) ? last : undefined;
}

const findOmission = cueSearch((cue) => cue("omission"));
const findClosingOmission = cueSearch((cue) => cue("closingOmission"));
const LEADING_MARKS = /^[^\p{L}\p{N}]{0,9}/u;
const LEADING_DOTS = /^\W{0,9}(?:\.\.\.|…)/;
const DOTS = String.raw`(?:\.\.\.|…|⋯|⋮|。。。|・・・|\. \. \.)`;
const DOTS_AT_AN_END = new RegExp(String.raw`^[^\p{L}\p{N}]{0,9}${DOTS}|${DOTS}[^\p{L}\p{N}]{0,9}$`, "u");
/** Not the dots of `...and that is all`, which lead into a sentence. */
const DOTS_FOR_ITEMS = new RegExp(
  String.raw`[[(]?${DOTS}[.…]{0,9}[ \t]{0,9}(?:[,\])(\r\n${"`"}\d]|\/[/*]|$)`,
  "y",
);
const REST_OF_LINE = /[^\n]{0,300}/y;

/** Whether a comment says that it stands for data, as `// ... 40 more` does. */
function saysOmitted(text: string, start: number, end: number): boolean {
  const comment = text.slice(start, end);
  const words = comment.replace(LEADING_MARKS, "");
  if (LEADING_DOTS.test(comment) || findOmission(words)) return true;
  const standsForMembers = text[skipSpace(text, end)] === "]" || beginsLine(text, start);
  return standsForMembers && (DOTS_AT_AN_END.test(comment) || findClosingOmission(words) !== null);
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
