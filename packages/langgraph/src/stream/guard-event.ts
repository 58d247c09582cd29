import type { Failure, Issue, Status } from "#core";

interface About {
  /** Also on this attempt's tokens in the `messages` mode, as the metadata `guard_attempt_id`. */
  readonly attemptId: string;
  readonly node: string;
  /** The item's key, in a fan-out. */
  readonly item?: string;
  /** The attempt, counted from 1. */
  readonly number: number;
  /** Under `agree`: the sample that the attempt is for. */
  readonly sample?: number;
  /** Under `list`: the piece that the attempt is for, or 0 for the other fields. */
  readonly part?: number;
}

export type GuardEventBody =
  | { readonly type: "guard:start" }
  /** The value so far. Unchecked. */
  | { readonly type: "guard:partial"; readonly value: unknown }
  /** A piece of a long list has arrived. A later piece that begins at the same place replaces it. */
  | {
      readonly type: "guard:part";
      /** Its items. The rules have yet to see them. */
      readonly items: readonly unknown[];
      /** Where it begins in the source, in characters or units. */
      readonly from: number;
      /** Where the next piece begins. */
      readonly to: number;
      /** The length of the whole source. */
      readonly of: number;
    }
  | { readonly type: "guard:accepted"; readonly value: unknown }
  | {
      readonly type: "guard:rejected";
      /** Absent when there was no reply: time ran out, or the function threw. */
      readonly failure?: Failure;
      readonly issues: readonly Issue[];
      /** `"retry"` or how the visit ends. `"error"`: the function threw or was stopped. `"unused"`: another sample was handed on. */
      readonly status: Exclude<Status, "ok"> | "retry" | "unused";
    };

/** What a guarded node writes to the `custom` stream. */
export type GuardEvent = About & GuardEventBody;

/** Tells a guarded node's events from whatever else is in the `custom` stream. */
export function isGuardEvent(chunk: unknown): chunk is GuardEvent {
  const { type, attemptId } = Object(chunk) as Partial<GuardEvent>;
  return typeof attemptId === "string" && typeof type === "string" && type.startsWith("guard:");
}
