import {
  APOSTROPHE,
  BACKSLASH,
  BACKTICK,
  beginsLine,
  CLOSE_BRACE,
  type Closer,
  COMMA,
  isColon,
  isCornerQuote,
  isCurlyQuote,
  LEFT_DOUBLE_QUOTE,
  LINE_FEED,
  matchesAt,
  matchFrom,
  OPEN_PAREN,
  QUOTE,
  RETURN,
  skipSpace,
  skipSpaceBack,
  SPACE,
} from "../text/marks.js";
import type { Cursor } from "./cursor.js";
import { decodeEscapes } from "./decode-escapes.js";
import { InnerQuotes, mayOpenQuotation, type QuoteRole } from "./inner-quotes.js";

/** No quote, backslash or control character. Most strings are this to their end, and a pattern passes it fastest. */
const PLAIN_TEXT = /[ !#-&(-[\]-_a-\u2017\u201f-\uffff]*/y;
const LETTER = /\p{L}/u;
const FOLDER_PATH = /[A-Z]:\\[A-Z](?:[^"'\\\n]{0,99}\\(?!\\)){1,20}(?=["']\s*[,}\]])/y;
const STRUCTURE_AFTER_QUOTE = /["」』] ?[:：]|" ?[,}\]]/y;
const AFTER_CORNER_QUOTE = /[ \t]*(?:[,，:：}\])\r\n]|\/[/*]|[「『][^「『」』\n]{1,99}[」』][:：]|$)/y;
const QUOTED_COMMA = /(?<=\w\()(["']), ?\1[).,]/y;

/** Reads a string in any style of quotes: a value inside `closer`, or without that a key. */
export function readString(cursor: Cursor, closer?: Closer): string | undefined {
  const { text, at: start } = cursor;
  const quote = text.charCodeAt(start);
  if (isCornerQuote(quote)) return readCornerQuoted(cursor);
  if (text.charCodeAt(start + 1) === quote && text.charCodeAt(start + 2) === quote)
    return readTripleQuoted(cursor);
  const curly = isCurlyQuote(quote);
  if (quote !== QUOTE)
    cursor.note(curly ? "curly-quotes" : quote === APOSTROPHE ? "single-quotes" : "backtick-quotes");

  let needsDecoding = false;
  let control: number | undefined;
  let firstInner: number | undefined;
  let inner: InnerQuotes | undefined;
  matchesAt(PLAIN_TEXT, text, start + 1);
  for (let at = PLAIN_TEXT.lastIndex; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote || (curly && closesCurly(quote, code))) {
      if (control !== undefined && closer === CLOSE_BRACE && !curly && (inner?.isBalanced ?? true)) {
        const lost = findLostQuote(cursor, start, at);
        if (lost !== undefined) return readToLostQuote(cursor, lost, control);
      }
      let role: QuoteRole = "ends";
      if (closer === undefined) role = roleInKey(text, at);
      else if (inner || !plainlyEnds(text, at, closer))
        role = (inner ??= new InnerQuotes(text, start, closer)).roleAt(at);

      // Valid JSON may hold any curly quote, so a straight string is doubted only once it goes wrong.
      const inDoubt =
        curly ||
        role !== "ends" ||
        (closer === undefined && !isColon(text.charCodeAt(skipSpace(text, at + 1))));
      const mixedEnd =
        inDoubt && firstInner === undefined ? findMixedEnd(text, start, at, closer) : undefined;
      if (mixedEnd !== undefined) return readMixed(cursor, mixedEnd);

      if (role === "inner") {
        firstInner ??= at;
        cursor.note("inner-quote", at);
        continue;
      }
      cursor.at = at + 1;
      if (role === "unclear") return cursor.fail("unclear-quote", firstInner ?? at);
      if (control !== undefined) cursor.note("control-character", control);
      if (firstInner !== undefined || control !== undefined) cursor.leftUnescaped = true;
      if (text.charCodeAt(at - 1) === OPEN_PAREN && matchesAt(QUOTED_COMMA, text, at))
        cursor.quotedComma ??= at;
      return needsDecoding
        ? decodeEscapes(cursor, start + 1, at, text.charAt(start))
        : text.slice(start + 1, at);
    }
    if (code === BACKSLASH) {
      needsDecoding = true;
      if (!endsFolderPath(text, start, at)) at++;
    } else if (code < SPACE) {
      control ??= at;
      needsDecoding ||= code !== LINE_FEED;
    }
  }
  const mixedEnd = firstInner === undefined ? findMixedEnd(text, start, text.length, closer) : undefined;
  if (mixedEnd !== undefined) return readMixed(cursor, mixedEnd);
  cursor.at = text.length;
  // A reply that ends as JSON does was not cut: its quotes are wrong.
  const looksFinished =
    firstInner !== undefined && /[}\]`]/.test(text.charAt(skipSpaceBack(text, text.length) - 1));
  return looksFinished ? cursor.fail("unclear-quote", firstInner) : cursor.fail("open-string");
}

/** Reads the string at the cursor, which has a straight quote at one end and a curly one at the other. */
function readMixed(cursor: Cursor, end: number): string | undefined {
  const { text, at: start } = cursor;
  if (text.charCodeAt(start) === QUOTE) cursor.note("curly-quotes", end);
  const control = text.slice(start, end).search(/[\t\n\r]/);
  if (control >= 0) cursor.note("control-character", start + control);
  cursor.at = end + 1;
  return decodeEscapes(cursor, start + 1, end, '"');
}

/** Reads the string at the cursor, whose closing quote should have stood at `end`. */
function readToLostQuote(cursor: Cursor, end: number, control: number): string | undefined {
  const { text, at: start } = cursor;
  if (control < end) cursor.note("control-character", control);
  cursor.note("lost-quote", end);
  cursor.leftUnescaped = true;
  cursor.at = end;
  return decodeEscapes(cursor, start + 1, end, text.charAt(start));
}

/** Corner quotes nest, so the string ends where they pair up. */
function readCornerQuoted(cursor: Cursor): string | undefined {
  const { text, at: start } = cursor;
  const opener = text.charCodeAt(start);
  cursor.note("curly-quotes");
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isInnerQuote = code === QUOTE || (code === opener + 1 && depth > 1);
    // `「a", "b": 「c」」` has lost a mark, and one line keeps a stray opener from swallowing the reply.
    if (code === LINE_FEED || (isInnerQuote && matchesAt(STRUCTURE_AFTER_QUOTE, text, at))) {
      cursor.at = at;
      return cursor.fail("unclear-quote", start);
    }
    if (code === opener) depth++;
    else if (code === opener + 1 && --depth === 0) {
      cursor.at = at + 1;
      // In `「a」と「b」` the quotes are part of a text that has none around it.
      if (!matchesAt(AFTER_CORNER_QUOTE, text, at + 1)) return cursor.fail("unclear-quote", start);
      return decodeEscapes(cursor, start + 1, at, '"');
    }
  }
  cursor.at = text.length;
  return cursor.fail("open-string");
}

