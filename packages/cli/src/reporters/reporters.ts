import { printable } from "#engine";
import { type Colors, inertInCiLog, printableJson } from "../io.js";
import {
  type CheckResult,
  detailsOf,
  nameOf,
  type Problem,
  summaryOf,
  type Surroundings,
  totalsOf,
} from "./check-result.js";
import { junit } from "./junit.js";

/** GitHub shows this many errors of a step, and as many warnings. */
const MAX_ANNOTATIONS = 10;

export const REPORTERS = {
  terminal,
  json: (result) => printableJson({ ...totalsOf(result), problems: result.problems }, 2),
  junit,
  github,
} satisfies Record<
  string,
  (result: CheckResult, surroundings: Surroundings) => string | AsyncIterable<string>
>;

function terminal(result: CheckResult, { colors }: Surroundings): string {
  const blocks = result.problems.map((problem) => describeProblem(problem, colors));
  const hasPassed = result.problems.every(({ kind }) => kind === "waived");
  return `${[...blocks, (hasPassed ? colors.green : colors.red)(summaryOf(result))].join("\n\n")}\n`;
}

function describeProblem(problem: Problem, { bold, green, red, yellow }: Colors): string {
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

/** An annotation for each problem that GitHub has room for. The rest go in the log, and the last annotation says so. */
function github(result: CheckResult, { colors, fromRoot }: Surroundings): string {
  const lines = (["error", "warning"] as const).flatMap((level) => {
    const problems = result.problems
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
  return `${[...lines, summaryOf(result)].join("\n")}\n`;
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
