import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { checkpointIdOf } from "../compat/execution-info.js";
import { type Channels, channelsOf, isTaskInput, sendIndexOf } from "../compat/task.js";
import { missingChannel } from "../state/guards-channel.js";
import { anyItemOf, type Guards, revAfter, slotOf, type Visit, visitAt } from "../state/visit.js";
import type { AttemptSource } from "../stream/attempt-stream.js";
import type { Definition } from "./definition.js";
import type { Writer } from "./written-value.js";

/** How a guarded function has been put into a graph, where that is more than `addNode`. */
export interface Wiring {
  /** The name that its visits are kept under. */
  readonly name?: string;
  /** Along retry edges: whether this is the entry or the retry node. */
  readonly routed?: "entry" | "retry";
  /** Along retry edges: the node as critics and reviews see it. */
  readonly writer?: Writer;
  /** Called by a node, which uses its result. The graph's state and task are then not its own. */
  readonly isHelper?: boolean;
}

/** One run of a node by LangGraph: the whole visit, or along retry edges one attempt of it. */
export interface Execution extends AttemptSource {
  readonly definition: Definition;
  readonly state: unknown;
  readonly config: LangGraphRunnableConfig;
  readonly channels: Channels | undefined;
  readonly routed: Wiring["routed"];
  readonly writer: Writer | undefined;
  readonly isHelper: boolean;
  readonly node: string;
  readonly item: string | undefined;
  readonly slot: string;
  readonly id: string;
  readonly rev: string;
  /** The visit that a retry node continues. */
  readonly open: Visit | undefined;
}

export function startExecution(
  definition: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
  { name, routed, writer, isHelper = false }: Wiring,
): Execution {
  const { fn, options, plan } = definition;
  // A helper with no name, which is handed its caller's input, stands for that caller.
  const isNamedByGraph = !isHelper || (options.name === undefined && isTaskInput(config, state));
  const inGraph = isNamedByGraph ? (config.metadata?.langgraph_node as string | undefined) : undefined;
  const node = name ?? inGraph ?? options.name ?? plan.output.name ?? (fn.name || "node");
  const channels = isHelper ? undefined : channelsOf(config);
  const guards = readGuards(channels, node, state);
  // An agent reaches its model by Send after a jump, and has no items.
  const item =
    (name !== undefined && !routed) || (isHelper && !options.key)
      ? undefined
      : itemOf(definition, state, config, node);
  const previous = item === undefined ? visitAt(guards, node) : anyItemOf(guards, node);
  const open = routed === "retry" ? visitAt(guards, slotOf(node, item)) : undefined;
  return {
    definition,
    state,
    config,
    channels,
    routed,
    writer,
    isHelper,
    node,
    item,
    slot: slotOf(node, item),
    id: open?.id ?? crypto.randomUUID(),
    rev: revAfter(previous, checkpointIdOf(config)),
    open,
  };
}

export function readGuards(channels: Channels | undefined, node: string, state: unknown): Guards | undefined {
  if (!channels) return (state as { guards?: Guards } | null | undefined)?.guards;
  // A channel with our reducer is never empty: it begins as {}.
  const guards = channels.has("guards") ? channels.read("guards") : undefined;
  if (!guards) throw missingChannel(node);
  return guards as Guards;
}

function itemOf(
  { options }: Definition,
  input: unknown,
  config: LangGraphRunnableConfig,
  node: string,
): string | undefined {
  if (options.key) {
    const item: unknown = options.key(input);
    if (typeof item === "string" || typeof item === "number") return String(item);
    throw new TypeError(
      `The key of "${node}" must return a string that names the item, not ${String(item)}.`,
    );
  }
  if (sendIndexOf(config) === undefined) return undefined;
  throw new Error(
    `"${node}" was reached by Send. Give it key: (input) => string, so that each item has its own history.`,
  );
}
