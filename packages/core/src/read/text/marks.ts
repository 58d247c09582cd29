/** What `skipBlank` gives at the end of the text. */
export const END = -1;

const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const APOSTROPHE = 0x27;
export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const STAR = 0x2a;
export const COMMA = 0x2c;
export const FULL_STOP = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const SEMICOLON = 0x3b;
export const LESS_THAN = 0x3c;
const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const BACKTICK = 0x60;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const LEFT_DOUBLE_QUOTE = 0x201c;
const WIDE_COMMA = 0xff0c;
export const WIDE_COLON = 0xff1a;

/** The mark that would close the container being read, which also tells its kind. */
export type Closer = typeof CLOSE_BRACE | typeof CLOSE_BRACKET | typeof CLOSE_PAREN;

export function closerOf(code: number): Closer | undefined {
  if (code === OPEN_BRACE) return CLOSE_BRACE;
  if (code === OPEN_BRACKET) return CLOSE_BRACKET;
  return code === OPEN_PAREN ? CLOSE_PAREN : undefined;
}

export function isSpace(code: number): boolean {
  return code === SPACE || code === LINE_FEED || code === RETURN || code === TAB;
}

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

export function isComma(code: number): boolean {
  return code === COMMA || code === WIDE_COMMA;
}

export function isColon(code: number): boolean {
  return code === COLON || code === WIDE_COLON;
}

export function isCurlyQuote(code: number): boolean {
  return code >= 0x2018 && code <= 0x201e;
}

/** `「` or `『`. The mark that closes it has the next code. */
export function isCornerQuote(code: number): boolean {
  return code === 0x300c || code === 0x300e;
}

export function isQuote(code: number): boolean {
  return (
    code === QUOTE || code === APOSTROPHE || code === BACKTICK || isCurlyQuote(code) || isCornerQuote(code)
  );
}

// Repetitions are bounded, so that a look ahead costs the same however long the reply is.
const QUOTED_KEY =
  /(?:"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.|\b'\b){0,999}'|[“”„][^“”„\n]{0,999}[“”]|‘[^‘’\n]{0,999}’|`(?:[^`\\\n]|\\.){0,999}`)\s*[:：]/y;
const BARE_KEY = /[\p{L}\p{N}_$@][\p{L}\p{N}_$.-]{0,99} ?[:：]/uy;
const SCALAR = /(?:[-+]?\.?\d[\d.e+-]{0,99}|true|false|null|none)(?=[\s,\])]|$)/iy;
const LINE_START = /(?<=\n[ \t]{0,99})/y;
const COMMENT = /\/[/*]|#\s|<!--/y;

/** Tests a sticky pattern at one place. */
export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** The first match of a sticky pattern at `at`, or of a global one from there on. */
export function matchFrom(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function skipSpace(text: string, from: number): number {
  let at = from;
  while (at < text.length && isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** Where the white space that ends at `from` begins. */
export function skipSpaceBack(text: string, from: number): number {
  let at = from;
  while (at > 0 && isSpace(text.charCodeAt(at - 1))) at--;
  return at;
}

export function breaksLine(text: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (text[at] === "\n") return true;
  return false;
}

export function beginsLine(text: string, at: number): boolean {
  return matchesAt(LINE_START, text, at);
}

export function isQuotedKeyAt(text: string, at: number): boolean {
  return matchesAt(QUOTED_KEY, text, at);
}

export function isKeyAt(text: string, at: number): boolean {
  return isQuotedKeyAt(text, at) || matchesAt(BARE_KEY, text, at);
}

/** A number or literal that is a whole item of a list. */
export function isScalarAt(text: string, at: number): boolean {
  return matchesAt(SCALAR, text, at);
}

export function isCommentAt(text: string, at: number): boolean {
  return matchesAt(COMMENT, text, at);
}

/** A `;` after an object's member, as in a TypeScript type. It counts only if what follows shows that the member has ended. */
export function isSemicolonAt(text: string, at: number): boolean {
  if (text[at] !== ";") return false;
  const next = skipSpace(text, at + 1);
  return text[next] === "}" || isKeyAt(text, next) || (next > at + 1 && isCommentAt(text, next));
}
