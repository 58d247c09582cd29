import { z } from "zod";
import type { Issue } from "#core";
import { compileContract, isWholeReply } from "#engine";
import type { HeldValue } from "../node/written-value.js";
import type { Visit } from "../state/visit.js";

/** What to show the person who is to decide: the value of a `reviewNode`'s interrupt. */
export interface ReviewRequest {
  /** The guarded node under review. */
  readonly node: string;
  /** In a fan-out: the key of the item under review. */
  readonly item?: string;
  /** Names this pause, and the value shown at it. The decision must carry it. */
  readonly visit: string;
  /** How the guarded node's visit ended. */
  readonly status: Visit["status"];
  /** The whole value that approval would hand on, as JSON text. Only when `status` is `"ok"`. */
  readonly value?: string;
  /** What is wrong with its reply or, on a further pause, with the last decision. */
  readonly issues: readonly Issue[];
  /** Its last reply, as it was before the schema's defaults and transforms. */
  readonly reply: string;
  /** `reply` is cut short or redacted. */
  readonly clipped?: boolean;
  /**
   * When samples have not agreed: each different value, as JSON text, or as it is under the format `"text"`.
   * To pick one, send it as the `value`.
   */
  readonly candidates?: readonly string[];
  /** What a rule has asked with `clarify()`. Reply with a decision of the type `"answer"`. */
  readonly question?: string;
}

/** A person's decision about a `ReviewRequest`. Resume the graph with `new Command({ resume: decision })`. */
export type ReviewDecision = {
  /** The `visit` of the request that this answers. */
  readonly visit: string;
} & (
  | {
      /** `"approve"` hands the request's `value` on, along the review's `ok` route. */
      readonly type: "approve";
    }
  | {
      /** `"value"` supplies a value in place of the model's. */
      readonly type: "value";
      /** The reviewer's value. It must pass the node's contract, or the pause stays open. */
      readonly value: unknown;
    }
  | {
      /** `"retry"` asks the model again, with fresh attempts and budgets. */
      readonly type: "retry";
      /** What the model is told to do differently, in up to 10,000 characters. */
      readonly guidance?: string;
    }
  | {
      /** `"answer"` replies to the request's `question`, and asks the model again. */
      readonly type: "answer";
      /** What the model is told and `onAnswer` gets, in up to 10,000 characters. */
      readonly answer: string;
    }
  | {
      /** `"reject"` takes the route `denied`, or `failed`. No action can use the value. */
      readonly type: "reject";
      /** Why, in up to 10,000 characters. It is kept as an issue in `guards`. */
      readonly reason?: string;
    }
);

/** What a decision comes to. */
export interface Ruling {
  /** The review's own. `"retry"` with issues means that the pause is still open. */
  readonly status: Visit["status"];
  readonly issues?: readonly Issue[];
  /** What takes the place of the visit under review. */
  readonly reviewed?: Omit<Visit, "rev">;
  readonly update?: unknown;
}

export function rejection(reason: string | undefined): Issue[] {
  return [{ code: "rejected", path: [], message: reason || "a reviewer rejected it" }];
}

const Decision = z.strictObject({ visit: z.string() });
const Words = z.string().max(10_000);

const DecisionSchema: z.ZodType<ReviewDecision> = z.discriminatedUnion("type", [
  Decision.extend({ type: z.literal("approve") }),
  Decision.extend({
    type: z.literal("value"),
    value: z.unknown().refine((value) => value !== undefined, "expected a value, received none"),
  }),
  Decision.extend({ type: z.literal("retry"), guidance: Words.optional() }),
  Decision.extend({
    type: z.literal("answer"),
    answer: Words.regex(/\S/, "expected an answer, received none"),
  }),
  Decision.extend({ type: z.literal("reject"), reason: Words.optional() }),
]);

export const VALUE_CHANGED: Issue = {
  code: "value-changed",
  path: [],
  message: "the value in state has changed since it was accepted",
};

export function toRequest(
  node: string,
  pause: string,
  visit: Visit,
  held: HeldValue | undefined,
): ReviewRequest {
  const last = visit.attempts.at(-1);
  const issues = visit.issues ?? last?.issues ?? [];
  const questions = visit.status === "clarify" ? issues.filter(({ code }) => code === "clarify") : [];
  const isPart = last !== undefined && (last.clipped || !isWholeReply(last) || last.part !== undefined);
  const whole = isPart ? visit.draft : undefined;
  return {
    node,
    ...(visit.item !== undefined && { item: visit.item }),
    visit: pause,
    status: visit.status,
    ...(held?.json !== undefined && { value: held.json }),
    issues: held?.isChanged ? [VALUE_CHANGED] : issues,
    reply: whole ?? last?.reply ?? "",
    ...(whole === undefined && isPart && { clipped: true }),
    ...(visit.candidates && { candidates: visit.candidates }),
    ...(questions.length > 0 && { question: questions.map(({ message }) => message).join("\n") }),
  };
}

/** The decision, or why it cannot answer this pause. `names` are what its `visit` may be. */
export async function readDecision(
  answer: unknown,
  { status, issues }: ReviewRequest,
  names: readonly string[],
): Promise<ReviewDecision | Issue[]> {
  const { visit, type } = Object(answer) as Partial<ReviewDecision>;
  if (type !== undefined && visit === undefined) {
    return [{ code: "missing", path: ["visit"], message: "a decision must carry the visit of its request" }];
  }
  if (typeof visit === "string" && !names.includes(visit)) {
    // Most likely a second copy of an earlier decision, so whoever is to decide still sees what they saw.
    const other = { code: "other-visit", path: ["visit"], message: "the decision is about another pause" };
    return [other, ...issues.filter(({ code }) => code !== other.code)];
  }
  const checked = await compileContract(DecisionSchema, "decision").target.validate(answer);
  if (!checked.ok) return [...checked.issues];
  if (checked.value.type !== "approve" || status === "ok") return checked.value;
  const message = "no value was accepted, so supply one or ask for another try";
  return [{ code: "nothing-to-approve", path: ["type"], message }];
}
