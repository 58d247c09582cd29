import type { Cursor } from "./cursor.js";
import { isCommentAt, matchFrom, skipSpace, skipSpaceBack } from "./look-ahead.js";
import { END, HASH, isSpace, LESS_THAN, SLASH, STAR } from "./marks.js";
import { saysOmitted } from "./omissions.js";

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
