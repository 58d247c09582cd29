import type { CompiledContract } from "../contract/contract.js";
import type { Evaluation, RuleInputs } from "../contract/evaluate.js";
import { findRetraction } from "../read/choose/find-retraction.js";
import type { ModelReply } from "../reply/model-reply.js";
import type { AttemptReport, Progress } from "../types/attempt-record.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import type { Issue } from "../types/verdict.js";

export const UNUSED_CORRECTION = "unused-correction";

/** How one attempt is asked for, and how its reply becomes a whole value. */
export interface Correction {
  /** What the model is told; empty at first. */
  readonly feedback: string;
  /** The JSON that `feedback` refers to, which the prompt must show. */
  readonly quoted?: string;
  /** Then a schema may constrain the reply, and a stream may show it as it comes. */
  readonly asksForWholeValue: boolean;
  /** What the attempt shows of this correction to the user's function and to tracers. */
  readonly flags?: { readonly wantsPatch?: true };
  evaluate<T>(reply: ModelReply, check: Check<T>): MaybePromise<Corrected<T>>;
}

/** What a reply is held to. */
export interface Check<T> {
  readonly contract: CompiledContract<T>;
  readonly inputs: RuleInputs;
  /** Only items that had an issue may go. Not so once the question has changed. */
  readonly mustKeepItems: boolean;
  /** The visit's own check of a reply that is the whole value. */
  readonly evaluateWhole: (reply: ModelReply, inputs: RuleInputs) => MaybePromise<Evaluation<T>>;
}

export interface Corrected<T> {
  /** With the form that it turned out to have. */
  readonly reply: ModelReply;
  readonly verdict: Evaluation<T>;
  /** The whole value as JSON, when the reply was less than that. */
  readonly merged?: string;
}

/** One value of the option `correction`. */
export interface CorrectionKind {
  /** Adds what history must hold of a rejected attempt, if the next is to be asked for in this way. */
  readonly mark?: (report: AttemptReport) => AttemptReport;
  /**
   * The next attempt's correction, or nothing when the history does not call for this kind. A resumed visit
   * goes on as it was marked, even if the option (`isChosen`) has changed since.
   */
  readonly prepare: (
    progress: Progress,
    format: "json" | "text",
    isChosen: boolean,
  ) => Correction | undefined;
}

/** The value that was read is no longer what the model wrote, in just the respect that is at fault. */
export function isHiddenByReading({ code }: Issue): boolean {
  return code === "repair-not-allowed" || code === "lossy-number";
}

/** The reply has another value too, or takes this one back. Going on from the value alone would hide that. */
export function isInDoubt({ reply, repairs, form, partial }: AttemptReport): boolean {
  const valueEnd = Math.max(reply.lastIndexOf("}"), reply.lastIndexOf("]")) + 1;
  const hasOther = form !== "patch" && repairs.some(({ code }) => code === "other-value");
  return hasOther || findRetraction(reply, valueEnd, partial) !== undefined;
}
