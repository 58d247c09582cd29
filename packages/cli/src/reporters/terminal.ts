import { printable } from "#engine";
import { inertInCiLog } from "../inert-in-ci-log.js";
import type { Colors } from "../io.js";
import { detailsOf, nameOf, type Outcome, summaryOf } from "./outcome.js";

export function terminal(outcome: Outcome, { bold, green, red, yellow }: Colors): string {
  const blocks = outcome.problems.map((problem) => {
    const label = (problem.kind === "waived" ? yellow : red)(problem.kind.toUpperCase());
    const tint = (line: string): string =>
      problem.actual === undefined
        ? line
        : line.startsWith("+")
          ? green(line)
          : line.startsWith("-")
            ? red(line)
            : line;
    return [
      `${label} ${bold(nameOf(problem))}`,
      printable(problem.message),
      ...detailsOf(problem).map(tint),
    ].join("\n  ");
  });
  const hasPassed = outcome.problems.every(({ kind }) => kind === "waived");
  return `${[...blocks.map(inertInCiLog), (hasPassed ? green : red)(summaryOf(outcome))].join("\n\n")}\n`;
}
