import { z } from "zod";
import type { Issue } from "#core";
import type { Visit } from "../state/visit.js";

/** What a review node interrupts with. */
export interface ReviewRequest {
  /** The guarded node under review. */
  readonly node: string;
  /** The id of its visit. A decision that names it cannot be taken for another pause's. */
  readonly visit: string;
  /** How its visit ended. */
  readonly status: Visit["status"];
  /** What is wrong with its reply or, on a further pause, with the last decision. */
  readonly issues: readonly Issue[];
  /** Its last reply or, if that was long, the value in it. */
  readonly reply: string;
  /** `reply` is cut short or redacted. */
  readonly clipped?: boolean;
  /** When a rule has asked for clarification. */
  readonly question?: string;
}

/** What a review node is resumed with. */
export type ReviewDecision = { readonly visit?: string } & (
  | { readonly type: "approve" }
  | { readonly type: "value"; readonly value: unknown }
  | { readonly type: "retry"; readonly guidance?: string }
  | { readonly type: "answer"; readonly answer: string }
  | { readonly type: "reject"; readonly reason?: string }
);

const Decision = z.strictObject({ visit: z.string().optional() });
const Words = z.string().max(10_000);

export const DecisionSchema: z.ZodType<ReviewDecision> = z.discriminatedUnion("type", [
  Decision.extend({ type: z.literal("approve") }),
  Decision.extend({ type: z.literal("value"), value: z.unknown() }),
  Decision.extend({ type: z.literal("retry"), guidance: Words.optional() }),
  z.strictObject({
    type: z.literal("answer"),
    answer: Words.regex(/\S/, "expected an answer, received none"),
  }),
  Decision.extend({ type: z.literal("reject"), reason: Words.optional() }),
]);

export function toRequest(
  node: string,
  visit: Visit,
  whole: string | undefined,
  decisionIssues: readonly Issue[] | undefined,
): ReviewRequest {
  const last = visit.attempts.at(-1);
  const issues = visit.issues ?? last?.issues ?? [];
  const questions = visit.status === "clarify" ? issues.filter(({ code }) => code === "clarify") : [];
  return {
    node,
    visit: visit.id,
    status: visit.status,
    issues: decisionIssues ?? issues,
    reply: whole ?? last?.reply ?? "",
    ...(whole === undefined && last?.clipped && { clipped: true }),
    ...(questions.length > 0 && { question: questions.map(({ message }) => message).join("\n") }),
  };
}

/** Why a well-formed decision cannot stand for this visit. */
export function misfitOf(decision: ReviewDecision, { id, status }: Visit): Issue[] {
  if ((decision.visit ?? id) !== id)
    return [{ code: "other-visit", path: ["visit"], message: "the decision is about another visit" }];
  if (decision.type !== "approve" || status === "ok") return [];
  return [
    {
      code: "nothing-to-approve",
      path: ["type"],
      message: "no value was accepted, so supply one or ask for another try",
    },
  ];
}
