import type { Alignment } from "../align/align-candidate.js";
import { splitKey } from "../align/nest-dotted-keys.js";
import { formatPath, isPlainObject, own, type PlainObject, valueAt } from "../json/paths.js";
import { firstPossible, isPossible, MAX_DEPTH } from "../shape/conforms.js";
import { type Field, itemShape, type ObjectForm, type Shape } from "../shape/shape.js";
import { foldSpelling } from "../shape/spelling.js";
import { nearestList, nearestObject } from "../shape/unions.js";
import type { Issue, Path } from "../types/verdict.js";
import { createIssue } from "../validate/create-issue.js";
import { type Judgement, listComplaints } from "../validate/library.js";
import { slipsFor } from "../validate/near-miss.js";
import { shapePhrase, showValue } from "../validate/phrases.js";
import { listIssues } from "../validate/shortlist.js";
import { toIssues } from "../validate/to-issues.js";

/** An issue for each key that the reply holds and the schema's output does not. */
export function droppedKeys({ value, unnamed }: Alignment, judgement: Judgement, shape: Shape): Issue[] {
  let paths = unnamed;
  if (!judgement.complaints) {
    const output = judgement.value;
    if (shape.open) paths = compareKeys(value, output, [], []);
    else if (paths.length > 0) paths = paths.filter((path) => valueAt(output, path) === undefined);
  }
  if (paths.length === 0) return [];
  const lost = paths.filter((path) => valueAt(value, path) !== undefined).map((path) => ({ path }));
  return toIssues(
    listComplaints(lost, ({ path }) => ({ kind: "unknown-key", path })),
    { value, shape },
  );
}

/** Where the shape is unknown, or the schema converts its input, only the output can tell. */
function compareKeys(input: unknown, output: unknown, path: (string | number)[], found: Path[]): Path[] {
  if (input === output) return found;
  function compareAt(step: string | number, before: unknown, after: unknown): void {
    path.push(step);
    compareKeys(before, after, path, found);
    path.pop();
  }
  if (Array.isArray(input) && Array.isArray(output) && input.length === output.length) {
    for (const [index, item] of input.entries()) compareAt(index, item, output[index]);
  } else if (isPlainObject(input) && isPlainObject(output)) {
    // A key that is new in the output may be an old one, renamed by a transform.
    const mayRename = Object.keys(output).some((key) => !Object.hasOwn(input, key));
    for (const key of Object.keys(input)) {
      if (Object.hasOwn(output, key)) compareAt(key, input[key], output[key]);
      else if (!mayRename) found.push([...path, key]);
    }
  }
  return found;
}

/** An object of the reply, with the branch that takes it and what the schema made of it. */
interface Visited {
  readonly object: PlainObject;
  readonly union: Shape;
  readonly form: ObjectForm;
  readonly output: unknown;
  readonly path: Path;
}

/** The issues for keys that the schema ignores, though they look meant for one of its fields. */
export function strayKeys(value: unknown, shape: Shape, judgement: Judgement): Issue[] {
  const objects: Visited[] = [];
  listObjects(value, shape, judgement.complaints ? undefined : judgement.value, [], objects);
  let absent: ReadonlyMap<string, Path> | undefined;

  function adviceFor(key: string, visited: Visited): string | undefined {
    const { object, union, form } = visited;
    // A null holds nothing to lose.
    if (object[key] === null || object[key] === undefined) return undefined;
    const branch = union.objects.find(({ byKey }) => byKey.has(key));
    if (branch)
      return !judgement.complaints && isLostToBranch(key, visited) ? branchAdvice(key, branch) : undefined;
    if (form.rest !== "drop" && !form.keywords["x-overlooks"]) return undefined;

    const meant = slipsFor(key, form.byKey).find((near) => !Object.hasOwn(object, near));
    // The issue for a missing field makes the same suggestion.
    if (meant)
      return form.byKey.get(meant)?.required && judgement.complaints
        ? undefined
        : `did you mean ${showValue(meant)}?`;
    const home = findHome(key, object[key], (absent ??= absentFields(objects)), 0);
    if (home) return `write ${showValue(home.at(-1))} at ${formatPath(home)}`;
    const isDotted = form.rest === "drop" && splitKey(key) !== undefined;
    return isDotted ? "use the schema's keys, nested as it shows them" : undefined;
  }

  const strays = objects.flatMap((visited) =>
    Object.keys(visited.object).flatMap((key) => {
      const suggestion = adviceFor(key, visited);
      return suggestion === undefined ? [] : [{ path: [...visited.path, key], suggestion }];
    }),
  );
  return listIssues(strays, ({ path, suggestion }) => {
    const received = showValue(path.at(-1));
    const message = `the key ${received} would be ignored here`;
    return createIssue(path, { code: "stray-key", received, message, suggestion });
  });
}

