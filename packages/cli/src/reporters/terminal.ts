import { printable } from "#engine";
import { inertInCiLog } from "../inert-in-ci-log.js";
import type { Colors } from "../io.js";
import { detailsOf, nameOf, type Outcome, type Problem, type Surroundings, summaryOf } from "./outcome.js";

export function terminal(outcome: Outcome, { colors }: Surroundings): string {
  const blocks = outcome.problems.map((problem) => describeProblem(problem, colors));
  const hasPassed = outcome.problems.every(({ kind }) => kind === "waived");
  return `${[...blocks, (hasPassed ? colors.green : colors.red)(summaryOf(outcome))].join("\n\n")}\n`;
}

export function describeProblem(problem: Problem, { bold, green, red, yellow }: Colors): string {
  const label = (problem.kind === "waived" ? yellow : red)(problem.kind.toUpperCase());
  const tint = (line: string): string => {
    if (problem.actual === undefined) return line;
    return line.startsWith("+") ? green(line) : line.startsWith("-") ? red(line) : line;
  };
  const lines = [
    `${label} ${bold(nameOf(problem))}`,
    printable(problem.message),
    ...detailsOf(problem).map(tint),
  ];
  return inertInCiLog(lines.join("\n  "));
}
