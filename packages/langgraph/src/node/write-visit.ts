import { Command, isGraphBubbleUp, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { hasErrorHandler } from "../compat/error-handler.js";
import { type Channels, channelsOf, writeToChannels } from "../compat/task.js";
import { mergeGuards } from "../state/merge-guards.js";
import type { Guards, Visit } from "../state/visit.js";
import { readGuards } from "./execution.js";
import { fromWrites, toWrites } from "./writes.js";

/** Where a running node writes its visit. */
export interface RunningNode {
  readonly node: string;
  readonly slot: string;
  readonly channels: Channels | undefined;
  /** Truthy when edges of ours route it. */
  readonly routed: unknown;
}

/** For a node that has one visit and no items. `name` stands in when it is called outside a graph. */
export function runningNode(
  config: LangGraphRunnableConfig,
  state: unknown,
  name: string,
  routed: boolean,
): RunningNode & { readonly guards: Guards | undefined } {
  const node = (config.metadata?.langgraph_node as string | undefined) ?? name;
  const channels = channelsOf(config);
  return { node, slot: node, channels, routed, guards: readGuards(channels, node, state) };
}

/** Adds the visit to an update, or to a Command's, having checked that the state can take it. */
export function withVisit(running: RunningNode, result: unknown, visit: Visit, others?: Guards): unknown {
  const { node, routed } = running;
  const { writes, command } = toWrites(node, result);
  if (command && routed)
    throw new TypeError(`"${node}" gave a Command, but its edges do the routing. Return an update.`);
  const given: Guards = Object.assign({}, ...writes.map(([key, value]) => (key === "guards" ? value : {})));
  const rest = writes.filter(([key]) => key !== "guards");
  const visits = asWritten(running, visit, others);
  // The parent's keys are not ours to check.
  const isHandoff = command?.graph === Command.PARENT;
  if (!isHandoff)
    expectStateKeys(
      running,
      rest.map(([key]) => key),
    );
  const guards = isHandoff ? handedOff(running, given, visits) : { ...given, ...visits };
  return fromWrites({ writes: [...rest, ["guards", guards]], command });
}

/** `via` tells the merge that this step made the visit. An item that comes from a review begins no fan-out. */
function asWritten({ slot, channels }: RunningNode, own: Visit, others: Guards = {}): Guards {
  const via = channels?.tasks.length ? { via: channels.tasks } : {};
  const written = (visit: Visit): Visit =>
    Object.assign({}, visit, via, visit.reviewedBy && { amends: true });
  const amended = Object.entries(others).map(([name, { via: _via, ...visit }]) => [name, written(visit)]);
  return Object.fromEntries([...amended, [slot, written(own)]]);
}

/** After a handoff LangGraph drops the subgraph's state, so all its visits go along. A parent without `guards` ignores them. */
function handedOff({ channels }: RunningNode, given: Guards, visits: Guards): Guards {
  const held = channels?.has("guards") ? (channels.read("guards") as Guards) : {};
  return mergeGuards({ ...given, ...held }, visits);
}

/** LangGraph drops a write to an unknown key without a word. */
export function expectStateKeys({ node, channels }: RunningNode, keys: readonly string[]): void {
  const missing = keys.find((key) => channels && !channels.has(key));
  if (missing === undefined) return;
  throw new Error(
    `"${node}" writes to "${missing}", which the graph's state lacks. ` +
      "Check its spelling, or add it to the state.",
  );
}

/**
 * Under an `errorHandler` the graph goes on after a throw, and `guards` would still show an earlier status.
 * Without one nothing may be written: a resume would take the task for done.
 */
export function recordThrow(
  running: RunningNode,
  config: LangGraphRunnableConfig,
  visit: Visit,
  error: unknown,
): void {
  if (isGraphBubbleUp(error) || config.signal?.aborted || !hasErrorHandler(config, running.node)) return;
  writeThrown(running, config, visit);
}

export function writeThrown(running: RunningNode, config: LangGraphRunnableConfig, visit: Visit): void {
  const hasFailed = visit.status !== "ok" && visit.status !== "retry";
  writeToChannels(
    config,
    withVisit(running, undefined, hasFailed ? visit : asThrown(visit)) as Record<string, unknown>,
  );
}

/** The error's own words stay out of state: they are the application's, and may hold anything. */
function asThrown({ digest: _digest, draft: _draft, reopenedBy: _by, ...visit }: Visit): Visit {
  const message = "the node threw an error, which went to its errorHandler";
  return { ...visit, status: "error", issues: [{ code: "error", path: [], message }] };
}
