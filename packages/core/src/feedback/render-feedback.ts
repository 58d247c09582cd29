import { formatPath } from "../json/paths.js";
import { printable } from "../json/text.js";
import { JSON_VALUE } from "../read/choose/choose-value.js";
import type { AttemptRecord, Progress } from "../types/attempt-record.js";
import type { Failure, Issue, Path } from "../types/verdict.js";

const OPENINGS: Readonly<Record<Failure, string>> = {
  empty: "Your last reply was empty.",
  "no-json": "Your last reply held no JSON.",
  syntax: "Your last reply is not valid JSON.",
  ambiguous: "Your last reply can be read in more than one way.",
  truncated: "Your last reply was cut off.",
  "too-large": "Your last reply was too large.",
  schema: "Your last reply does not have the required shape.",
  rule: "Your last reply breaks a rule.",
  refused: "Your last reply was a refusal.",
  clarify: "Your last reply leaves a question open.",
  denied: "Your last reply asks for something that is not allowed.",
};

const IN_THE_SAME_FORM = "Reply again, corrected, in the form that was asked for.";
/** An object, or a list that is more than the `[1]` of a citation. */
const SIGN_OF_JSON = /\{|^\s*(?:```\w*\s*)?\[|\[\s*(?:["'[]|-?[\d.]+\s*,)/;

/** What the model is told. Built from the last attempt alone, so that prompts do not grow. */
export function renderFeedback(
  { attempts, notes = [] }: Progress,
  request: (last: AttemptRecord) => string,
  placeOf: (path: Path) => string = formatPath,
): string {
  const last = attempts.at(-1);
  if (!last?.failure) return notes.length > 0 ? [...notes, IN_THE_SAME_FORM].join("\n") : "";
  const issues = last.issues.map((issue) => `- ${describeIssue(issue, placeOf(issue.path)).join("\n")}`);
  return [...notes, openingFor(last, last.failure), ...issues, request(last)].join("\n");
}

function openingFor(last: AttemptRecord, failure: Failure): string {
  if (last.sentBackBy) return "Your last reply was sent back.";
  const namesJson = failure === "no-json" || failure === "syntax";
  return namesJson && !isAboutJson(last) ? "Your last reply could not be read." : OPENINGS[failure];
}

/** The model wrote JSON, or the reader looked for it in vain. Otherwise prose may be what the prompt asked for. */
function isAboutJson({ form, failure, issues, reply }: AttemptRecord): boolean {
  // What the model wrote before the function made a value of it is not known to be JSON.
  if (form === "prose" || form === "value") return false;
  if (form) return true;
  return failure === "no-json"
    ? issues.every(({ expected = JSON_VALUE }) => expected === JSON_VALUE)
    : SIGN_OF_JSON.test(reply);
}

export function askForRewrite(last: AttemptRecord, format: "json" | "text"): string {
  const { form } = last;
  if (form === "tool-call")
    return "Those were the arguments of a tool call, which was not run. Make the call again, corrected.";
  // Where tools are on offer, text may be just what is not wanted.
  if (format === "text" && (last.failure === "empty" || last.issues[0]?.code === "no-tool-call"))
    return IN_THE_SAME_FORM;
  if (format === "text" && !form) return "Reply with the corrected text alone.";
  return isAboutJson(last) ? "Reply with the corrected JSON alone." : IN_THE_SAME_FORM;
}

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
