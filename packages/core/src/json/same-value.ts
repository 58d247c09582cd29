import { SpelledNumber } from "../types/target.js";
import { isPlainObject } from "./paths.js";

/** Deep equality of values as read or aligned, whatever the order of keys. It uses no recursion, so any depth is safe. */
export function sameValue(first: unknown, second: unknown): boolean {
  const pending: [unknown, unknown][] = [[first, second]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [left, right] = pair;
    if (sameLeaf(left, right)) continue;
    if (!isContainer(left) || !isContainer(right) || !sameKind(left, right)) return false;
    const keys = Object.keys(left);
    if (keys.length !== Object.keys(right).length) return false;
    for (const key of keys) {
      if (!Object.hasOwn(right, key)) return false;
      pending.push([left[key], right[key]]);
    }
  }
  return true;
}

function sameLeaf(left: unknown, right: unknown): boolean {
  if (left instanceof Date && right instanceof Date) return left.getTime() === right.getTime();
  if (left instanceof SpelledNumber && right instanceof SpelledNumber)
    return left.spelling === right.spelling;
  return left === right;
}

function sameKind(left: object, right: object): boolean {
  return Array.isArray(left) ? Array.isArray(right) : isPlainObject(left) && isPlainObject(right);
}

export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
