import type { Task } from "./tasks.js";

type Match = Task["match"];

/** Keys may come in any order, and a list's items may not. */
export function isRight(value: unknown, expected: unknown, match: Match): boolean {
  if (match === "words" && typeof value === "string" && typeof expected === "string")
    return sharesHalf(wordsOf(value), wordsOf(expected));
  if (!isContainer(value) || !isContainer(expected)) return value === expected;
  const keys = Object.keys({ ...value, ...expected });
  return (
    Array.isArray(value) === Array.isArray(expected) &&
    keys.every((key) => isRight(value[key], expected[key], match))
  );
}

/** What two models must share to agree. It never sees the expected answer, and half the words will not do. */
export function comparable(value: unknown, match: Match): unknown {
  if (match === "exact") return value;
  return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === "string" ? wordsOf(each).join(" ") : each,
  );
}

/** Punctuation is dropped and divides nothing, so 7:30 shares no word with 7:00. */
function wordsOf(text: string): string[] {
  return text.toLowerCase().replace(/\p{P}/gu, "").match(/\S+/g) ?? [];
}

function sharesHalf(one: string[], other: string[]): boolean {
  const left = [...other];
  for (const word of one) if (left.includes(word)) left.splice(left.indexOf(word), 1);
  return 2 * (other.length - left.length) >= Math.max(one.length, other.length);
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
