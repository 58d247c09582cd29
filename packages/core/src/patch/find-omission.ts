import { isPlainObject } from "../schema/plain-object.js";
import { canonicalJson } from "../text/canonical-json.js";
import type { Path } from "../types/issue.js";

/**
 * A place in `before` that no issue concerned, and that `after` lacks.
 * Asked for a patch, a model may write only the part that it changed, which a lenient schema would accept.
 */
export function findOmission(
  before: unknown,
  after: unknown,
  faults: readonly Path[],
  matters: (path: Path) => boolean,
  at: Path = [],
): Path | undefined {
  if (faults.some((path) => path.length === 0)) return undefined;
  const faultsUnder = (step: string | number): Path[] =>
    faults.filter((path) => path[0] === step).map((path) => path.slice(1));

  if (Array.isArray(before)) {
    const items: unknown[] = Array.isArray(after) ? after : [];
    const kept = new Set(items.map((item) => canonicalJson(item)));
    for (const [index, item] of before.entries()) {
      if (kept.has(canonicalJson(item))) continue;
      const place = [...at, index];
      // With fewer items, there is no telling which became which.
      const omitted =
        items.length < before.length
          ? faultsUnder(index).length === 0 && place
          : findOmission(item, items[index], faultsUnder(index), matters, place);
      if (omitted) return omitted;
    }
    return undefined;
  }
  if (!isPlainObject(before)) return undefined;
  for (const [key, member] of Object.entries(before)) {
    const place = [...at, key];
    if (member === null || !matters(place)) continue;
    const isKept = isPlainObject(after) && Object.hasOwn(after, key);
    if (!isKept && faultsUnder(key).length === 0) return place;
    const omitted = findOmission(member, isKept ? after[key] : undefined, faultsUnder(key), matters, place);
    if (omitted) return omitted;
  }
  return undefined;
}
