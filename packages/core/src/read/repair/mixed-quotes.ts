import { matchesAt } from "./look-ahead.js";
import { CLOSE_BRACE, type Closer } from "./marks.js";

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
export function findMixedEnd(
  text: string,
  start: number,
  limit: number,
  closer?: Closer,
): number | undefined {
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
