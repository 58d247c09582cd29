// How a running node reaches its thread's checkpoints, which LangGraph does not document.
import type { BaseCheckpointSaver, CheckpointTuple, LangGraphRunnableConfig } from "@langchain/langgraph";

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

/** Nothing without a checkpointer. */
export function checkpointsOf(config: LangGraphRunnableConfig): Checkpoints | undefined {
  const { thread_id, checkpoint_map, __pregel_checkpointer, __pregel_durability } = config.configurable ?? {};
  const saver: BaseCheckpointSaver | undefined = __pregel_checkpointer;
  if (!saver) return undefined;
  const { durability = __pregel_durability, checkpointDuring } = config as {
    durability?: string;
    checkpointDuring?: boolean;
  };
  return {
    starts: Object.entries<string>(checkpoint_map ?? {})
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

/** Whether an edge or a `goto` has made the node due at this checkpoint. Nothing if none has up to then. */
export function isDueAt({ checkpoint }: CheckpointTuple, node: string): boolean | undefined {
  const trigger = `branch:to:${node}`;
  return trigger in checkpoint.channel_versions ? trigger in checkpoint.channel_values : undefined;
}
