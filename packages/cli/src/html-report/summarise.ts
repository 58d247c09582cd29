import { statSync } from "node:fs";
import { resolve } from "node:path";
import { formatPath } from "#engine";
import { BrokenInput, type RecordedAttempt, sequelsOf } from "#tooling";
import { readAttempt, readRecording } from "../files/read-recording.js";
import { readBytes, sourceOf } from "../files/read-text.js";
import { Groups } from "../files/spool.js";
import type { Io } from "../io.js";

const MAX_VISITS = 1000;
const MAX_FIELDS = 4;

/** The page always has a column for these. */
export const USUAL_RESULTS = ["first try", "repaired", "retried", "failed"] as const;
/** Statuses that are told apart from other failures. */
const OWN_RESULTS = ["incomplete", "disputed", "error"] as const;
export const RESULTS = [...USUAL_RESULTS, ...OWN_RESULTS, "unfinished"] as const;
export type VisitResult = (typeof RESULTS)[number];
const WORST_FIRST: readonly VisitResult[] = [
  "error",
  "failed",
  "disputed",
  "incomplete",
  "unfinished",
  "retried",
  "repaired",
  "first try",
];

export interface Summary {
  readonly visits: number;
  readonly nodes: readonly NodeSummary[];
  /** How many visits `worst` gives. It reads each from its recording when it is asked for. */
  readonly listed: number;
  readonly worst: Iterable<RecordedVisit>;
}

export interface RecordedVisit {
  readonly attempts: readonly RecordedAttempt[];
  readonly result: VisitResult;
}

export interface NodeSummary {
  readonly node: string;
  visits: number;
  calls: number;
  readonly results: Record<VisitResult, number>;
  /** Those that fail most. */
  readonly fields: FailedField[];
  /** Absent when no attempt reported any. */
  tokens?: { all: number; onRetries: number };
}

interface FailedField {
  readonly node: string;
  readonly field: string;
  readonly times: number;
}

/** A visit without its text. */
interface VisitOutline {
  readonly node: string;
  readonly visit: string;
  /** Where it first comes in the recordings. */
  readonly order: number;
  readonly attempts: readonly AttemptOutline[];
}

interface EndedVisit extends VisitOutline {
  readonly result: VisitResult;
}

interface AttemptOutline
  extends Pick<RecordedAttempt, "number" | "sample" | "part" | "recheck" | "failure" | "status" | "tokens"> {
  /** Its place in the visit. */
  readonly index: number;
  /** Its place in the recordings. */
  readonly order: number;
  readonly wasRepaired: boolean;
  readonly fields: readonly string[];
  /** Where the rest is. A pipe cannot be read twice, so there it is the attempt itself. */
  readonly rest: [file: number, start: number, end: number] | RecordedAttempt;
}

/** Counts every visit exactly, in memory that does not grow with their number. */
export async function summarise(files: readonly string[], io: Io): Promise<Summary> {
  const nodes = new Map<string, NodeSummary>();
  const visits = new Groups(mergeVisits);
  const fields = new Groups<FailedField>((a, b) => ({ ...a, times: a.times + b.times }));
  const worst: EndedVisit[] = [];
  try {
    for await (const outline of outlinesIn(files, io)) {
      const { node, visit } = outline;
      if (!nodes.has(node)) nodes.set(node, emptySummary(node));
      visits.add(JSON.stringify([node, visit]), outline);
    }
    for await (const outline of visits.merged()) {
      const { node } = outline;
      const attempts = withoutLeftovers(outline.attempts);
      // A reply that is cut off and halved is how a long list finds its size. It costs no attempt.
      const sequels = sequelsOf(attempts);
      const judged = attempts.filter((_, index) => sequels[index] !== "halved");
      const visit = { ...outline, attempts, result: resultOf(judged) };
      countVisit(visit, nodes.get(node) as NodeSummary);
      for (const field of judged.flatMap((attempt) => attempt.fields))
        fields.add(JSON.stringify([node, field]), { node, field, times: 1 });
      keepFirst(worst, visit, MAX_VISITS, worseFirst);
    }
    for await (const field of fields.merged())
      keepFirst((nodes.get(field.node) as NodeSummary).fields, field, MAX_FIELDS, commonerFirst);
  } finally {
    visits.close();
    fields.close();
  }
  return {
    visits: [...nodes.values()].reduce((total, node) => total + node.visits, 0),
    nodes: [...nodes.values()],
    listed: worst.length,
    worst: readAgain(worst, files, io),
  };
}

