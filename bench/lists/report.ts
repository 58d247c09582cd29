import { countOf } from "../model/intervals.js";
import { show, table } from "../model/markdown.js";
import type { Outcome } from "./trial.js";

const RESULTS = ["right", "wrong", "failed"] as const;

/** Markdown: each arm over all documents, and then by layout. */
export function report(outcomes: readonly Outcome[]): string {
  const [arms, layouts] = (["arm", "layout"] as const).map((key) => [
    ...new Set(outcomes.map((outcome) => outcome[key])),
  ]) as [string[], string[]];
  const totals = arms.map((arm) => {
    const own = outcomes.filter((outcome) => outcome.arm === arm);
    const mean = (figure: "calls" | "input" | "output"): number =>
      own.reduce((sum, outcome) => sum + outcome[figure], 0) / own.length;
    return [
      arm,
      ...counts(own).map((count) => show(countOf(count, own.length))),
      String(own.filter(({ hasWrongField }) => hasWrongField).length),
      mean("calls").toFixed(1),
      mean("input").toFixed(0),
      mean("output").toFixed(0),
    ];
  });
  const byLayout = layouts.map((layout) => [
    layout,
    ...arms.map((arm) =>
      counts(outcomes.filter((each) => each.arm === arm && each.layout === layout)).join(" / "),
    ),
  ]);
  return [
    table(
      ["Arm", "Right", "Wrong", "Failed", "Wrong number or total", "Calls", "Tokens in", "Tokens out"],
      totals,
    ),
    table(["Right / wrong / failed", ...arms], byLayout),
  ].join("\n\n");
}

function counts(outcomes: readonly Outcome[]): number[] {
  return RESULTS.map((result) => outcomes.filter((outcome) => outcome.result === result).length);
}
