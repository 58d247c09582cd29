import { RepairLog } from "../read/repair/repair-log.js";
import type { Shape } from "../schema/shape.js";
import type { Issue, Path } from "../types/issue.js";
import type { Repair } from "../types/repair.js";
import type { Candidate, ReadNested } from "../types/target.js";
import { createIssue } from "../validate/create-issue.js";
import { Shortlist, withMore } from "../validate/shortlist.js";
import { conforms } from "./conforms.js";
import { createAligner } from "./create-aligner.js";
import type { Note } from "./outcome.js";
import { unspell } from "./unspell.js";

export interface Alignment {
  readonly value: unknown;
  readonly repairs: readonly Repair[];
  /** Where data would be lost, even if the schema passed the value. */
  readonly losses: readonly Issue[];
  /** The keys that the schema may drop. */
  readonly unnamed: readonly Path[];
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
  if (!lossy && conforms(value, shape, 0)) return { value, repairs: NONE, losses: NONE, unnamed: NONE };

  const align = createAligner({ name, readNested, fromText: spelled !== undefined });
  function alignFrom(source: unknown, isSpelled: boolean): Alignment {
    const outcome = align(source, shape);
    const findings = collect(outcome.notes);
    const holdsSpelled = isSpelled || findings.repairs.some(({ code }) => code === "json-in-string");
    if (!holdsSpelled) return { ...findings, value: outcome.value };
    const plain = unspell(outcome.value);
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
