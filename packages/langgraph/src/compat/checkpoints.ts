// How a running node reaches its thread's checkpoints, which LangGraph does not document.
import type { BaseCheckpointSaver, CheckpointTuple, LangGraphRunnableConfig } from "@langchain/langgraph";
import { isPlainObject } from "#engine";

/** The checkpoint that a graph's current step started from. */
export interface StepStart {
  readonly namespace: string;
  readonly id: string;
}

export interface Checkpoints {
  /** For the node's own graph, and then for each graph around it. */
  readonly starts: readonly StepStart[];
  /** Whether they are written only when the run ends. */
  readonly isSavedOnExit: boolean;
  /** Without an id, the namespace's latest. */
  load(namespace: string, id?: string): Promise<CheckpointTuple | undefined>;
}

export function checkpointerOf(config: LangGraphRunnableConfig): BaseCheckpointSaver | undefined {
  return config.configurable?.__pregel_checkpointer;
}

/** Nothing without a checkpointer. */
export function checkpointsOf(config: LangGraphRunnableConfig): Checkpoints | undefined {
  const { thread_id, checkpoint_map, __pregel_durability } = config.configurable ?? {};
  const saver = checkpointerOf(config);
  if (!saver) return undefined;
  const { durability = __pregel_durability, checkpointDuring } = config as {
    durability?: string;
    checkpointDuring?: boolean;
  };
  return {
    starts: Object.entries<string>(checkpoint_map ?? {})
      // A `task` is listed too, with the checkpoint of the graph that called it. It saves none of its own.
      .filter(([, id], index, all) => all.findIndex(([, other]) => other === id) === index)
      .map(([namespace, id]) => ({ namespace, id }))
      .reverse(),
    isSavedOnExit: durability === "exit" || checkpointDuring === false,
    async load(checkpoint_ns, checkpoint_id) {
      const found = await saver.getTuple({ configurable: { thread_id, checkpoint_ns, checkpoint_id } });
      // A checkpointer that keeps no history may give its latest for any id.
      return checkpoint_id === undefined || found?.checkpoint.id === checkpoint_id ? found : undefined;
    },
  };
}

/** The names of the nodes whose subgraphs the running node is in, outermost first. */
export function enclosingNodes(config: LangGraphRunnableConfig): string[] {
  const namespace: string = config.configurable?.checkpoint_ns ?? "";
  // Each part is "node:task", or a counter when one node calls several subgraphs.
  const parts = namespace.split("|").filter((part) => !/^\d*$/.test(part));
  return parts.slice(0, -1).map((part) => part.split(":")[0] as string);
}

/** The fields that `invoke`, `updateState` or a resume's `update` wrote on the way to a checkpoint. Nothing if none came. */
export function writtenFromOutside(
  { checkpoint, metadata }: CheckpointTuple,
  parent: CheckpointTuple | undefined,
): string[] | undefined {
  const { channel_versions: before = {}, versions_seen: seenBefore = {} } = parent?.checkpoint ?? {};
  const changedIn = (versions: typeof before): string[] =>
    Object.keys(versions).filter((name) => isField(name) && versions[name] !== before[name]);
  if (metadata?.source === "input" || metadata?.source === "update") {
    // An input waits in this channel for a step.
    const input = checkpoint.channel_values.__start__;
    return [...changedIn(checkpoint.channel_versions), ...(isPlainObject(input) ? Object.keys(input) : [])];
  }
  // A resume makes no checkpoint, but notes each channel's version once its update is in.
  const atResume = checkpoint.versions_seen.__interrupt__ ?? {};
  const updated = changedIn(atResume).filter((name) => atResume[name] !== seenBefore.__interrupt__?.[name]);
  return parent && updated.length > 0 ? updated : undefined;
}

const NO_TASK = "00000000-0000-0000-0000-000000000000";

/** The fields that a resume's `update` has written on top of a checkpoint. */
export function writtenOnResume({ pendingWrites = [] }: CheckpointTuple): string[] {
  return pendingWrites.filter(([task, name]) => task === NO_TASK && isField(name)).map(([, name]) => name);
}

function isField(channel: string): boolean {
  return !/^(__|branch:|join:)/.test(channel);
}
