import type { CompiledContract } from "../contract/contract.js";
import { formatPath, fromPointer, isPlainObject, toPointer } from "../json/paths.js";
import { canonicalJson, toJson } from "../json/text.js";
import { mayAskForFewer } from "../lost-rows/count-items.js";
import { classifyDepth } from "../read/classify.js";
import { EACH } from "../rules/select.js";
import { andThen, type MaybePromise } from "../types/maybe-promise.js";
import type { Candidate, Kind, ReadNested, SchemaResult, Target } from "../types/target.js";
import type { Failure, Issue, Path } from "../types/verdict.js";
import { applyPatch, BadPatch } from "./apply-patch.js";
import { UNUSED_CORRECTION } from "./correction.js";

/** The value that a patch is to, as JSON, and what is wrong with it. */
export interface PatchBase {
  readonly draft: string;
  readonly failure: Failure;
  readonly issues: readonly Issue[];
  /** Otherwise the whole value was. */
  readonly wasPatchAsked: boolean;
  /** A patch may remove only items that had an issue. */
  readonly mustKeepItems?: boolean;
}

const OPERATION_KEYS = new Set(["op", "path", "from", "value"]);

/** A contract's schema as the answer to a request for a patch meets it: through the patch, or whole. */
export class PatchTarget<T> implements Target<T> {
  readonly kinds: ReadonlySet<Kind> = new Set(["array", "object"]);
  /** The patches that could be applied, and how each result met the schema. */
  readonly applied: { readonly operations: readonly unknown[]; readonly result: SchemaResult<T> }[] = [];
  patchesSeen = 0;

  constructor(
    private readonly contract: CompiledContract<T>,
    private readonly base: PatchBase,
  ) {}

  get name(): string | undefined {
    return this.contract.name;
  }

  get keys(): ReadonlySet<string> | undefined {
    return this.contract.target.keys;
  }

  get offerNone(): Target<T>["offerNone"] {
    return this.contract.target.offerNone;
  }

  readonly namesKey = (key: string): boolean => OPERATION_KEYS.has(key) || this.contract.target.namesKey(key);

  fit(candidate: Candidate, readNested: ReadNested): MaybePromise<SchemaResult<T>> {
    const operations = operationsIn(candidate.value);
    if (!operations) return this.fitWhole(candidate, readNested);
    this.patchesSeen++;
    let patched: Candidate;
    try {
      patched = this.apply(operations, candidate);
    } catch (error) {
      if (error instanceof BadPatch) return unused(error.message);
      throw error;
    }
    return andThen(this.contract.target.fit(patched, readNested), (result) => {
      // Only `remove` and `move` say that something is to go. A list that is replaced may hold just what changed.
      const omitted = this.omissionIn(result.aligned, operations.flatMap(placesFreedBy));
      if (omitted) return unused(`it drops ${omitted} without removing it`);
      this.applied.push({ operations, result });
      return result;
    });
  }

  private apply(operations: readonly unknown[], { lossy, spelled }: Candidate): Candidate {
    const { draft, issues, mustKeepItems } = this.base;
    const { maxLength, maxDepth } = this.contract.settings.limits;
    const missing = new Set(
      issues.filter(({ code }) => code === "missing").map(({ path }) => toPointer(path)),
    );
    const mayRemove = (item: Path): boolean => issues.some((issue) => excuses(issue, item));
    const keepsItems = mustKeepItems && !this.contract.allow.has("fewer-items");
    const options = { missing, maxCopied: maxLength, maxDepth, ...(keepsItems && { mayRemove }) };
    const value = applyPatch(draft, operations, options);
    if (classifyDepth(value, maxDepth) || toJson(value).length > maxLength)
      throw new BadPatch("the value would be past the contract's limits");
    return {
      value,
      lossy,
      spelled: spelled && (() => applyPatch(draft, operationsIn(spelled()) ?? operations, options)),
    };
  }

  private fitWhole(candidate: Candidate, readNested: ReadNested): MaybePromise<SchemaResult<T>> {
    const { draft, wasPatchAsked } = this.base;
    if (wasPatchAsked && Array.isArray(candidate.value) && candidate.value.length === 0)
      return unused("the patch is empty");
    return andThen(this.contract.target.fit(candidate, readNested), (result) => {
      // So a reply that quotes the old value, and then gives a patch, is read as the patch.
      if (canonicalJson(result.aligned) === canonicalJson(JSON.parse(draft)))
        return unused("nothing has changed");
      // A rewrite is held to the earlier lists by the loop, as any other is.
      const omitted = wasPatchAsked ? this.omissionIn(result.aligned) : undefined;
      return omitted === undefined
        ? result
        : unused(`it is no patch, and as a whole value it lacks ${omitted}`);
    });
  }

