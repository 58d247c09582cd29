import type { CompiledContract } from "../contract/contract.js";
import type { Redact } from "../feedback/condense-issues.js";
import type { KeyNames } from "../feedback/redaction.js";
import type { AttemptReport } from "../types/attempt-record.js";
import type { Decision } from "./decide.js";
import type { ListPlan } from "./several/options.js";

/** One finished attempt, as `onAttempt` sees it, for logs and metrics. Nothing is clipped or redacted. */
export interface AttemptEvent<T = unknown> extends AttemptReport {
  /** The name of the guarded node or function that made the attempt. */
  readonly node: string;
  /** The item's key, in a fan-out. */
  readonly item?: string | undefined;
  /** An id that groups the attempts of one call, or of one visit to a node. */
  readonly visit: string;
  /** The name of the output's contract. */
  readonly contract: string | undefined;
  /** The accepted value. Absent when the reply was rejected. */
  readonly value?: T;
  /** What follows this attempt: `"retry"`, or how the visit ends. */
  readonly status: Decision;
  /** What the next attempt is told, less any value that it quotes; empty when none follows. */
  readonly feedback: string;
}

const ORIGIN = Symbol.for("guarded-node.origin");

/** What a recording needs of the node. It rides on the event unseen, so that the event stays plain data. */
export interface Origin {
  readonly context: () => unknown;
  readonly redact?: Redact | undefined;
}

interface ContractOrigin extends Origin {
  readonly format: "json" | "text";
  readonly schema: KeyNames;
  /** The keys that lead to a long list. */
  readonly listAt?: readonly string[] | undefined;
  /** The attempt's place in the history of a visit that is made of several. */
  readonly index?: number;
}

export function withOrigin<T>(
  event: AttemptEvent<T>,
  {
    context,
    redact,
    output,
    list,
  }: Origin & { readonly output: CompiledContract<T>; readonly list?: Pick<ListPlan, "at"> | undefined },
): AttemptEvent<T> {
  return Object.assign(event, {
    [ORIGIN]: { context, redact, format: output.format, schema: output.target, listAt: list?.at },
  });
}

export function atIndex(event: AttemptEvent, index: number): AttemptEvent {
  return Object.assign({ ...event }, { [ORIGIN]: { ...originOf(event), index } });
}

export function originOf(event: AttemptEvent): ContractOrigin | undefined {
  return (event as { [ORIGIN]?: ContractOrigin })[ORIGIN];
}
