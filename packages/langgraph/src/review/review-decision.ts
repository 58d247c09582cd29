import { z } from "zod";
import type { Issue } from "#core";
import type { Visit } from "../state/visit.js";

/** What a review node interrupts with. */
export interface ReviewRequest {
  /** The guarded node under review. */
  readonly node: string;
  /** How its visit ended. */
  readonly status: Visit["status"];
  /** What is wrong with its reply or, on a further pause, with the last decision. */
  readonly issues: readonly Issue[];
  /** Its last reply, as history keeps it. */
  readonly reply: string;
  /** When a rule has asked for clarification. */
  readonly question?: string;
}

/** What a review node is resumed with. */
export type ReviewDecision =
  | { readonly type: "value"; readonly value: unknown }
  | { readonly type: "retry"; readonly guidance?: string }
  | { readonly type: "answer"; readonly answer: string }
  | { readonly type: "reject"; readonly reason?: string };

const Words = z.string().max(10_000);

export const DecisionSchema: z.ZodType<ReviewDecision> = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("value"), value: z.unknown() }),
  z.strictObject({ type: z.literal("retry"), guidance: Words.optional() }),
  z.strictObject({
    type: z.literal("answer"),
    answer: Words.regex(/\S/, "expected an answer, received none"),
  }),
  z.strictObject({ type: z.literal("reject"), reason: Words.optional() }),
]);

export function toRequest(
  node: string,
  visit: Visit,
  decisionIssues: readonly Issue[] | undefined,
): ReviewRequest {
  const last = visit.attempts.at(-1);
  const issues = visit.issues ?? last?.issues ?? [];
  const questions = visit.status === "clarify" ? issues.filter(({ code }) => code === "clarify") : [];
  return {
    node,
    status: visit.status,
    issues: decisionIssues ?? issues,
    reply: last?.reply ?? "",
    ...(questions.length > 0 && { question: questions.map(({ message }) => message).join("\n") }),
  };
}
