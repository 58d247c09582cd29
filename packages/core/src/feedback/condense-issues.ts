import { formatPath } from "../json/paths.js";
import { clip } from "../json/text.js";
import type { Issue, Path } from "../types/verdict.js";
import { unlistedIn, withMore } from "../validate/shortlist.js";

export const MAX_ISSUES = 25;
const MAX_LIKE_ISSUES = 5;
const MAX_TEXT = 500;
const MAX_KEY = 100;
const MAX_STEPS = 32;

export type Redact = (text: string) => string;

/** Issues of bounded number and size, holding only the known fields: fit to store, print and feed back. */
export function condenseIssues(issues: readonly Issue[], redact: Redact = (text) => text): Issue[] {
  const groups = groupLikeIssues(issues.filter((issue) => unlistedIn(issue) === 0)).flatMap((group) =>
    group.length > MAX_LIKE_ISSUES ? [group] : group.map((issue) => [issue]),
  );
  const shown = groups.slice(0, MAX_ISSUES).map((group) => fold(group, redact));
  const hidden = groups.slice(MAX_ISSUES).reduce((sum, group) => sum + group.length, 0);
  return withMore(
    shown,
    issues.reduce((sum, issue) => sum + unlistedIn(issue), hidden),
  );
}

export function condensePath(path: Path, redact: Redact): Path {
  return path
    .slice(0, MAX_STEPS)
    .map((step) => (typeof step === "number" ? step : clip(redact(String(step)), MAX_KEY)));
}

/** Alike are issues that ask the same of the same field in different items of a list. */
function groupLikeIssues(issues: readonly Issue[]): Issue[][] {
  const groups = new Map<string, Issue[]>();
  for (const issue of issues) {
    const field = issue.path.map((step) => (typeof step === "number" ? 0 : String(step)));
    const likeness = JSON.stringify([issue.code, field, String(issue.expected ?? issue.message)]);
    const group = groups.get(likeness);
    if (group) group.push(issue);
    else groups.set(likeness, [issue]);
  }
  return [...groups.values()];
}

function fold(group: readonly Issue[], redact: Redact): Issue {
  const first = condenseIssue(group[0] as Issue, redact);
  if (group.length === 1) return first;
  const places = group.slice(1, 4).map((issue) => formatPath(condensePath(issue.path, redact)));
  const others = group.length - 1;
  const where =
    first.path.length > 0
      ? `likewise ${places.join(", ")} and ${others - places.length} more`
      : `${others} more like it`;
  return { ...first, message: `${first.message}; ${where}` };
}

export function condenseIssue(issue: Issue, redact: Redact): Issue {
  // String(): a rule in plain JavaScript may put a model's object here, which must not reach a checkpoint.
  const text = (value: unknown): string => clip(redact(String(value)), MAX_TEXT);
  const { expected, received, suggestion, excerpt, line, column } = issue;
  return {
    code: clip(String(issue.code), MAX_KEY),
    path: condensePath(issue.path, redact),
    message: text(issue.message),
    ...(expected !== undefined && { expected: text(expected) }),
    ...(received !== undefined && { received: text(received) }),
    ...(suggestion !== undefined && { suggestion: text(suggestion) }),
    ...(line !== undefined && { line: Number(line), column: Number(column) }),
    ...(excerpt !== undefined && { excerpt: text(excerpt) }),
  };
}
