import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { type ActionFailure, clip, type MaybePromise } from "#engine";
import type { Channels } from "../compat/task.js";
import type { Guards, Version } from "../state/visit.js";
import type { Ledger } from "./ledger.js";

/** The second argument of an action's effect: LangGraph's usual one, with the value to act on. */
export interface ActionRuntime<T, Seen extends Version | undefined = Version | undefined>
  extends LangGraphRunnableConfig {
  /** The accepted value. */
  readonly value: T;
  /** The record's version when the value was proposed. Make your write conditional on it. */
  readonly version: Seen;
  /** The key under which the effect runs. Pass it on to a service that takes one, such as a payment API. */
  readonly idempotencyKey: string;
  /** Aborts with the graph, or if the ledger loses its hold on the key. */
  readonly signal: AbortSignal;
}

type Reconciled =
  | {
      /** The effect took place, so it is not run again. */
      readonly applied: true;
      /** The state update that the effect would have returned. */
      readonly update?: object;
    }
  | {
      /** The effect did not take place and no longer can, so it may be run again. */
      readonly applied: false;
    }
  | undefined;

/** Which value an `actionNode` acts on, and what must hold before its effect runs. */
export interface ActionNodeOptions<State, T, Seen extends Version | undefined = Version | undefined> {
  /** The name of the guarded node that proposed the value. */
  readonly after: string;
  /** Picks that node's accepted value out of the state, whole and unchanged. */
  readonly value: (state: State) => T;
  /**
   * Names the effect, which runs at most once for each key. Make it from your own records, never from what
   * the model wrote.
   */
  readonly idempotencyKey: (state: State, runtime: LangGraphRunnableConfig) => string;
  /**
   * Where the keys that have run are kept: `memoryLedger()`, or `postgresLedger(pool)` for many processes.
   */
  readonly ledger: Ledger;
  /** What the ledger calls this action. By default the node's name, after those of its subgraphs: `billing/pay`. */
  readonly name?: string;
  /**
   * Says whether the caller may do this now. Anything but `true` stops the action as `denied`. By default it
   * is allowed.
   */
  readonly authorize?: (state: State, runtime: LangGraphRunnableConfig) => MaybePromise<boolean>;
  /**
   * Gives the record's version now. If it differs from the guarded node's `version`, the action stops as
   * `stale`.
   */
  readonly currentVersion?: (state: State, runtime: LangGraphRunnableConfig) => MaybePromise<Seen>;
  /** Asks the outside world how a run that never finished has ended. `undefined`: it cannot tell. */
  readonly reconcile?: (key: string, state: State) => MaybePromise<Reconciled>;
}

export type Effect<State, T, Seen extends Version | undefined, Update = unknown> = (
  state: State,
  runtime: ActionRuntime<T, Seen>,
) => MaybePromise<Update>;

/** One run of an action node. */
export interface Action<State> {
  readonly node: string;
  /** What the ledger calls it. */
  readonly name: string;
  /** Every name that this very node has run under, since its graph may be run alone or inside another. */
  readonly ownNames: ReadonlySet<string>;
  readonly state: State;
  readonly config: LangGraphRunnableConfig;
  readonly channels: Channels | undefined;
  readonly guards: Guards | undefined;
  readonly effect: Effect<State, unknown, Version | undefined>;
  readonly options: ActionNodeOptions<State, unknown>;
}

export interface ActionDone {
  readonly status: "applied" | "duplicate";
  readonly update: unknown;
  readonly issues?: readonly Issue[];
}

export interface ActionStopped {
  readonly status: ActionFailure | "denied";
  readonly reason: string;
  /** Whether the ledger shows an earlier run of the effect. */
  readonly hasBegunBefore?: boolean;
}

export type ActionResult = ActionDone | ActionStopped;

export function quoteKey(key: string): string {
  return JSON.stringify(clip(key, 200));
}
