import { UNSPACED } from "./fold-text.js";
import { negative, valuesOf } from "./numerals.js";

/** A folded text as its words, numbers and marks. White space and quote marks only divide them. */
export interface Tokens {
  readonly keys: string[];
  /** The indexes of tokens that go on from the one before, as letters and digits do in `a12b`. */
  readonly attached: Set<number>;
  /** The value of each number, in every way that it can be read. */
  readonly numbers: Set<string>;
  /** Values that a number has and a string of digits has not: 7 for `007`, 0.05 for `5%`. */
  readonly amounts: Set<string>;
}

const LETTER = `[[\\p{L}\\p{M}]--[${UNSPACED}]]`;
const IS_LETTER = new RegExp(LETTER, "v");
const MARKED = String.raw`\d+(?:[.,]\d+|'\d{3}(?!\d))*(?:e[+\-]?\d{1,3}(?![\p{L}\d]))?`;
const FRACTION = String.raw`(?<![\p{L}\p{M}\d.,\)'%])\.\d+(?![.,]?\d)`;
const SPACED = String.raw`[1-9]\d{0,2}(?: \d{3}(?!\d)){1,8}(?:[.,]\d+)?(?![.,']?\d)`;
const tokenOf = (numeral: string): RegExp => new RegExp(`(${numeral})|(${LETTER}+)|-+|[^\\s']`, "gv");
const TOKEN = { joined: tokenOf(`${SPACED}|${MARKED}|${FRACTION}`), apart: tokenOf(`${MARKED}|${FRACTION}`) };

/** After a letter or a digit, a dash is a hyphen or a range. */
const MINUS = /(?<=(?<![\p{L}\p{M}\d%)-])-\p{Sc}?)/uy;
const MINUS_AFTER_UNSPACED = new RegExp(`(?<=[${UNSPACED}]-)`, "uy");
/** As accounts write a negative amount: `(1,200)` or `12.50-`. */
const BOOKED = /(?<=\(\p{Sc}?)[\d.,' ]{1,40}\p{Sc}?\)|[\d.,']{1,40}-(?!\S)/uy;
const PERCENT = / ?%/y;
const LIST_BEFORE = /(?<=[,[])/y;
const LIST_AFTER = /,\S|\]/y;
const DOTTED_DATE = /^(?:\d\d?\.\d\d?\.\d{4}|\d{4}\.\d\d?\.\d\d?|\d\d\.\d\d\.\d\d)$/;
const PADDED = /^0\d/;

/** `2 100`, and `2,100` in a row of CSV, may be one number or two. Where a text holds such, it is read both ways. */
export function readingsOf(folded: string): Tokens[] {
  const joined = tokenize(folded, "joined");
  return /\d[ ,]\d/.test(folded) ? [joined, tokenize(folded, "apart")] : [joined];
}

function tokenize(text: string, digits: keyof typeof TOKEN): Tokens {
  const tokens: Tokens = { keys: [], attached: new Set(), numbers: new Set(), amounts: new Set() };
  const { keys, attached, numbers, amounts } = tokens;
  const holdsAt = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };

  function addNumber(numeral: string, start: number): void {
    const values = valuesOf(numeral);
    const isNegative = holdsAt(MINUS, start) || holdsAt(MINUS_AFTER_UNSPACED, start);
    const signed = (value: string): string => (isNegative ? negative(value) : value);
    const isPadded = PADDED.test(numeral);
    // A version, an address or a code with leading zeros is compared as it is written.
    keys.push(isPadded || values.length === 0 ? numeral : `#${values[0]}`);
    for (const value of values) (isPadded ? amounts : numbers).add(signed(value));
    if (holdsAt(BOOKED, start)) for (const value of values) numbers.add(negative(value));
    if (holdsAt(PERCENT, start + numeral.length))
      for (const value of valuesOf(numeral, -2)) amounts.add(signed(value));
    if (DOTTED_DATE.test(numeral))
      for (const part of numeral.split("."))
        (PADDED.test(part) ? amounts : numbers).add(valuesOf(part)[0] as string);
  }

  function isList(numeral: string, start: number): boolean {
    if (!numeral.includes(",")) return false;
    if (valuesOf(numeral).length === 0) return true;
    return digits === "apart" && (holdsAt(LIST_BEFORE, start) || holdsAt(LIST_AFTER, start + numeral.length));
  }

  let wordEnd = -1;
  for (const { 0: token, 1: numeral, 2: word, index } of text.matchAll(TOKEN[digits])) {
    if (numeral !== undefined || word !== undefined) {
      if (index === wordEnd) attached.add(keys.length);
      wordEnd = index + token.length;
    }
    if (numeral === undefined) {
      keys.push(token[0] === "-" ? "-" : token);
    } else if (isList(numeral, index)) {
      let start = index;
      for (const item of numeral.split(",")) {
        if (start > index) keys.push(",");
        addNumber(item, start);
        start += item.length + 1;
      }
    } else {
      addNumber(numeral, index);
    }
  }
  return tokens;
}

/** Whether a folded text holds both, as an id or an address does. */
export function mixesLettersAndDigits(folded: string): boolean {
  return /\d/.test(folded) && IS_LETTER.test(folded);
}
