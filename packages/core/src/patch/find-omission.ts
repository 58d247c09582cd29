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
  matters: (keys: readonly string[]) => boolean,
  at: readonly string[] = [],
): Path | undefined {
  if (faults.some((path) => path.length === 0)) return undefined;
  const faultsUnder = (step: string | number): Path[] =>
    faults.filter((path) => path[0] === step).map((path) => path.slice(1));

  if (Array.isArray(before)) {
    const items: unknown[] = Array.isArray(after) ? after : [];
    if (items.length >= before.length) return undefined;
    const kept = new Set(items.map((item) => canonicalJson(item)));
    const index = before.findIndex(
      (item, i) => faultsUnder(i).length === 0 && !kept.has(canonicalJson(item)),
    );
    return index < 0 ? undefined : [...at, index];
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