async function* outlinesIn(files: readonly string[], io: Io): AsyncGenerator<VisitOutline> {
  let order = 0;
  for (const [index, file] of files.entries()) {
    const isOnDisk = statSync(resolve(io.cwd, file)).isFile();
    for await (const { attempt, start, end } of readRecording(sourceOf(file, io), io)) {
      const { node, visit, number, sample, part, recheck, failure, status, tokens } = attempt;
      const outline: AttemptOutline = {
        number,
        sample,
        part,
        recheck,
        failure,
        status,
        tokens,
        order,
        index: attempt.index ?? number - 1,
        wasRepaired: attempt.repairs.length > 0,
        fields: failedFields(attempt),
        rest: isOnDisk ? [index, start, end] : attempt,
      };
      yield { node, visit, order: order++, attempts: [outline] };
    }
  }
}

function* readAgain(
  visits: readonly EndedVisit[],
  files: readonly string[],
  { cwd }: Io,
): Generator<RecordedVisit> {
  for (const outline of visits) {
    const attempts = outline.attempts.map(({ rest }) => {
      if (!Array.isArray(rest)) return rest;
      const file = files[rest[0]] as string;
      const attempt = readAttempt(readBytes(resolve(cwd, file), rest[1], rest[2]));
      if (attempt instanceof BrokenInput || attempt.visit !== outline.visit)
        throw new BrokenInput(`${file}: it was replaced while it was read; run the command again`);
      return attempt;
    });
    yield { attempts, result: outline.result };
  }
}

/** A resume, or a recording that is given twice, repeats an attempt. The later one stands. */
function mergeVisits(earlier: VisitOutline, later: VisitOutline): VisitOutline {
  const byIndex = new Map([...earlier.attempts, ...later.attempts].map((each) => [each.index, each]));
  return { ...earlier, attempts: [...byIndex.values()].sort((a, b) => a.index - b.index) };
}

/** A resumed visit may end in fewer calls than the run that broke off had made. */
function withoutLeftovers(attempts: readonly AttemptOutline[]): readonly AttemptOutline[] {
  const end = attempts.findLast(({ status }) => status !== "retry");
  return attempts.filter(({ index, order }) => !end || index <= end.index || order > end.order);
}

function emptySummary(node: string): NodeSummary {
  const results = Object.fromEntries(RESULTS.map((result) => [result, 0])) as NodeSummary["results"];
  return { node, visits: 0, calls: 0, results, fields: [] };
}

function countVisit(visit: EndedVisit, summary: NodeSummary): void {
  summary.visits++;
  summary.results[visit.result]++;
  for (const { number, tokens } of visit.attempts.filter(({ recheck }) => !recheck)) {
    summary.calls++;
    if (tokens === undefined) continue;
    summary.tokens ??= { all: 0, onRetries: 0 };
    summary.tokens.all += tokens;
    if (number > 1) summary.tokens.onRetries += tokens;
  }
}

/** Puts an item into a sorted list that keeps only its first `max`. */
function keepFirst<T>(sorted: T[], item: T, max: number, compare: (a: T, b: T) => number): void {
  sorted.splice(sorted.findLastIndex((other) => compare(other, item) <= 0) + 1, 0, item);
  if (sorted.length > max) sorted.pop();
}

function worseFirst(a: EndedVisit, b: EndedVisit): number {
  return WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result) || a.order - b.order;
}

function commonerFirst(a: FailedField, b: FailedField): number {
  return b.times - a.times || (a.field < b.field ? -1 : 1);
}

/** Only the last attempt says how a visit ended. A piece or a sample may pass in a visit that fails. */
function resultOf(attempts: readonly AttemptOutline[]): VisitResult {
  const { status } = attempts.at(-1) as AttemptOutline;
  if (status === "retry") return "unfinished";
  if (status !== "ok") return OWN_RESULTS.find((result) => result === status) ?? "failed";
  if (attempts.some(({ number, failure }) => number > 1 || failure)) return "retried";
  return attempts.some(({ wasRepaired }) => wasRepaired) ? "repaired" : "first try";
}

/** Each once an attempt, with the items of a list as one field. A reply that could not be read has none. */
function failedFields({ failure, issues, part, sentBackBy }: RecordedAttempt): string[] {
  // A critic's objection to a list is counted at the piece that it was taken to.
  if (!failure || (sentBackBy && part !== undefined)) return [];
  const wasRead = failure === "schema" || failure === "rule";
  const paths = issues
    .filter(({ code }) => code !== "more")
    .map(({ path }) => (wasRead ? formatPath(path).replace(/\[\d+\]/g, "[]") : ""));
  return [...new Set(paths.map((path) => path || `(${failure})`))];
}
