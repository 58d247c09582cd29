import type { Keywords } from "./json-schema.js";

const NEVER_A_WORD =
  /^(?:date|time|date-?time|iso_date|iso_timestamp|duration|email|ur[il]|uuid|ip(?:v[46])?)$/;

/** False when a string with these constraints surely cannot be this plain word. */
export function mayHold(
  { minLength = 0, maxLength = Infinity, pattern, format = "" }: Keywords,
  word: string,
): boolean {
  if (word.length < minLength || word.length > maxLength) return false;
  if (pattern === undefined) return !NEVER_A_WORD.test(format);
  // A pattern has lost its flags, so it is tried in each way that it may have been meant.
  return ["i", "iu", "iv"].some((flags) => mayMatch(pattern, flags, word));
}

function mayMatch(pattern: string, flags: string, word: string): boolean {
  try {
    return new RegExp(pattern, flags).test(word);
  } catch {
    return false;
  }
}
