import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { type ActionFailure, clip } from "#engine";
import type { Channels } from "../langgraph-internals.js";
import type { Guards, Version } from "../state/visit.js";
import type { ActionNodeOptions, Effect } from "./options.js";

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

export interface Done {
  readonly status: "applied" | "duplicate";
  readonly update: unknown;
  readonly issues?: readonly Issue[];
}

export interface Stopped {
  readonly status: ActionFailure | "denied";
  readonly reason: string;
  /** Whether the ledger shows an earlier run of the effect. */
  readonly hasBegunBefore?: boolean;
}

export type Outcome = Done | Stopped;

export function quoteKey(key: string): string {
  return JSON.stringify(clip(key, 200));
}