/** Spares nearly every string the closer look. */
function plainlyEnds(text: string, at: number, closer: Closer): boolean {
  const next = text.charCodeAt(at + 1);
  if (next === closer) return true;
  return (next === COMMA || next === LINE_FEED || next === RETURN) && !mayOpenQuotation(text, at);
}

/** In `"C:\Users\me\"` nothing is escaped, so the last backslash does not hide the quote. */
function endsFolderPath(text: string, start: number, at: number): boolean {
  return (
    text[at + 1] === text[start] &&
    matchesAt(FOLDER_PATH, text, start + 1) &&
    FOLDER_PATH.lastIndex === at + 1
  );
}

/** The only quote that a key may hold is an apostrophe within a word. */
function roleInKey(text: string, at: number): QuoteRole {
  if (text.charCodeAt(at) === QUOTE || text[at + 1] === ":") return "ends";
  return LETTER.test(text.charAt(at - 1)) && LETTER.test(text.charAt(at + 1)) ? "inner" : "ends";
}

/** Models mix up left and right quotes, but not single and double ones. */
function closesCurly(quote: number, code: number): boolean {
  return isCurlyQuote(code) && code >= LEFT_DOUBLE_QUOTE === quote >= LEFT_DOUBLE_QUOTE;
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

const DOUBLE_QUOTES = /\\[^]|["“”„]/g;
/** Before anything but a word, the curly quote is as likely the content of a string that lost its own. */
const TEXT_START = /["“][\p{L}\p{N}¿¡$]/uy;
const AFTER_KEY = /\s{0,9}[:：]/y;
const NEXT_KEY = /\s{0,99}[,，]?\s{0,99}["“][^"“”\n]{1,99}["”] ?[:：]|[,，]?\r?\n\s{0,99}\w{1,99}:/y;
const OBJECT_END = /\s{0,99},?\s{0,99}\}[ \t]{0,99}(?:[,}\]`\r\n]|$)/y;
const NEXT_ITEM = /[,，]\s{0,99}["“]|\r?\n\s{0,99}["“]/y;
const LIST_END = /\s{0,99},?\s{0,99}\][ \t]{0,99}(?:[,}\]`\r\n]|$)/y;

/**
 * Where a string such as `“calm"` or `"calm”` ends, if it does before `limit`: at a quote of the other style
 * that closes no quotation and has structure after it. Without `closer`, the string is a key.
 */
function findMixedEnd(text: string, start: number, limit: number, closer?: Closer): number | undefined {
  if (!matchesAt(TEXT_START, text, start)) return undefined;
  let inQuotation = false;
  for (const { 0: mark, index } of text.slice(start + 1, limit).matchAll(DOUBLE_QUOTES)) {
    if (mark.length > 1) continue;
    const at = start + 1 + index;
    const mayClose = (mark === '"' || mark === "”") && !/[\s([{=]/.test(text.charAt(at - 1));
    if (!inQuotation && mayClose && structureFollows(text, at + 1, closer)) return at;
    inQuotation = mark === '"' ? !inQuotation : mark !== "”";
  }
  return undefined;
}

function structureFollows(text: string, at: number, closer: Closer | undefined): boolean {
  if (closer === undefined) return matchesAt(AFTER_KEY, text, at);
  const patterns = closer === CLOSE_BRACE ? [NEXT_KEY, OBJECT_END] : [NEXT_ITEM, LIST_END];
  return patterns.some((pattern) => matchesAt(pattern, text, at));
}

/** A key, and the start of a value that shows no sign of standing inside another string. */
const MEMBER =
  /(["'])([^"'\\\n]{1,99})\1 ?:\s{0,99}(?:\1(?:(?!\1)[^\\]|\\[^]){0,9999}\1\s{0,99}(?:[,}]|\n\s{0,99}\1)|[-\d[{tfnTFN])/y;
/** The text may have ended at a quote of another style, or stops where more must follow. */
const DOUBTFUL_END = /["'`“”‘’」\\{[(,]/;
const INNER_KEY = /[\n,][ \t]*["']?([\p{L}\p{N}_-]{1,99})["']? ?:/gu;
const COMMENT_AFTER_COMMA = /, *(?:\/[/*]|#)/;
const LAST_LINE = 999;

/**
 * Where the string that opens at `start` should have closed, if the quote at `at` begins a line with a key of the
 * schema. A key that the object has twice is refused later, as any repeated key is.
 */
function findLostQuote({ text, options }: Cursor, start: number, at: number): number | undefined {
  const { namesKey } = options;
  if (!namesKey || !beginsLine(text, at)) return undefined;
  const key = matchFrom(MEMBER, text, at)?.[2];
  if (key === undefined || !namesKey(key)) return undefined;

  let end = skipSpaceBack(text, at);
  if (text[end - 1] === ",") end = skipSpaceBack(text, end - 1);
  if (end <= start + 1 || DOUBTFUL_END.test(text.charAt(end - 1))) return undefined;
  const tail = text.slice(Math.max(start + 1, end - LAST_LINE), end);
  const line = tail.slice(tail.lastIndexOf("\n") + 1);
  if (endsInLoneCloser(line) || COMMENT_AFTER_COMMA.test(line)) return undefined;
  // A member whose key has no quotes, or other ones, would be swallowed.
  for (const [, name = ""] of tail.matchAll(INNER_KEY)) if (name !== key && namesKey(name)) return undefined;
  return end;
}

/** Such a closer may be the object's own. LaTeX's `\]` and `\}` are not. */
function endsInLoneCloser(line: string): boolean {
  const marks = line.replace(/\\[^]/g, "_");
  const count = (mark: RegExp): number => marks.split(mark).length;
  return /[}\]]$/.test(marks) && count(/[}\]]/) > count(/[{[]/);
}
