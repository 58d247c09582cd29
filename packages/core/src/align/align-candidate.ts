import { isPlainObject, own } from "../json/paths.js";
import { clip } from "../json/text.js";
import { RepairLog } from "../read/repair/repair-log.js";
import { conforms } from "../shape/conforms.js";
import type { Shape } from "../shape/shape.js";
import { anyHasKey } from "../shape/spelling.js";
import { type Candidate, type ReadNested, SpelledNumber } from "../types/target.js";
import type { Issue, Path, Repair } from "../types/verdict.js";
import { createIssue } from "../validate/create-issue.js";
import { Shortlist, withMore } from "../validate/shortlist.js";
import type { Note } from "./aligned.js";
import { createAligner } from "./create-aligner.js";
import { topObjects } from "./wrappers.js";

export interface Alignment {
  readonly value: unknown;
  readonly repairs: readonly Repair[];
  /** Where data would be lost, even if the schema passed the value. */
  readonly losses: readonly Issue[];
  /** The keys that the schema may drop. */
  readonly unnamed: readonly Path[];
  /** The value has just the keys and kinds that the schema names. */
  readonly isExact?: boolean;
}

const NONE: readonly never[] = Object.freeze([]);

/** Goes by the shape alone and runs none of the user's code, so the schema need only be run once. */
export function alignCandidate(
  candidate: Candidate,
  shape: Shape,
  name: string | undefined,
  readNested: ReadNested,
): Alignment {
  const { value, lossy, spelled } = candidate;
  if (!lossy && conforms(value, shape, 0))
    return { value, repairs: NONE, losses: NONE, unnamed: NONE, isExact: true };

  function alignFrom(source: unknown, isSpelled: boolean): Alignment {
    const align = createAligner({ name, readNested, fromText: spelled !== undefined, isSpelled });
    const result = align(source, shape);
    const findings = collect(result.notes);
    const holdsSpelled = isSpelled || findings.repairs.some(({ code }) => code === "json-in-string");
    if (!holdsSpelled) return { ...findings, value: result.value };
    const plain = unspell(result.value);
    return { ...findings, value: plain.value, losses: [...findings.losses, ...plain.issues] };
  }

  if (lossy && spelled) return alignFrom(spelled(), true);
  const alignment = alignFrom(value, false);
  // A second reading is dear, so spellings are fetched only when one is needed.
  const needsSpelling = alignment.repairs.some(
    ({ code }) => code === "number-to-string" || code === "to-bigint",
  );
  return needsSpelling && spelled ? alignFrom(spelled(), true) : alignment;
}

function collect(top: readonly Note[]): Omit<Alignment, "value"> {
  const [repairs, shortlist] = [new RepairLog(), new Shortlist()];
  const losses: Issue[] = [];
  const unnamed: Path[] = [];
  function visit(notes: readonly Note[], path: Path): void {
    for (const note of notes) {
      if ("step" in note) visit(note.notes, [...path, note.step]);
      else if ("repair" in note) repairs.addAll([{ code: note.repair, path }]);
      else if ("unnamed" in note) unnamed.push(path);
      else if (shortlist.admit(path)) losses.push(createIssue(path, note.loss));
    }
  }
  visit(top, []);
  return { repairs: repairs.toList(), losses: withMore(losses, shortlist.unlisted), unnamed };
}

const MAX_SPELLING = 60;

/** Puts plain numbers in place of spelled ones, with an issue for each that loses digits by it. */
function unspell(root: unknown): { value: unknown; issues: Issue[] } {
  const issues: Issue[] = [];
  const shortlist = new Shortlist();
  const path: (string | number)[] = [];
  const entered = new Set<unknown>();

  function visitAt(step: string | number, value: unknown): unknown {
    if (typeof value !== "object" || entered.has(value)) return value;
    path.push(step);
    entered.add(value);
    const plain = visit(value);
    entered.delete(value);
    path.pop();
    return plain;
  }

  function visit(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item, index) => visitAt(index, item));
    if (isPlainObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visitAt(key, item)]));
    }
    if (!(value instanceof SpelledNumber)) return value;
    if (value.lossy && shortlist.admit(path)) {
      issues.push(
        createIssue(path, {
          code: "lossy-number",
          expected: "a number that can be held exactly",
          received: clip(value.spelling, MAX_SPELLING),
          suggestion: `keep it within ±${Number.MAX_SAFE_INTEGER}, or quote it if a string is allowed`,
        }),
      );
    }
    return value.value;
  }

  const value = visit(root);
  return { value, issues: withMore(issues, shortlist.unlisted) };
}

const TYPE_NAMES = new Set<unknown>(["string", "number", "integer", "boolean", "null", "array", "object"]);

/** Whether the model wrote the JSON Schema that it was shown, in place of a value. */
export function isSchemaEcho(value: unknown, shape: Shape): boolean {
  if (own(value, "type") === "array") {
    return shape.lists.length > 0 && isSchema(own(value, "items")) && !anyHasKey(topObjects(shape), "items");
  }
  const properties = own(value, "properties");
  if (!isPlainObject(properties) || anyHasKey(topObjects(shape), "properties")) return false;
  const entries = Object.entries(properties);
  return (
    entries.length > 0 &&
    entries.every(([key, schema]) => anyHasKey(topObjects(shape), key) && isSchema(schema))
  );
}

function isSchema(value: unknown): boolean {
  if ([own(value, "type")].flat().some((type) => TYPE_NAMES.has(type))) return true;
  return ["$ref", "anyOf", "oneOf", "allOf", "enum", "const"].some(
    (keyword) => own(value, keyword) !== undefined,
  );
}
