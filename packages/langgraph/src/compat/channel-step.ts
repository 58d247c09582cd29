interface Channel {
  update(writes: unknown[]): boolean;
}

const steps = new WeakMap<Channel, object>();

/**
 * A token for the writes of one step to one channel, given the `this` of its reducer. LangGraph folds them all in
 * a single, synchronous `update`, so no checkpoint, stream or router sees the values in between. A router's
 * fresh read has a channel of its own. Nothing comes back when the reducer was not called by a channel.
 */
export function stepOf(reducerThis: unknown): object | undefined {
  if (!isChannel(reducerThis)) return undefined;
  if (!steps.has(reducerThis)) {
    // `StateSchema` and zod build their channels themselves, so a subclass cannot do this.
    const update = reducerThis.update.bind(reducerThis);
    reducerThis.update = (writes) => {
      steps.set(reducerThis, {});
      return update(writes);
    };
    steps.set(reducerThis, {});
  }
  return steps.get(reducerThis);
}

function isChannel(value: unknown): value is Channel {
  return (value as { lc_graph_name?: unknown } | undefined)?.lc_graph_name === "BinaryOperatorAggregate";
}
