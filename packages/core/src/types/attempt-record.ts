import type { Finish } from "./reader-settings.js";
import type { Failure, Issue, Repair } from "./verdict.js";

/**
 * How a visit ended. A visit is all the attempts made for one value.
 *
 * - `ok`: the whole value was accepted.
 * - `exhausted`: attempts or tokens are spent, or the failure is outside `retryOn`.
 * - `timeout`: `timeBudgetMs` ran out.
 * - `refused`: the provider reported a refusal or a filter.
 * - `clarify`, `denied`: a rule returned `clarify()` or `deny()`.
 * - `invalid-input`: the input failed its contract, so the model was not called.
 * - `error`: the function threw, under `catchErrors` or an `errorHandler`.
 * - `disputed`: the samples differ, under `agree`.
 * - `incomplete`: some items were taken out, under `list.setAside`.
 */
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
  /** Pairs of a number of items and how many lists must have that many, longest first. */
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

/**
 * One finished attempt: the model's reply and what was found in it. Plain JSON of bounded size, since graphs
 * store it.
 */
export interface AttemptRecord extends SubVisitLabel {
  /** Which attempt it was, counted from 1. Each sample or piece has its own count. */
  readonly number: number;
  /** The kind of fault that rejected the reply. Absent when it was accepted. */
  readonly failure?: Failure;
  /** What was wrong with the reply, as a shortened list. Empty when it was accepted. */
  readonly issues: readonly Issue[];
  /** Issues that did not reject the reply. Absent when there were none. */
  readonly warnings?: readonly Issue[];
  /** The changes made to read the reply. The first 20 are listed, and the rest counted by code. */
  readonly repairs: readonly Repair[];
  /** What the model wrote, before any repair. History keeps the first 2,000 characters: see `clipped`. */
  readonly reply: string;
  /** Set when `reply` is not all that the model wrote, because it was cut short or redacted. */
  readonly clipped?: boolean;
  /** `redact` changed the reply, so the issues hold nothing of it. */
  readonly redacted?: boolean;
  /** What `redact` put into the reply or its issues. No later value of the visit may hold these. */
  readonly placeholders?: readonly string[];
  /** How the provider said that the reply ended, if it did. */
  readonly finish?: Finish;
  /**
   * What `reply` is, when it is not the value as JSON in a message: a tool call's arguments, a patch, a
   * `"value"` that your function made, or the `"prose"` that it made one of.
   */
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
  /** How long the call and its checks took, in milliseconds. */
  readonly ms: number;
  /** What the call cost, prompt included. Absent when the provider did not say. */
  readonly tokens?: number;
}

/** A finished attempt with nothing clipped, folded or redacted. */
export interface AttemptReport extends SubVisitLabel {
  /** Which attempt it was, counted from 1. Each sample or piece has its own count. */
  readonly number: number;
  /** All that the model wrote, before any repair. */
  readonly reply: string;
  /** How the provider said that the reply ended, if it did. */
  readonly finish?: Finish | undefined;
  /**
   * What `reply` is, when it is not the value as JSON in a message: a tool call's arguments, a patch, a
   * `"value"` that your function made, or the `"prose"` that it made one of.
   */
  readonly form?: ReplyForm | undefined;
  /** A retry is asked for a patch to `partial`. */
  readonly patchable?: boolean;
  /** The kind of fault that rejected the reply. Absent when it was accepted. */
  readonly failure?: Failure | undefined;
  /** What was wrong with the reply. Empty when it was accepted. */
  readonly issues: readonly Issue[];
  /** Issues that did not reject the reply. */
  readonly warnings: readonly Issue[];
  /** The changes made to read the reply, such as dropping a trailing comma. */
  readonly repairs: readonly Repair[];
  /** Whatever could be read of a rejected reply. Unchecked. */
  readonly partial?: unknown;
  /** How many items a retry must bring back. */
  readonly lists?: readonly ListSizes[] | undefined;
  /** How long the call and its checks took, in milliseconds. */
  readonly ms: number;
  /** What the call cost, prompt included. Absent when the provider did not say. */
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
  /** The stretches into which the source is divided, in its order. */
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
  /** Its number, given when it is first asked for. */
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
