import { isPlainObject, own, valueAt } from "../json/paths.js";
import { hasRoomFor, isEnum, type Shape, takes } from "../shape/shape.js";
import { childShape, nearestList, nearestObject, shapeAt, unionTags } from "../shape/unions.js";
import type { Issue, Path } from "../types/verdict.js";
import { createIssue, missing, type IssueWording } from "./create-issue.js";
import { type Bound, type Complaint, listComplaints, type ValueMismatch } from "./library.js";
import { nearMiss } from "./near-miss.js";
import {
  boundPhrase,
  formatPhrase,
  type Measure,
  optionsPhrase,
  shapePhrase,
  showValue,
  typePhrase,
} from "./phrases.js";
import { Shortlist, withMore } from "./shortlist.js";

/** A search for a near miss reads every allowed word, so it is made only for issues that feedback may show. */
const MAX_SEARCHES_PER_FIELD = 25;
const MAX_SEARCHES = 150;

/** The value that was judged, and its shape if that is known. */
interface Subject {
  readonly value: unknown;
  readonly shape: Shape | undefined;
}

/** One place in a subject. */
interface ValueAtPath extends Subject {
  readonly path: Path;
  /** What a suggestion calls it. */
  readonly name: string;
  readonly maySearch: boolean;
}

/** Words complaints alike, whichever library found them. */
export function toIssues(complaints: readonly Complaint[], subject: Subject): Issue[] {
  const shortlist = new Shortlist();
  const issues: Issue[] = [];
  // Showing an object reads all its keys, and there may be many complaints about one object.
  const shown = new Map<unknown, string>();
  let searches = 0;
  function add(complaint: Complaint): void {
    if (complaint.kind === "more") {
      shortlist.unlisted += complaint.count;
    } else if (complaint.kind === "union") {
      const { value, shape } = locate(complaint, subject, false);
      for (const inner of resolveUnion(complaint, value, shape)) add(inner);
    } else {
      const rank = shortlist.admit(complaint.path);
      if (rank === 0) return;
      const maySearch = rank <= MAX_SEARCHES_PER_FIELD && searches++ < MAX_SEARCHES;
      const place = locate(complaint, subject, maySearch);
      const value = shown.get(place.value) ?? showValue(place.value);
      shown.set(place.value, value);
      const wording = word(complaint, place, subject, value);
      const received = complaint.ofKey ? `the key ${wording.received}` : wording.received;
      issues.push(
        createIssue(complaint.path, { ...wording, received, message: complaint.message ?? wording.message }),
      );
    }
  }
  for (const complaint of complaints) add(complaint);
  return withMore(issues, shortlist.unlisted);
}

function locate({ kind, path, input, ofKey }: Complaint, subject: Subject, maySearch: boolean): ValueAtPath {
  if (ofKey) return { path, name: "this key", value: path.at(-1), shape: undefined, maySearch };
  // A refinement that points at one field has the whole object for its input.
  const value = input === undefined || kind === "other" ? valueAt(subject.value, path) : input;
  return { path, name: nameOf(path), value, shape: shapeAt(subject.shape, subject.value, path), maySearch };
}

function nameOf(path: Path): string {
  const step = path.at(-1);
  if (step === undefined) return "the value";
  return typeof step === "number" ? "this item" : showValue(step);
}

function word(
  complaint: Exclude<Complaint, { kind: "union" | "more" }>,
  place: ValueAtPath,
  subject: Subject,
  received: string,
): IssueWording {
  const { name, value, shape } = place;
  switch (complaint.kind) {
    case "mismatch":
      return value === undefined && place.path.length > 0
        ? wordMissing(complaint, place, subject)
        : wordMismatch(complaint, place);
    case "bound":
      return wordBound(complaint, place);
    case "unknown-key":
      return wordUnknownKey(place, subject);
    case "multiple": {
      const expected = `a multiple of ${showValue(complaint.divisor)}`;
      return { code: "not-a-multiple", expected, received, suggestion: `make ${name} ${expected}` };
    }
    case "format": {
      const pattern = shape?.forms.find((form) => form.keywords.pattern)?.keywords.pattern;
      const expected = formatPhrase(complaint.format, complaint.operand ?? (pattern && `/${pattern}/`));
      return { code: "wrong-format", expected, received, suggestion: `write ${name} as ${expected}` };
    }
    case "other": {
      // The user's message is all that is known of what a refinement wants.
      const expected =
        complaint.expected ?? (complaint.message ? undefined : "a value that passes the schema's own check");
      return { code: "invalid", expected, received };
    }
  }
}

/** The shape knows more than the complaint (that `null` would do, say), unless a later step of a pipe refused. */
function expectation(
  { type, options }: ValueMismatch,
  { shape, value }: ValueAtPath,
): { expected: string; options?: Iterable<unknown> } {
  if (shape && (value === undefined || !takes(shape, value))) {
    return { expected: shapePhrase(shape), options: isEnum(shape) ? shape.values : undefined };
  }
  return options
    ? { expected: optionsPhrase(options), options }
    : { expected: typePhrase(type ?? "another value") };
}

function wordMismatch(complaint: ValueMismatch, place: ValueAtPath): IssueWording {
  const { expected, options } = expectation(complaint, place);
  const received = showValue(place.value);
  const meant = place.maySearch ? nearMiss(place.value, options ?? place.shape?.values ?? []) : undefined;
  const advice = options ? `pick an allowed value for ${place.name}` : typeAdvice(expected, place);
  return {
    code: options ? "not-an-option" : "wrong-type",
    expected,
    received,
    suggestion: meant === undefined ? advice : `did you mean ${showValue(meant)}?`,
  };
}

