import { statSync } from "node:fs";
import { resolve } from "node:path";
import { formatPath } from "#engine";
import { BrokenInput, type RecordedAttempt } from "#tooling";
import { readAttempt, readRecording } from "../files/read-recording.js";
import { readBytes, sourceOf } from "../files/read-text.js";
import { Groups } from "../files/spool.js";
import type { Io } from "../io.js";

const MAX_VISITS = 1000;
const MAX_FIELDS = 4;

export const RESULTS = ["first try", "repaired", "retried", "failed", "unfinished"] as const;
export type VisitResult = (typeof RESULTS)[number];
const WORST_FIRST: readonly VisitResult[] = ["failed", "unfinished", "retried", "repaired", "first try"];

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

interface AttemptOutline {
  readonly number: number;
  /** Of the visit, if this is its last attempt. */
  readonly result: VisitResult;
  readonly tokens: number | undefined;
  readonly fields: readonly string[];
  /** Where the rest is. A pipe cannot be read twice, so there it is the attempt itself. */
  readonly rest: [file: number, start: number, end: number] | RecordedAttempt;
}

/** Counts every visit exactly, in memory that does not grow with their number. */
export async function summarise(files: readonly string[], io: Io): Promise<Summary> {
  const nodes = new Map<string, NodeSummary>();
  const visits = new Groups(mergeVisits);
  const fields = new Groups<FailedField>((a, b) => ({ ...a, times: a.times + b.times }));
  const worst: VisitOutline[] = [];
  try {
    for await (const outline of outlinesIn(files, io)) {
      const { node, visit } = outline;
      if (!nodes.has(node)) nodes.set(node, emptySummary(node));
      visits.add(JSON.stringify([node, visit]), outline);
    }
    for await (const visit of visits.merged()) {
      const { node, attempts } = visit;
      countVisit(visit, nodes.get(node) as NodeSummary);
      for (const field of attempts.flatMap((attempt) => attempt.fields))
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
      const { node, visit, number, tokens } = attempt;
      const rest: AttemptOutline["rest"] = isOnDisk ? [index, start, end] : attempt;
      const attempts = [{ number, result: resultOf(attempt), tokens, fields: failedFields(attempt), rest }];
      yield { node, visit, order: order++, attempts };
    }
  }
}

function* readAgain(
  visits: readonly VisitOutline[],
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
    yield { attempts, result: resultOfVisit(outline) };
  }
}

/** A resume, or a recording that is given twice, repeats an attempt. The later one stands. */
function mergeVisits(earlier: VisitOutline, later: VisitOutline): VisitOutline {
  const byNumber = new Map([...earlier.attempts, ...later.attempts].map((each) => [each.number, each]));
  return { ...earlier, attempts: [...byNumber.values()].sort((a, b) => a.number - b.number) };
}

function emptySummary(node: string): NodeSummary {
  const results = Object.fromEntries(RESULTS.map((result) => [result, 0])) as NodeSummary["results"];
  return { node, visits: 0, results, fields: [] };
}

function countVisit(visit: VisitOutline, summary: NodeSummary): void {
  summary.visits++;
  summary.results[resultOfVisit(visit)]++;
  for (const { number, tokens } of visit.attempts) {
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

function worseFirst(a: VisitOutline, b: VisitOutline): number {
  return WORST_FIRST.indexOf(resultOfVisit(a)) - WORST_FIRST.indexOf(resultOfVisit(b)) || a.order - b.order;
}

function commonerFirst(a: FailedField, b: FailedField): number {
  return b.times - a.times || (a.field < b.field ? -1 : 1);
}

function resultOfVisit({ attempts }: VisitOutline): VisitResult {
  return (attempts.at(-1) as AttemptOutline).result;
}

function resultOf({ failure, status, number, repairs }: RecordedAttempt): VisitResult {
  if (failure) return status === "retry" ? "unfinished" : "failed";
  if (number > 1) return "retried";
  return repairs.length > 0 ? "repaired" : "first try";
}

/** Each once an attempt, with the items of a list as one field. A reply that could not be read has none. */
function failedFields({ failure, issues }: RecordedAttempt): string[] {
  if (!failure) return [];
  const wasRead = failure === "schema" || failure === "rule";
  const paths = issues
    .filter(({ code }) => code !== "more")
    .map(({ path }) => (wasRead ? formatPath(path).replace(/\[\d+\]/g, "[]") : ""));
  return [...new Set(paths.map((path) => path || `(${failure})`))];
}
