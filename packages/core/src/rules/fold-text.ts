/** Spelled out in place, the `²` of `10²` or the `™` of a name would join what stands before it. */
const STANDS_APART = /[\p{No}\p{So}]/gu;
const QUOTE = /[\p{Quotation_Mark}`´ʻʼ′″]/gu;
/** A long dash is never a minus sign. */
const LONG_DASH = /[—―⸺⸻]/g;
const OTHER_DIGIT = /[^\P{Nd}0-9]/gu;
const DIGIT = /\p{Nd}/u;

/** One spelling for texts that differ only in letter case, Unicode form, or the style of digits, quotes and dashes. */
export function foldText(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase().replace(/["`]/g, "'");
  const plain = text
    .replace(/\u200b/g, " ")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(OTHER_DIGIT, toAsciiDigit)
    // These spaces are how a typesetter keeps one number together.
    .replace(/(?<=(?<!\d)\d{1,3})[\u00a0\u2009\u202f٬](?=\d{3}(?!\d))/g, "'")
    .replace(/٫/g, ".")
    .replace(STANDS_APART, " $& ")
    .replace(QUOTE, "'")
    .replace(LONG_DASH, " - ")
    .normalize("NFKD")
    .replace(/\p{Dash}/gu, "-");
  return foldCase(plain).normalize("NFC");
}

/** By way of capitals, where `ß` meets `ss` and `ı` meets `i`. Greek capitals are written without their accents. */
function foldCase(decomposed: string): string {
  return decomposed
    .replace(/(\p{sc=Greek})\p{M}+/gu, "$1")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/i\u0307/g, "i")
    .replace(/ς/g, "σ");
}

/** Unicode keeps each script's digits in a row, from zero to nine. */
function toAsciiDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** For a character class: the scripts that put no space between words, and Korean, which joins its particles on. */
export const UNSPACED = `${[
  "Han",
  "Hiragana",
  "Katakana",
  "Hangul",
  "Thai",
  "Lao",
  "Khmer",
  "Myanmar",
  "Tibetan",
]
  .map((script) => `\\p{sc=${script}}`)
  .join("")}ー`;
