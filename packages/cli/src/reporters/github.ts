import { printable } from "#engine";
import { detailsOf, nameOf, type Outcome, summaryOf } from "./outcome.js";

/** One workflow command for each problem, which GitHub shows at its line. */
export function github(outcome: Outcome): string {
  const annotations = outcome.problems.map((problem) => {
    const where = `file=${asProperty(printable(problem.file))},line=${problem.line},title=${asProperty(nameOf(problem))}`;
    const message = asData([printable(problem.message), ...detailsOf(problem)].join("\n"));
    return `::${problem.kind === "waived" ? "warning" : "error"} ${where}::${message}`;
  });
  return `${[...annotations, summaryOf(outcome)].join("\n")}\n`;
}

function asData(text: string): string {
  return text.replace(/[%\n]/g, encodeURIComponent);
}

function asProperty(text: string): string {
  return asData(text).replace(/[:,]/g, encodeURIComponent);
}