function listObjects(value: unknown, union: Shape, output: unknown, path: Path, found: Visited[]): void {
  if (union.open || path.length > MAX_DEPTH) return;
  function enter(step: string | number, shape: Shape | string): void {
    const inner = own(value, step);
    if (typeof inner === "object" && typeof shape === "object")
      listObjects(inner, shape, own(output, step), [...path, step], found);
  }
  if (Array.isArray(value)) {
    const list = nearestList(union, value);
    if (list) for (const index of value.keys()) enter(index, itemShape(list, index));
  } else if (isPlainObject(value)) {
    const form = firstPossible(value, union) ?? nearestObject(union, value);
    if (!form) return;
    found.push({ object: value, union, form, output, path });
    for (const key of Object.keys(value)) enter(key, form.byKey.get(key)?.shape ?? form.rest);
  }
}

/** Whether the union took a branch without this key, though another branch has it. */
function isLostToBranch(key: string, { union, form, output }: Visited): boolean {
  if (union.objects.length < 2 || own(output, key) !== undefined) return false;
  const drops = ({ byKey, rest }: ObjectForm): boolean => rest === "drop" && !byKey.has(key);
  if (drops(form)) return true;
  // A bound or a refinement may have ruled the first branch out. Only the output shows that.
  const gaveOutput = (other: ObjectForm): boolean =>
    isPlainObject(output) &&
    isPossible(output, other) &&
    Object.keys(output).every((kept) => other.byKey.has(kept));
  return union.objects.some((other) => drops(other) && gaveOutput(other));
}

function branchAdvice(key: string, { byKey }: ObjectForm): string {
  const shape = byKey.get(key)?.shape;
  return `it belongs to another alternative${shape ? `, as ${shapePhrase(shape)}` : ""}: fit that one in full, or remove ${showValue(key)}`;
}

/** Where the reply leaves out an optional field, or one inside it, by the field's folded name. */
function absentFields(objects: readonly Visited[]): Map<string, Path> {
  const places = new Map<string, Path>();
  const seen = new Set<Field>();
  function add(field: Field, parent: Path): void {
    if (seen.has(field)) return;
    seen.add(field);
    const [name, path] = [foldSpelling(field.key), [...parent, field.key]];
    if (!places.has(name)) places.set(name, path);
    for (const { fields } of field.shape.objects) for (const inner of fields) add(inner, path);
  }
  for (const { object, form, path } of objects) {
    for (const field of form.fields)
      if (!field.required && own(object, field.key) === undefined) add(field, path);
  }
  return places;
}

/** The absent field that has the name of this key, or of one inside its value. */
function findHome(
  key: string,
  value: unknown,
  absent: ReadonlyMap<string, Path>,
  depth: number,
): Path | undefined {
  if (value === null || absent.size === 0 || depth > MAX_DEPTH) return undefined;
  let home = absent.get(foldSpelling(splitKey(key)?.at(-1) ?? key));
  if (Array.isArray(value) || isPlainObject(value)) {
    for (const [inner, held] of Object.entries(value)) home ??= findHome(inner, held, absent, depth + 1);
  }
  return home;
}
