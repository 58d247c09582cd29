import { formatPath } from "../json/paths.js";
import { printable } from "../json/text.js";
import type { Issue } from "../types/verdict.js";

/** An issue as lines that are safe to print. Those after the first are indented. */
export function describeIssue(issue: Issue, place = formatPath(issue.path)): string[] {
  const position = issue.line === undefined ? "" : `line ${issue.line}, column ${issue.column}`;
  const where = place && position ? `${place} (${position})` : place || position;
  // A rule may give these apart from its message.
  const isSaid = issue.expected !== undefined && issue.message.includes(`expected ${issue.expected}`);
  const unsaid = (["expected", "received"] as const)
    .filter((field) => !isSaid && issue[field] !== undefined && !issue.message.includes(issue[field]))
    .map((field) => `${field} ${issue[field]}`);
  const message = unsaid.length > 0 ? `${issue.message} (${unsaid.join(", ")})` : issue.message;
  const details = [
    ...(issue.excerpt?.split("\n") ?? []),
    ...(issue.suggestion ? [`suggestion: ${issue.suggestion}`] : []),
  ];
  return [where ? `${where}: ${message}` : message, ...details.map((line) => `  ${line}`)].map(printable);
}
