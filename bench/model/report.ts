import { countOf, type Estimate, resampled } from "./intervals.js";
import { show, table } from "./markdown.js";
import type { Outcome, Row, TaskResult } from "./run-tasks.js";

export const RESULTS = ["right", "wrong", "withheld"] as const;

type Tasks = readonly TaskResult[];
type Figure = Outcome["result"] | "calls" | "tokens";

export function total(tasks: Tasks, row: Row, figure: Figure): number {
  const amount = (outcome: Outcome): number =>
    figure === "calls" || figure === "tokens" ? outcome[figure] : Number(outcome.result === figure);
  return tasks.reduce((sum, task) => sum + amount(outcomeOf(task, row)), 0);
}

/** Markdown: all the tasks, each set, the aim, and what `foundIn` caught. */
export function report(rows: readonly Row[], all: Tasks): string {
  const names = [...new Set(all.map(({ set }) => set))];
  const sets = names.length > 1 ? names : [];
  const groups: [string, Tasks][] = [
    ["all", all],
    ...sets.map((name): [string, Tasks] => [name, all.filter(({ set }) => set === name)]),
  ];
  const sections = [
    ...groups.map(([name, tasks]) => `### ${name}: ${tasks.length} tasks\n\n${armsTable(rows, tasks)}`),
    `### The aim\n\n${aimTable(rows, groups)}`,
    ...(hasCopies(all) ? [`### What foundIn caught\n\n${caughtTable(rows, all)}`] : []),
  ];
  return sections.join("\n\n");
}

function armsTable(rows: readonly Row[], tasks: Tasks): string {
  return table(
    ["Model", "Arm", "Right", "Wrong", "Withheld", "Calls a task", "Tokens a task"],
    rows.map((row) => [
      row.model,
      row.arm,
      ...RESULTS.map((result) => show(countOf(total(tasks, row, result), tasks.length))),
      (total(tasks, row, "calls") / tasks.length).toFixed(2),
      show(resampled(tasks, (drawn) => total(drawn, row, "tokens") / drawn.length)),
    ]),
  );
}

/** `foundIn` is set against the other arms of its model, and agreement against every row. */
function aimTable(rows: readonly Row[], groups: [string, Tasks][]): string {
  const lines = groups.flatMap(([name, tasks]) =>
    rows
      .filter(({ arm }) => arm === "with agreement" || (arm === "with foundIn" && hasCopies(tasks)))
      .map((row) => {
        const others = rows.filter(
          (other) => other !== row && (row.arm === "with agreement" || other.model === row.model),
        );
        return [name, `${row.model}, ${row.arm}`, ...against(row, bestOf(others, tasks), tasks)];
      }),
  );
  return table(["Tasks", "Arm", "Best other arm", "Wrong, %", "Right, %", "Tokens, %", "Aim"], lines);
}

/** The most right answers, then the fewest wrong ones, then the fewest tokens. */
function bestOf(rows: readonly Row[], tasks: Tasks): Row {
  const gap = (one: Row, other: Row, figure: Figure): number =>
    total(tasks, one, figure) - total(tasks, other, figure);
  return rows.toSorted((a, b) => gap(b, a, "right") || gap(a, b, "wrong") || gap(a, b, "tokens"))[0] as Row;
}

function against(row: Row, best: Row, tasks: Tasks): string[] {
  const percent = (figure: Figure): Estimate => {
    const estimate = resampled(tasks, (drawn) => {
      const [own, other] = [total(drawn, row, figure), total(drawn, best, figure)];
      return own === other ? 100 : (100 * own) / other;
    });
    if (estimate.value > 0) return estimate;
    // Every resample of none is none, though none may be luck.
    return { ...estimate, high: (100 * countOf(0, tasks.length).high) / total(tasks, best, figure) };
  };
  const [wrong, right] = [percent("wrong"), percent("right")];
  const hasWrong = total(tasks, best, "wrong") > 0;
  const aim = !hasWrong ? "none to halve" : wrong.value <= 50 && right.value >= 80 ? "met" : "not met";
  return [
    `${best.model}, ${best.arm}`,
    hasWrong ? show(wrong) : "-",
    show(right),
    show(percent("tokens")),
    aim,
  ];
}

/** Of what `guardedModel` hands on without the rule: the fields that it rejects, and how those tasks end with it. */
function caughtTable(rows: readonly Row[], tasks: Tasks): string {
  const lines = rows
    .filter(({ arm }) => arm === "guardedModel")
    .map((plain) => {
      const grounded = rows.find(({ arm, model }) => arm === "with foundIn" && model === plain.model) as Row;
      const fields = tasks.flatMap((task) => outcomeOf(task, plain).copied);
      const rejected = [false, true].map((isRight) => {
        const some = fields.filter((field) => field.isRight === isRight);
        return `${some.filter(({ isRejected }) => isRejected).length} of ${some.length}`;
      });
      const retried = tasks.filter((task) =>
        outcomeOf(task, plain).copied.some(({ isRejected }) => isRejected),
      );
      const ends = RESULTS.map((result) => `${total(retried, grounded, result)} ${result}`);
      return [plain.model, ...rejected, ends.join(", ")];
    });
  return table(["Model", "Wrong fields rejected", "Right fields rejected", "Those tasks then ended"], lines);
}

function hasCopies(tasks: Tasks): boolean {
  return tasks.some(({ outcomes }) => [...outcomes.values()].some(({ copied }) => copied.length > 0));
}

function outcomeOf({ outcomes }: TaskResult, row: Row): Outcome {
  return outcomes.get(row) as Outcome;
}
