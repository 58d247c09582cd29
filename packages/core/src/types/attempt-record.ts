import type { Finish } from "./reader-settings.js";
import type { Failure, Issue, Repair } from "./verdict.js";

/** How a visit ended. */
export type Status =
  "ok" | "exhausted" | "timeout" | "refused" | "clarify" | "denied" | "invalid-input" | "error";

/** Why an action did not run, besides `denied`. */
export type ActionFailure = "blocked" | "running" | "unknown" | "stale";

/**
 * What a reply is, when it is not the value as JSON in a message. `prose` is a message that the function made a
 * value of, and `value` is such a value without its message.
 */
export type ReplyForm = "tool-call" | "prose" | "value" | "patch";

/** Pairs of a number of items and how many lists have that many, longest first. */
export type Sizes = readonly (readonly [items: number, lists: number])[];

/** How many distinct items a retry must bring back in the lists at one field. */
export interface ListSizes {
  /** The tool whose arguments hold the field. */
  readonly tool?: string | undefined;
  /** As in `orders[].lines`, with `*` for a key that the schema does not name. */
  readonly field: string;
  readonly sizes: Sizes;
  /** Lists that may go with the item or the tool call that holds them, and must be whole if it stays. */
  readonly inFaultyItems?: Sizes;
}

/** One finished attempt. Plain JSON of bounded size, since graphs store it. */
export interface AttemptRecord {
  readonly number: number;
  /** Absent when the reply was accepted. */
  readonly failure?: Failure;
  readonly issues: readonly Issue[];
  readonly warnings?: readonly Issue[];
  readonly repairs: readonly Repair[];
  readonly reply: string;
  /** `reply` is not all that the model wrote. */
  readonly clipped?: boolean;
  /** `redact` changed the reply, so the issues hold nothing of it. */
  readonly redacted?: boolean;
  /** What `redact` put into the reply or its issues. No later value of the visit may hold these. */
  readonly placeholders?: readonly string[];
  readonly finish?: Finish;
  readonly form?: ReplyForm;
  /** A retry is asked for a patch to this value. */
  readonly patchable?: boolean;
  /** How many items of its longest list had arrived when the reply was cut off. */
  readonly arrived?: number;
  /** What the next attempt must bring back, from this attempt and those before it. */
  readonly lists?: readonly ListSizes[];
  /** The later node that objected to this reply after it had been accepted. */
  readonly sentBackBy?: string;
  /** A person wrote it, not the model. */
  readonly byReviewer?: boolean;
  readonly ms: number;
  readonly tokens?: number;
}

/** A finished attempt with nothing clipped, folded or redacted. */
export interface AttemptReport {
  readonly number: number;
  readonly reply: string;
  readonly finish?: Finish | undefined;
  readonly form?: ReplyForm | undefined;
  /** A retry is asked for a patch to `partial`. */
  readonly patchable?: boolean;
  /** Absent when the reply was accepted. */
  readonly failure?: Failure | undefined;
  readonly issues: readonly Issue[];
  readonly warnings: readonly Issue[];
  readonly repairs: readonly Repair[];
  /** Whatever could be read of a rejected reply. Unchecked. */
  readonly partial?: unknown;
  /** How many items a retry must bring back. */
  readonly lists?: readonly ListSizes[] | undefined;
  readonly ms: number;
  readonly tokens?: number | undefined;
}

/** Otherwise the reply holds only changes to an earlier value, and its issues are about the value that they gave. */
export function isWholeReply({ form }: Pick<AttemptReport, "form">): boolean {
  return form !== "patch";
}

/** All that one attempt hands to the next. */
export interface Progress {
  readonly attempts: readonly AttemptRecord[];
  /** The last reply's value, whole, when it could be read. */
  readonly draft?: string | undefined;
  /** A reviewer's words, which every attempt of the visit is told. */
  readonly notes?: readonly string[] | undefined;
}
