import type { AttemptRecord, Progress } from "../types/attempt-record.js";
import type { Failure } from "../types/verdict.js";
import { describeIssue } from "./describe-issue.js";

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

/** What the model is told. Built from the last attempt alone, so that prompts do not grow. */
export function renderFeedback({ attempts, notes = [] }: Progress, format: "json" | "text"): string {
  const last = attempts.at(-1);
  if (!last?.failure) return notes.length > 0 ? [...notes, request({}, format)].join("\n") : "";
  const opening = last.sentBackBy ? "Your last reply was sent back." : OPENINGS[last.failure];
  const issues = last.issues.map((issue) => `- ${describeIssue(issue).join("\n")}`);
  return [...notes, opening, ...issues, request(last, format)].join("\n");
}

function request({ form }: Pick<AttemptRecord, "form">, format: "json" | "text"): string {
  if (form === "tool-call")
    return "Those were the arguments of a tool call, which was not run. Make the call again, corrected.";
  return `Reply with the corrected ${format === "text" || form === "prose" ? "text" : "JSON"} alone.`;
}
