import type { Failure, Issue, Status } from "#core";

interface About {
  /**
   * Groups the events of one attempt. Its tokens in the `messages` mode carry it too, as the metadata
   * `guard_attempt_id`.
   */
  readonly attemptId: string;
  /** The name of the node that makes the attempt. */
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
  | {
      /** `"guard:start"`: an attempt begins. */
      readonly type: "guard:start";
    }
  | {
      /** `"guard:partial"`: more of the value has streamed in. */
      readonly type: "guard:partial";
      /** The value so far, which replaces the last. Unchecked. */
      readonly value: unknown;
    }
  | {
      /** `"guard:part"`: a piece of a long list has arrived. A later one with the same `from` replaces it. */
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
  | {
      /** `"guard:accepted"`: the reply has passed every check. */
      readonly type: "guard:accepted";
      /** The accepted value. Absent for a guarded model's tool calls. */
      readonly value: unknown;
    }
  | {
      /** `"guard:rejected"`: the attempt's value is not used, so take back what was shown of it. */
      readonly type: "guard:rejected";
      /** The kind of fault. Absent when no reply was at fault, as when time ran out or the function threw. */
      readonly failure?: Failure;
      /** What was wrong with the reply, or why the attempt was stopped. */
      readonly issues: readonly Issue[];
      /** `"retry"` or how the visit ends. `"error"`: the function threw or was stopped. `"unused"`: another sample was handed on. */
      readonly status: Exclude<Status, "ok"> | "retry" | "unused";
    };

/**
 * What a guard writes to the `custom` stream, so that a page can show a value as it fills, and take it back.
 */
export type GuardEvent = About & GuardEventBody;

/**
 * Tells a guard's events from whatever else is in the `custom` stream.
 *
 * @example
 * for await (const event of await graph.stream(input, { streamMode: "custom" })) {
 *   if (isGuardEvent(event) && event.type === "guard:partial") console.log(event.value);
 * }
 */
export function isGuardEvent(chunk: unknown): chunk is GuardEvent {
  const { type, attemptId } = Object(chunk) as Partial<GuardEvent>;
  return typeof attemptId === "string" && typeof type === "string" && type.startsWith("guard:");
}
