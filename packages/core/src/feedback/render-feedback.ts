import type { Progress } from "../types/attempt-record.js";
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
export function renderFeedback({ attempts }: Progress, format: "json" | "text"): string {
  const last = attempts.at(-1);
  if (!last?.failure) return "";
  const issues = last.issues.map((issue) => `- ${describeIssue(issue).join("\n")}`);
  return [OPENINGS[last.failure], ...issues, request(last.failure, format)].join("\n");
}

function request(failure: Failure, format: "json" | "text"): string {
  const tooLong = failure === "truncated" || failure === "too-large";
  if (format === "text") return `${tooLong ? "Be briefer. " : ""}Reply with the corrected text alone.`;
  const advice = tooLong
    ? "Write it compactly, with no indentation or commentary, and keep every item. "
    : "";
  return `${advice}Reply with the corrected JSON alone.`;
}
