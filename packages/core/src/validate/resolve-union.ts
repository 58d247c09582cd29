import { childShape, nearestList, nearestObject } from "../shape/nearest-form.js";
import { isPlainObject, own } from "../json/paths.js";
import { hasRoomFor, type Shape, takes } from "../shape/shape.js";
import { unionTags } from "../shape/union-tags.js";
import type { Path } from "../types/verdict.js";
import { type Fault, listFaults } from "./fault.js";

type UnionFault = Extract<Fault, { kind: "union" }>;

/** The faults of the branch that the value was most likely meant for. */
export function resolveUnion(union: UnionFault, value: unknown, shape: Shape | undefined): readonly Fault[] {
  const { path, message } = union;
  const depth = path.length;
  if (message !== undefined || (shape && !takes(shape, value))) return [{ kind: "mismatch", path, message }];

  // A library that lists all branches' faults as one makes a branch of the count, too.
  const branches = union.branches().filter((branch) => branch[0]?.kind !== "more");
  const inside = branches.filter(
    (branch) => !branch.some((fault) => isStructural(fault) && fault.path.length === depth),
  );

  // The shape picks the branch, since not every library says which faults belong together.
  const mismatches = shape ? listFaults(findMismatches(value, shape, path), (fault) => fault) : [];
  if (mismatches.length > 0) {
    const wanted = faultyKeys(mismatches, depth);
    const isComplete = (branch: readonly Fault[]): boolean =>
      branch.length >= mismatches.length && faultyKeys(branch, depth) === wanted;
    return inside.find(isComplete) ?? mismatches;
  }

  const weigh = (branch: readonly Fault[]): number =>
    branch.reduce(
      (weight, fault) => weight + (isStructural(fault) ? 1000 : fault.kind === "more" ? fault.count : 1),
      0,
    );
  return inside.toSorted((a, b) => weigh(a) - weigh(b))[0] ?? branches[0] ?? [{ kind: "mismatch", path }];
}

function isStructural({ kind }: Fault): boolean {
  return kind === "mismatch" || kind === "union";
}

function faultyKeys(faults: readonly Fault[], depth: number): string {
  return [...new Set(faults.filter(isStructural).map((fault) => String(fault.path[depth])))].sort().join();
}

/** Follows the nearest branch at each level and never turns back, so recursion costs nothing extra. */
function* findMismatches(value: unknown, shape: Shape, path: Path): Generator<Fault> {
  if (shape.open) return;
  if (!takes(shape, value)) {
    yield { kind: "mismatch", path };
    return;
  }
  for (const step of stepsToCheck(value, shape)) {
    const child = childShape(shape, value, step);
    if (child) yield* findMismatches(own(value, step), child, [...path, step]);
  }
}

function stepsToCheck(value: unknown, shape: Shape): (string | number)[] {
  if (Array.isArray(value)) {
    const list = nearestList(shape, value);
    return list && hasRoomFor(list, value.length) ? [...value.keys()] : [];
  }
  if (!isPlainObject(value)) return [];
  const required = (nearestObject(shape, value)?.fields ?? [])
    .filter((field) => field.required)
    .map((field) => field.key);
  const keys = [...new Set([...required, ...Object.keys(value).filter((key) => value[key] !== undefined)])];
  // With a tag that fits no branch, no other field can be judged.
  const badTag = unionTags(shape).find(
    (tag) => keys.includes(tag.key) && !tag.forms.has(own(value, tag.key)),
  );
  return badTag ? [badTag.key] : keys;
}
