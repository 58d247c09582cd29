import type { Finish } from "./reader-settings.js";
import type { Failure, Issue, Repair } from "./verdict.js";

/** How a visit ended. */
export type Status =
  | "ok"
  | "exhausted"
  | "timeout"
  | "refused"
  | "clarify"
  | "denied"
  | "invalid-input"
  | "error"
  | "disputed"
  | "incomplete";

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

/** Which of a visit's several lines of attempts this one belongs to. Each counts its attempts from 1. */
export interface SubVisitLabel {
  /** Under `agree`: the sample, counted from 1. */
  readonly sample?: number;
  /** Under `list`: the piece of the source, counted from 1. It is 0 for the call that asks for the other fields. */
  readonly part?: number;
  /** No call was made. The piece's earlier reply was rejected once the list had been joined. */
  readonly recheck?: boolean;
}

/** One finished attempt. Plain JSON of bounded size, since graphs store it. */
export interface AttemptRecord extends SubVisitLabel {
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
export interface AttemptReport extends SubVisitLabel {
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
  /** The time spent so far, where attempts have run at once and their sum would be too much. */
  readonly ms?: number | undefined;
  readonly list?: ListProgress | undefined;
}

/** A long list that is being read in pieces. A stored format: whatever came from a model is a string in it. */
export interface ListProgress {
  /** Tells whether the source is still the one that was divided. */
  readonly source: string;
  /** The size of a piece that has fitted. */
  readonly size?: number;
  /** In the order of the source. */
  readonly pieces: readonly Piece[];
  /** The value's other fields, if it has any. They are read from the whole source. */
  readonly fields?: Piece;
}

/** A stretch of the source, and how far its reading has come. */
export interface Piece {
  /** Where it begins, in characters or units. */
  readonly from: number;
  /** Where the next one begins. */
  readonly to: number;
  /** Given when it is first asked for. */
  readonly part?: number;
  /** The attempts of the visit from this index on may be its own. */
  readonly since?: number;
  /** The value that its next attempt is to correct. */
  readonly draft?: string;
  /** Its items, or the other fields, as JSON. Present once nothing more is asked of it. */
  readonly value?: string;
  /** The issues of the items that it is left with, when its attempts have run out. */
  readonly aside?: readonly Issue[];
}
