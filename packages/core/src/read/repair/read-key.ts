import type { Cursor } from "./cursor.js";
import { matchesAt, matchFrom } from "./look-ahead.js";
import { COLON, isQuote, WIDE_COLON } from "./marks.js";
import { ELLIPSIS } from "./read-unquoted.js";
import { readString } from "./read-string.js";
import { skipBlank } from "./comments.js";

const BARE_KEY = /(?:[\p{L}\p{N}_$@]|-\d)(?:[\p{L}\p{M}\p{N}_$./-]|\\_| (?=[\p{L}\p{N}])){0,199}/uy;

/** Reads a key and the colon after it. `first` is the code of its first character. */
export function readKey(cursor: Cursor, first: number): string | undefined {
  const key = isQuote(first) ? readString(cursor) : readBareKey(cursor);
  if (key === undefined) return undefined;
  const code = cursor.text.charCodeAt(cursor.at) === COLON ? COLON : skipBlank(cursor);
  if (code === WIDE_COLON) cursor.note("full-width-punctuation");
  else if (code !== COLON) return cursor.failUnlessCut("expected-colon");
  cursor.at++;
  return key;
}

function readBareKey(cursor: Cursor): string | undefined {
  const key = matchFrom(BARE_KEY, cursor.text, cursor.at)?.[0];
  if (key === undefined)
    return cursor.fail(matchesAt(ELLIPSIS, cursor.text, cursor.at) ? "ellipsis" : "expected-key");
  cursor.note("bare-key");
  cursor.at += key.length;
  return key.includes("\\") ? key.replaceAll("\\_", "_") : key;
}