function typeAdvice(expected: string, { name, value, shape }: ValueAtPath): string {
  if (expected === "nothing") return `remove ${name}`;
  if (shape?.anyNumber && typeof value === "string" && /\d/.test(value)) {
    return `write ${name} as one plain number, without quotes, units or separators`;
  }
  return `make ${name} ${expected}`;
}

function wordMissing(complaint: ValueMismatch, place: ValueAtPath, subject: Subject): IssueWording {
  const { expected } = expectation(complaint, place);
  const { written, named } = keysBeside(place.path, subject);
  const strays = place.maySearch ? Object.keys(written).filter((key) => !named.has(key)) : [];
  const slip = nearMiss(place.path.at(-1), strays);
  return missing(
    expected,
    slip === undefined ? `add ${place.name}` : `did you mean ${place.name}? You wrote ${showValue(slip)}`,
  );
}

function wordUnknownKey({ path, name, maySearch }: ValueAtPath, subject: Subject): IssueWording {
  const { written, named } = keysBeside(path, subject);
  const unused = maySearch ? [...named.keys()].filter((key) => own(written, key) === undefined) : [];
  const meant = nearMiss(path.at(-1), unused);
  return {
    code: "unknown-key",
    expected: "only keys that the schema allows",
    received: name,
    message: `unknown key ${name}`,
    suggestion: meant === undefined ? `remove ${name}` : `did you mean ${showValue(meant)}?`,
  };
}

/** The object that holds a place, and the keys that its schema names. */
function keysBeside(path: Path, subject: Subject): { written: object; named: ReadonlyMap<string, unknown> } {
  const parentPath = path.slice(0, -1);
  const parent = valueAt(subject.value, parentPath);
  const shape = shapeAt(subject.shape, subject.value, parentPath);
  return {
    written: isPlainObject(parent) ? parent : {},
    named: (shape && nearestObject(shape, parent)?.byKey) ?? new Map(),
  };
}

const BOUND_ADVICE: Readonly<Record<Measure, (name: string, low: boolean) => string>> = {
  character: (name, low) => `make ${name} ${low ? "longer" : "shorter"}`,
  item: (name, low) => (low ? `add items to ${name}` : `keep fewer items in ${name}`),
  number: (name, low) => `make ${name} ${low ? "larger" : "smaller"}`,
  date: (name, low) => `make ${name} ${low ? "later" : "earlier"}`,
};

function wordBound(bound: Bound, { name, value, shape }: ValueAtPath): IssueWording {
  const measure = measureOf(value, shape);
  const length =
    typeof value === "string" ? characters(value) : Array.isArray(value) ? value.length : Number(value);
  const low = bound.side === "exact" ? length < Number(bound.limit) : bound.side === "min";
  return {
    code: low ? "too-small" : "too-big",
    expected: boundPhrase(bound, measure),
    received: measure === "character" ? `${showValue(value)} (${length})` : showValue(value),
    suggestion: BOUND_ADVICE[measure](name, low),
  };
}

function measureOf(value: unknown, shape: Shape | undefined): Measure {
  if (Array.isArray(value)) return "item";
  if (value instanceof Date) return "date";
  if (typeof value !== "string") return "number";
  // zod 3 does not say what it made of a string that it coerced.
  const coercedTo =
    shape && (shape.open || shape.casts.length > 0) && !shape.anyString ? shape.forms[0]?.kind : undefined;
  if (coercedTo === undefined) return "character";
  return coercedTo === "date" ? "date" : "number";
}

function characters(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

type UnionComplaint = Extract<Complaint, { kind: "union" }>;

/** The complaints of the branch that the value was most likely meant for. */
function resolveUnion(union: UnionComplaint, value: unknown, shape: Shape | undefined): readonly Complaint[] {
  const { path, message } = union;
  const depth = path.length;
  if (message !== undefined || (shape && !takes(shape, value))) return [{ kind: "mismatch", path, message }];

  // A library that lists all branches' complaints as one makes a branch of the count, too.
  const branches = union.branches().filter((branch) => branch[0]?.kind !== "more");
  const inside = branches.filter(
    (branch) => !branch.some((complaint) => isStructural(complaint) && complaint.path.length === depth),
  );

  // The shape picks the branch, since not every library says which complaints belong together.
  const mismatches = shape
    ? listComplaints(findMismatches(value, shape, path), (complaint) => complaint)
    : [];
  if (mismatches.length > 0) {
    const wanted = mismatchedKeys(mismatches, depth);
    const isComplete = (branch: readonly Complaint[]): boolean =>
      branch.length >= mismatches.length && mismatchedKeys(branch, depth) === wanted;
    return inside.find(isComplete) ?? mismatches;
  }

  const weigh = (branch: readonly Complaint[]): number =>
    branch.reduce(
      (weight, complaint) =>
        weight + (isStructural(complaint) ? 1000 : complaint.kind === "more" ? complaint.count : 1),
      0,
    );
  return inside.toSorted((a, b) => weigh(a) - weigh(b))[0] ?? branches[0] ?? [{ kind: "mismatch", path }];
}

function isStructural({ kind }: Complaint): boolean {
  return kind === "mismatch" || kind === "union";
}

function mismatchedKeys(complaints: readonly Complaint[], depth: number): string {
  return [...new Set(complaints.filter(isStructural).map((complaint) => String(complaint.path[depth])))]
    .sort()
    .join();
}

/** Follows the nearest branch at each level and never turns back, so recursion costs nothing extra. */
function* findMismatches(value: unknown, shape: Shape, path: Path): Generator<Complaint> {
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
