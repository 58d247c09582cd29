import { isSpace } from "./marks.js";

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
