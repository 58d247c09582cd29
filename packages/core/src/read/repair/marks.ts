/** What `skipBlank` gives at the end of the text. */
export const END = -1;

export const TAB = 0x09;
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
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const BACKTICK = 0x60;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const LEFT_DOUBLE_QUOTE = 0x201c;
export const WIDE_COMMA = 0xff0c;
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
