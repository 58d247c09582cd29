import { isPlainObject } from "../json/paths.js";
import { toJson } from "../json/text.js";
import type { Path } from "../types/verdict.js";

/** The places that became another value of the same kind. Of those, a value does not show whether it was transformed. */
export function changedPlaces(before: unknown, after: unknown): Path[] {
  if (Object.is(before, after) || kindOf(before) !== kindOf(after)) return [];
  if (!Array.isArray(before) && !isPlainObject(before)) return toJson(before) === toJson(after) ? [] : [[]];
  if (Array.isArray(before) && before.length !== (after as unknown[]).length) return [[]];
  return [...(Array.isArray(before) ? before.entries() : Object.entries(before))].flatMap(([step, child]) =>
    changedPlaces(child, (after as Record<string, unknown>)[step]).map((rest) => [step, ...rest]),
  );
}

export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}
