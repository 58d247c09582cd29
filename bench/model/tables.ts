import { type Estimate, estimate, forArm, MEASURES, type Measure } from "./measures.js";
import type { Outcome } from "./run-trials.js";

type Format = (value: number) => string;

const percent: Format = (value) => (100 * value).toFixed(0);
const fixed =
  (digits: number): Format =>
  (value) =>
    Number.isFinite(value) ? value.toFixed(digits) : "none";
const signed: Format = (value) =>
  Number.isFinite(value)
    ? `${Math.round(100 * value) > 0 ? "+" : ""}${Math.round(100 * value) || 0}`
    : "none";

const COLUMNS: readonly [string, Measure, Format][] = [
  ["Valid at once, %", MEASURES.validFirst, percent],
  ["Valid, %", MEASURES.valid, percent],
  ["Right, %", MEASURES.right, percent],
  ["Valid but wrong, %", MEASURES.wrong, percent],
  ["Cut off and wrong, %", MEASURES.wrongByCut, percent],
  ["Calls per right", MEASURES.callsPerRight, fixed(1)],
  ["Tokens per right", MEASURES.tokensPerRight, fixed(0)],
];

export function armsTable(arms: readonly string[], outcomes: readonly Outcome[]): string {
  return markdown(
    ["Arm", ...COLUMNS.map(([title]) => title)],
    arms.map((arm) => {
      const own = outcomes.filter((outcome) => outcome.arm === arm);
      return [arm, ...COLUMNS.map(([, measure, format]) => show(estimate(measure, own), format))];
    }),
  );
}

/** Each arm beside a baseline on the same tasks, which is tighter than two separate intervals. */
export function differencesTable(
  arms: readonly string[],
  baseline: string,
  outcomes: readonly Outcome[],
): string {
  const cell = (arm: string, measure: Measure, compare: (own: number, base: number) => number): string => {
    const pair = outcomes.filter((outcome) => outcome.arm === arm || outcome.arm === baseline);
    return show(
      estimate((sample) => compare(forArm(arm, measure)(sample), forArm(baseline, measure)(sample)), pair),
      signed,
    );
  };
  return markdown(
    [`Against "${baseline}"`, "Right, points", "Valid but wrong, points", "Tokens per right, %"],
    arms
      .filter((arm) => arm !== baseline)
      .map((arm) => [
        arm,
        cell(arm, MEASURES.right, (own, base) => own - base),
        cell(arm, MEASURES.wrong, (own, base) => own - base),
        cell(arm, MEASURES.tokensPerRight, (own, base) => own / base - 1),
      ]),
  );
}

export function familiesTable(arms: readonly string[], outcomes: readonly Outcome[]): string {
  const families = [...new Set(outcomes.map(({ family }) => family))].sort();
  const rightIn = (family: string, arm: string): string =>
    percent(forArm(arm, MEASURES.right)(outcomes.filter((outcome) => outcome.family === family)));
  return markdown(
    ["Right, %", ...families],
    arms.map((arm) => [arm, ...families.map((family) => rightIn(family, arm))]),
  );
}

function show({ value, low, high }: Estimate, format: Format): string {
  return `${format(value)} (${format(low)} to ${format(high)})`;
}

function markdown(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (row: readonly string[]): string =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}
