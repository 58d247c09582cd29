import type { Cursor } from "./cursor.js";
import { beginsLine, isCommentAt, matchFrom, skipSpace, skipSpaceBack } from "./look-ahead.js";
import { END, HASH, isSpace, LESS_THAN, SLASH, STAR } from "./marks.js";

const ODD_SPACE = /[\s\u200b-\u200d\u2060]/;
const LINE_END = /[\n\r]|$/g;
/** `//cdn.example/a.js",` is a string without its first quote. */
const LOST_QUOTE = /^[^"]*(?<!\s\d{1,9})"(?:[,:\]}]|$)/;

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
  if (isOmission(text, start, cursor.at)) cursor.fail("ellipsis", start);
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

/** A comment such as `// ... 40 more` stands for data, just as a bare `...` does. */
function isOmission(text: string, start: number, end: number): boolean {
  const comment = text.slice(start, end);
  if (OMISSION.test(comment)) return true;
  const standsForMembers = text[skipSpace(text, end)] === "]" || beginsLine(text, start);
  return standsForMembers && CLOSING_OMISSION.test(comment);
}
