import { findPhrases, type Phrase } from "./find-phrases.js";
import { foldText } from "./fold-text.js";
import { negative, valuesOf } from "./numerals.js";
import { mixesLettersAndDigits, readingsOf } from "./tokens.js";

export type Sought = string | number | bigint;

const LONE_NUMBER = /^(-?)(?!0\d|,)([\d.,']*\d)$/;

/** The values that do not occur in the source. */
export function absentFrom(source: string, values: Iterable<Sought>): Set<Sought> {
  const readings = readingsOf(foldText(source));
  const hasNumber = (value: string): boolean => readings.some(({ numbers }) => numbers.has(value));
  const hasAmount = (value: string): boolean => readings.some(({ amounts }) => amounts.has(value));
  const absent = new Set<Sought>();
  const spellings = new Map<string, Phrase[]>();

  for (const value of new Set(values)) {
    if (typeof value !== "string") {
      const [amount] = signedValues(value < 0, String(value).replace(/^-/, "")).slice(-1);
      if (amount === undefined || !(hasNumber(amount) || hasAmount(amount))) absent.add(value);
      continue;
    }
    const folded = foldText(value).trim();
    const [, minus, numeral] = LONE_NUMBER.exec(folded) ?? [];
    const numbers = numeral === undefined ? [] : signedValues(minus === "-", numeral);
    if (numbers.some(hasNumber)) continue;
    const isWhole = mixesLettersAndDigits(folded);
    const phrases = readingsOf(folded).map(({ keys }) => ({ keys, isWhole }));
    if (numbers.length > 0) absent.add(value);
    else if (phrases[0]?.keys.length) spellings.set(value, phrases);
    // Nothing but white space and quote marks.
    else if (folded !== "" && !source.includes(value.trim())) absent.add(value);
  }

  const found = findPhrases([...spellings.values()].flat(), readings);
  for (const [value, phrases] of spellings)
    if (!phrases.some((phrase) => found.has(phrase))) absent.add(value);
  return absent;
}

/** The last is the value as JavaScript reads it. */
function signedValues(isNegative: boolean, numeral: string): string[] {
  return isNegative ? valuesOf(numeral).map(negative) : valuesOf(numeral);
}
