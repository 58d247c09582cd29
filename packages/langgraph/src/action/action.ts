import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { type ActionFailure, clip, type MaybePromise } from "#engine";
import type { Channels } from "../compat/task.js";
import type { Guards, Version } from "../state/visit.js";
import type { Ledger } from "./ledger.js";

/** LangGraph's usual second argument, with what has been checked. */
export interface ActionRuntime<T, Seen extends Version | undefined = Version | undefined>
  extends LangGraphRunnableConfig {
  /** The accepted value. */
  readonly value: T;
  /** What it was proposed against. Make the write conditional on it. */
  readonly version: Seen;
  readonly idempotencyKey: string;
  /** Aborts with the graph, or if the ledger loses its hold on the key. */
  readonly signal: AbortSignal;
}

type Reconciled =
  { readonly applied: true; readonly update?: object } | { readonly applied: false } | undefined;

export interface ActionNodeOptions<State, T, Seen extends Version | undefined = Version | undefined> {
  /** The guarded node that proposed the value. */
  readonly after: string;
  /** Picks that value out of the state. */
  readonly value: (state: State) => T;
  /** Names the effect. Make it from your own records, never from what the model wrote. */
  readonly idempotencyKey: (state: State, runtime: LangGraphRunnableConfig) => string;
  /** The record of which keys have run. */
  readonly ledger: Ledger;
  /** What the ledger calls this action. By default the node's name, after those of its subgraphs: `billing/pay`. */
  readonly name?: string;
  /** Whether the actor may do this now. Only `true` allows it. */
  readonly authorize?: (state: State, runtime: LangGraphRunnableConfig) => MaybePromise<boolean>;
  /** The record's version now, to compare with the `version` of the guarded node. */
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
