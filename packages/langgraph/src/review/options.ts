import type { MaybePromise } from "#engine";

/** Which guarded node a `reviewNode` asks a person about, and what it does with an answer. */
export interface ReviewNodeOptions<State> {
  /** The name of the guarded node under review. */
  readonly after: string;
  /** For a fan-out, whose failed items are reviewed one by one: gives again what `Send` gave the item with this key. */
  readonly inputOf?: (key: string, state: State) => MaybePromise<unknown>;
  /** Puts an answer in state, where rules can see it. In a fan-out, `item` is the key that it is about. */
  readonly onAnswer?: (answer: string, state: State, item: string | undefined) => MaybePromise<object>;
}
