import type { Terms } from "../contract/contract.js";
import { classifyDepth } from "../classify/classify-depth.js";
import { andThen } from "../maybe-promise.js";
import { canonicalJson } from "../text/canonical-json.js";
import { formatPath } from "../text/format-path.js";
import { fromPointer, toPointer } from "../text/json-pointer.js";
import { toJson } from "../text/to-json.js";
import type { Issue } from "../types/issue.js";
import type { Candidate, Fit, Kind, MaybePromise, ReadNested, Target } from "../types/target.js";
import { applyPatch, BadPatch } from "./apply-patch.js";
import { findOmission } from "./find-omission.js";
import { UNUSED_CORRECTION } from "./is-patchable.js";
import { operationsIn } from "./operations.js";

/** The value that a patch was asked for, as JSON, and what was wrong with it. */
export interface Base {
  readonly draft: string;
  readonly issues: readonly Issue[];
}

/** A contract's schema as the answer to a request for a patch meets it: through the patch, or whole. */
export class CorrectionTarget<T> implements Target<T> {
  readonly kinds: ReadonlySet<Kind> = new Set(["array", "object"]);
  /** The fits of the values that patches gave. */
  readonly patched: Fit<T>[] = [];

  constructor(
    private readonly terms: Terms<T>,
    private readonly base: Base,
  ) {}

  fit(candidate: Candidate, readNested: ReadNested): MaybePromise<Fit<T>> {
    const operations = operationsIn(candidate.value);
    if (!operations) return this.fitWhole(candidate, readNested);
    let result: Candidate;
    try {
      result = this.apply(operations, candidate);
    } catch (error) {
      if (error instanceof BadPatch) return unused(error.message);
      throw error;
    }
    return andThen(this.terms.target.fit(result, readNested), (fit) => {
      if (!fit.ok && mayMiscount(operations)) return unused("it counts items in a list that it has changed");
      this.patched.push(fit);
      return fit;
    });
  }

  private apply(operations: readonly unknown[], { lossy, spelled }: Candidate): Candidate {
    const { draft, issues } = this.base;
    const { maxLength, maxDepth } = this.terms.settings.limits;
    const missing = new Set(
      issues.filter(({ code }) => code === "missing").map(({ path }) => toPointer(path)),
    );
    const options = { missing, maxCopied: maxLength };
    const value = applyPatch(draft, operations, options);
    if (classifyDepth(value, maxDepth) || toJson(value).length > maxLength)
      throw new BadPatch("the value would be past the contract's limits");
    return {
      value,
      lossy,
      spelled: spelled && (() => applyPatch(draft, operationsIn(spelled()) ?? operations, options)),
    };
  }

  private fitWhole(candidate: Candidate, readNested: ReadNested): MaybePromise<Fit<T>> {
    const { target } = this.terms;
    const { draft, issues } = this.base;
    if (Array.isArray(candidate.value) && candidate.value.length === 0) return unused("the patch is empty");
    return andThen(target.fit(candidate, readNested), (fit) => {
      const before: unknown = JSON.parse(draft);
      // So a reply that quotes the old value, and then gives a patch, is read as the patch.
      if (canonicalJson(fit.aligned) === canonicalJson(before)) return unused("nothing has changed");
      const faults = issues.map(({ path }) => path);
      const omitted = findOmission(before, fit.aligned, faults, (keys) => target.canReach(keys));
      return omitted ? unused(`it is no patch, and as a whole value it lacks ${formatPath(omitted)}`) : fit;
    });
  }
}

function unused(message: string): Fit<never> {
  return {
    ok: false,
    aligned: undefined,
    repairs: [],
    issues: [{ code: UNUSED_CORRECTION, path: [], message }],
  };
}

/** Models forget that removing item 3 makes item 7 item 6. What such a patch leaves is nothing to build on. */
function mayMiscount(operations: readonly unknown[]): boolean {
  const lowestShift = new Map<string, number>();
  for (const { op, path } of operations as readonly { op: string; path: string }[]) {
    const steps = fromPointer(path);
    const listAt = (depth: number): string => toPointer(steps.slice(0, depth));
    if (steps.some((step, depth) => Number(step) > (lowestShift.get(listAt(depth)) ?? Infinity))) return true;
    const index = Number(steps.at(-1));
    if (index >= 0 && (op === "remove" || op === "add")) lowestShift.set(listAt(-1), index);
  }
  return false;
}
