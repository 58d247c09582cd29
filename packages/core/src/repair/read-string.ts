import type { Cursor } from "./cursor.js";
import { decodeEscapes } from "./decode-escapes.js";
import { InnerQuotes, mayOpenQuotation, type QuoteRole } from "./inner-quotes.js";
import { skipSpaceBack } from "./look-ahead.js";
import { APOSTROPHE, BACKSLASH, BACKTICK, type Closer, COMMA, isCurlyQuote, QUOTE, SPACE } from "./marks.js";

const LETTER = /\p{L}/u;

/** Reads a string in any style of quotes: a value inside `closer`, or without that a key. */
export function readString(cursor: Cursor, closer?: Closer): string | undefined {
  const { text, at: start } = cursor;
  const quote = text.charCodeAt(start);
  if (text.charCodeAt(start + 1) === quote && text.charCodeAt(start + 2) === quote)
    return readTripleQuoted(cursor);
  const curly = isCurlyQuote(quote);
  if (quote !== QUOTE)
    cursor.note(curly ? "curly-quotes" : quote === APOSTROPHE ? "single-quotes" : "backtick-quotes");

  let escaped = false;
  let control: number | undefined;
  let firstInner: number | undefined;
  let inner: InnerQuotes | undefined;
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote || (curly && closesCurly(quote, code))) {
      let role: QuoteRole = "ends";
      if (closer === undefined) role = roleInKey(text, at);
      else if (inner || !plainlyEnds(text, at, closer))
        role = (inner ??= new InnerQuotes(text, start, closer)).roleAt(at);

      if (role === "inner") {
        firstInner ??= at;
        cursor.note("inner-quote", at);
        continue;
      }
      cursor.at = at + 1;
      if (role === "unclear") return cursor.fail("unclear-quote", firstInner ?? at);
      if (control !== undefined) cursor.note("control-character", control);
      return escaped ? decodeEscapes(cursor, start + 1, at, text.charAt(start)) : text.slice(start + 1, at);
    }
    if (code === BACKSLASH) {
      escaped = true;
      at++;
    } else if (code < SPACE) control ??= at;
  }
  cursor.at = text.length;
  // A reply that ends as JSON does was not cut: its quotes are wrong.
  const looksFinished =
    firstInner !== undefined && /[}\]`]/.test(text.charAt(skipSpaceBack(text, text.length) - 1));
  return looksFinished ? cursor.fail("unclear-quote", firstInner) : cursor.fail("open-string");
}

/** Spares nearly every string the closer look. */
function plainlyEnds(text: string, at: number, closer: Closer): boolean {
  const next = text.charCodeAt(at + 1);
  return next === closer || (next === COMMA && !mayOpenQuotation(text, at));
}

/** The only quote that a key may hold is an apostrophe within a word. */
function roleInKey(text: string, at: number): QuoteRole {
  if (text.charCodeAt(at) === QUOTE || text[at + 1] === ":") return "ends";
  return LETTER.test(text.charAt(at - 1)) && LETTER.test(text.charAt(at + 1)) ? "inner" : "ends";
}

/** Models mix up left, right and straight quotes, but not single and double ones. */
function closesCurly(quote: number, code: number): boolean {
  const isDouble = (mark: number): boolean => mark === QUOTE || (mark >= 0x201c && mark <= 0x201e);
  return isDouble(quote) ? isDouble(code) : code === 0x2018 || code === 0x2019;
}

function readTripleQuoted(cursor: Cursor): string | undefined {
  const { text, at: start } = cursor;
  // After three back-ticks there is no telling a label from the first word.
  if (text.charCodeAt(start) === BACKTICK) return cursor.fail("expected-value");
  const quote = text.charAt(start);
  const triple = quote.repeat(3);
  cursor.note("triple-quotes");
  for (let at = start + 3; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text.startsWith(triple, at) && text[at + 3] !== quote) {
      cursor.at = at + 3;
      return decodeEscapes(cursor, start + 3, at, quote);
    }
  }
  cursor.at = text.length;
  return cursor.fail("open-string");
}
