import { printable } from "#engine";
import { inertInCiLog } from "../inert-in-ci-log.js";
import { detailsOf, nameOf, type Outcome, type Problem, type Surroundings, summaryOf } from "./outcome.js";
import { describeProblem } from "./terminal.js";

/** GitHub shows this many errors of a step, and as many warnings. */
const MAX_ANNOTATIONS = 10;

/** An annotation for each problem that GitHub has room for. The rest go in the log, and the last annotation says so. */
export function github(outcome: Outcome, { colors, fromRoot }: Surroundings): string {
  const lines = (["error", "warning"] as const).flatMap((level) => {
    const problems = outcome.problems
      .filter(({ kind }) => (kind === "waived") === (level === "warning"))
      .map((problem) => ({ ...problem, file: fromRoot(problem.file) }));
    const rest = problems.length > MAX_ANNOTATIONS ? problems.splice(MAX_ANNOTATIONS - 1) : [];
    return [
      ...problems.map((problem) => annotation(level, problem)),
      ...(rest.length > 0
        ? [`::${level} title=guarded-node::${rest.length} more are in this step's log`]
        : []),
      ...rest.map((problem) => describeProblem(problem, colors)),
    ];
  });
  return `${[...lines, summaryOf(outcome)].join("\n")}\n`;
}

function annotation(level: string, problem: Problem): string {
  const where = `file=${asProperty(printable(problem.file))},line=${problem.line},title=${asProperty(nameOf(problem))}`;
  // The log shows only the message, so that names the case too.
  const message = [`${nameOf(problem)}: ${printable(problem.message)}`, ...detailsOf(problem)].join("\n");
  return `::${level} ${where}::${asData(inertInCiLog(message))}`;
}

function asData(text: string): string {
  return text.replace(/[%\n]/g, encodeURIComponent);
}

function asProperty(text: string): string {
  return asData(text).replace(/[:,]/g, encodeURIComponent);
}
