import { formatPath, type RecordedAttempt } from "#engine";
import { Tally } from "../tally.js";

export const RESULTS = ["first try", "repaired", "retried", "failed", "unfinished"] as const;
export type Result = (typeof RESULTS)[number];

export interface RecordedVisit {
  readonly attempts: readonly RecordedAttempt[];
  readonly last: RecordedAttempt;
  readonly result: Result;
}

export interface NodeSummary {
  readonly node: string;
  readonly visits: number;
  readonly results: Readonly<Record<Result, number>>;
  readonly fields: Tally;
  /** Absent when no attempt reported any. */
  readonly tokens: { readonly all: number; readonly onRetries: number } | undefined;
}

export function groupVisits(all: readonly RecordedAttempt[]): RecordedVisit[] {
  return Array.from(groupBy(all, ({ node, visit }) => JSON.stringify([node, visit])).values(), (recorded) => {
    // A resume, or a recording that is given twice, repeats an attempt. The later one stands.
    const attempts = [...new Map(recorded.map((attempt) => [attempt.number, attempt])).values()].sort(
      (a, b) => a.number - b.number,
    );
    const last = attempts.at(-1) as RecordedAttempt;
    return { attempts, last, result: resultOf(last) };
  });
}

function resultOf({ failure, status, number, repairs }: RecordedAttempt): Result {
  if (failure) return status === "retry" ? "unfinished" : "failed";
  if (number > 1) return "retried";
  return repairs.length > 0 ? "repaired" : "first try";
}

export function summarise(all: readonly RecordedVisit[]): NodeSummary[] {
  return Array.from(
    groupBy(all, ({ last }) => last.node),
    ([node, visits]) => {
      const attempts = visits.flatMap((visit) => visit.attempts);
      const results = Object.fromEntries(
        RESULTS.map((result) => [result, visits.filter((visit) => visit.result === result).length]),
      );
      const fields = new Tally();
      for (const attempt of attempts) for (const field of failedFields(attempt)) fields.add(field);
      const counted = attempts.filter(({ tokens }) => tokens !== undefined);
      const sum = (some: readonly RecordedAttempt[]): number =>
        some.reduce((total, { tokens = 0 }) => total + tokens, 0);
      const tokens =
        counted.length > 0
          ? { all: sum(counted), onRetries: sum(counted.filter(({ number }) => number > 1)) }
          : undefined;
      return { node, visits: visits.length, results: results as NodeSummary["results"], fields, tokens };
    },
  );
}

/** Each once an attempt, with the items of a list as one field. A reply that could not be read has none. */
function failedFields({ failure, issues }: RecordedAttempt): Set<string> {
  if (!failure) return new Set();
  const wasRead = failure === "schema" || failure === "rule";
  const paths = issues
    .filter(({ code }) => code !== "more")
    .map(({ path }) => (wasRead ? formatPath(path).replace(/\[\d+\]/g, "[]") : ""));
  return new Set(paths.map((path) => path || `(${failure})`));
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
