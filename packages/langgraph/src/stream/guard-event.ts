import type { Failure, Issue, Status } from "#core";

interface About {
  /** Also on this attempt's tokens in the `messages` mode, as the metadata `guard_attempt_id`. */
  readonly attemptId: string;
  readonly node: string;
  /** The item's key, in a fan-out. */
  readonly item?: string;
  readonly number: number;
}

export type GuardEventBody =
  | { readonly type: "guard:start" }
  /** The value so far. Unchecked. */
  | { readonly type: "guard:partial"; readonly value: unknown }
  | { readonly type: "guard:accepted"; readonly value: unknown }
  | {
      readonly type: "guard:rejected";
      /** Absent when there was no reply: time ran out, or the function threw. */
      readonly failure?: Failure;
      readonly issues: readonly Issue[];
      /** `"retry"`, how the visit ends, or `"error"` when the function threw or was interrupted. */
      readonly status: Exclude<Status, "ok"> | "retry" | "error";
    };

/** What a guarded node writes to the `custom` stream. */
export type GuardEvent = About & GuardEventBody;

/** Tells a guarded node's events from whatever else is in the `custom` stream. */
export function isGuardEvent(chunk: unknown): chunk is GuardEvent {
  const { type, attemptId } = Object(chunk) as Partial<GuardEvent>;
  return typeof attemptId === "string" && typeof type === "string" && type.startsWith("guard:");
}