  private omissionIn(value: unknown, freed: readonly Path[] = []): string | undefined {
    const { draft, issues } = this.base;
    // A rule that names no place does not say that anything may go.
    const issuePaths = issues
      .filter(({ code, path }) => path.length > 0 || code === "too-big")
      .map(({ path }) => path);
    const isKnown = (path: Path): boolean =>
      this.contract.target.canReach(path.map((step) => (typeof step === "number" ? EACH : step)));
    const omitted = findOmission(JSON.parse(draft), value, [...issuePaths, ...freed], isKnown);
    return omitted && formatPath(omitted);
  }
}

/** The issue is in the item, or is that of its list, or of a list or an item around it. */
function excuses(issue: Issue, item: Path): boolean {
  const { path } = issue;
  if (path.some((step, depth) => depth < item.length && step !== item[depth])) return false;
  const isOfListOrItem = typeof item[path.length] === "number" || typeof path.at(-1) === "number";
  return path.length >= item.length || (isOfListOrItem && mayAskForFewer(issue));
}

/** Where an operation takes something away. In a list that is the whole list, since the other items change places. */
function placesFreedBy(operation: unknown): Path[] {
  const { op, path, from = path } = operation as { op: string; path: string; from?: string };
  if (op !== "remove" && op !== "move") return [];
  return (op === "move" ? [from, path] : [path]).map(fromPointer).map((steps) => {
    const index = steps.findIndex((step) => /^(\d+|-)$/.test(step));
    return index < 0 ? steps : steps.slice(0, index);
  });
}

function unused(message: string): SchemaResult<never> {
  return {
    ok: false,
    aligned: undefined,
    repairs: [],
    issues: [{ code: UNUSED_CORRECTION, path: [], message }],
  };
}

/**
 * A place in `before` that no issue concerned, and that `after` lacks.
 * Asked for a patch, a model may write only the part that it changed, which a lenient schema would accept.
 */
function findOmission(
  before: unknown,
  after: unknown,
  issuePaths: readonly Path[],
  matters: (path: Path) => boolean,
  at: Path = [],
): Path | undefined {
  if (issuePaths.some((path) => path.length === 0)) return undefined;
  const issuePathsUnder = (step: string | number): Path[] =>
    issuePaths.filter((path) => path[0] === step).map((path) => path.slice(1));

  if (Array.isArray(before)) {
    const items: unknown[] = Array.isArray(after) ? after : [];
    const kept = new Set(items.map((item) => canonicalJson(item)));
    for (const [index, item] of before.entries()) {
      if (kept.has(canonicalJson(item))) continue;
      const place = [...at, index];
      // With fewer items, there is no telling which became which.
      const omitted =
        items.length < before.length
          ? issuePathsUnder(index).length === 0 && place
          : findOmission(item, items[index], issuePathsUnder(index), matters, place);
      if (omitted) return omitted;
    }
    return undefined;
  }
  if (!isPlainObject(before)) return undefined;
  for (const [key, member] of Object.entries(before)) {
    const place = [...at, key];
    if (member === null || !matters(place)) continue;
    const isKept = isPlainObject(after) && Object.hasOwn(after, key);
    if (!isKept && issuePathsUnder(key).length === 0) return place;
    const omitted = findOmission(
      member,
      isKept ? after[key] : undefined,
      issuePathsUnder(key),
      matters,
      place,
    );
    if (omitted) return omitted;
  }
  return undefined;
}

const ENVELOPE = /^(?:json_?)?patch(?:es)?$|^op(?:eration)?s$/i;

/**
 * The operations in a value that is meant as a patch, well formed or not.
 * The test is wide, since a lenient schema could take a faulty patch for the whole value.
 */
export function operationsIn(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value.some(isOperationLike) ? value : undefined;
  if (isOperationLike(value)) return [value];
  if (!isPlainObject(value)) return undefined;
  const [key, ...others] = Object.keys(value);
  return key !== undefined && others.length === 0 && ENVELOPE.test(key)
    ? operationsIn(value[key])
    : undefined;
}

function isOperationLike(value: unknown): boolean {
  return isPlainObject(value) && "path" in value && ("op" in value || "value" in value);
}
