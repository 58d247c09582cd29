import { lengthOf, type Reading, type Whole } from "../repair/reading.js";
import { isContainer, sameValue } from "../repair/same-value.js";

export function isRepeat(text: string, first: Whole, second: Whole): boolean {
  // Comparing a long value with each of many short ones would be quadratic.
  const ratio = (lengthOf(first) + 100) / (lengthOf(second) + 100);
  if (ratio > 4 || ratio < 1 / 4) return false;
  if (!first.lossy && !second.lossy) return sameValue(first.value, second.value);
  return text.slice(first.start, first.end) === text.slice(second.start, second.end);
}

/** Whether `other`, which does not fit the schema, may still be what the model meant in place of `chosen`. */
export function isRival(text: string, chosen: Whole, other: Reading, hasSchema: boolean): boolean {
  // What comes first and does not fit is a template or a draft. What cannot be read might have fitted.
  if (!other.fault && other.start < chosen.start) return false;
  if (other.fault && !hasSchema) return true;
  if (Array.isArray(chosen.value) && Array.isArray(other.value)) return true;
  const keys = keysOf(chosen.value);
  if (!other.fault) return [...keysOf(other.value)].some((key) => keys.has(key));
  const words = text
    .slice(other.start, other.end)
    .toLowerCase()
    .split(/["'“”`{}[\]:,\n\\]/);
  return words.some((word) => keys.has(word.trim()));
}

/** The keys of an object, of the objects in a list, and of the object inside an envelope. */
function keysOf(value: unknown): Set<string> {
  if (!isContainer(value)) return new Set();
  const members = Object.values(value);
  const objects = Array.isArray(value) || members.length === 1 ? [value, ...members] : [value];
  const keys = objects.flatMap((object) =>
    isContainer(object) && !Array.isArray(object) ? Object.keys(object) : [],
  );
  return new Set(keys.map((key) => key.toLowerCase()));
}
