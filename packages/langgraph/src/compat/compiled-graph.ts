import { Annotation, type LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Builder } from "./builder.js";

type SendWrites = (writes: readonly (readonly [channel: string, value: unknown])[]) => void;

interface CompiledGraph {
  readonly channels: Record<string, unknown>;
  readonly nodes: Record<string, { readonly writers: readonly NodeWriter[] }>;
}

/** One of the steps that follow a node within its task: its update, its `Command`, an edge or a router. */
interface NodeWriter {
  invoke(input: unknown, config: LangGraphRunnableConfig): Promise<unknown>;
}

const TRIGGER = "branch:to:";

function afterCompile(builder: Builder, amend: (graph: CompiledGraph) => void): void {
  const compile = builder.compile.bind(builder);
  builder.compile = (options) => {
    const graph = compile(options) as CompiledGraph;
    amend(graph);
    return graph;
  };
}

/** Adds channels that are checkpointed, but are no part of the state. The last write stands. */
export function addHiddenChannels(builder: Builder, names: () => readonly string[]): void {
  afterCompile(builder, ({ channels }) => {
    for (const name of names()) channels[name] = Annotation({ reducer: (_: unknown, last: unknown) => last });
  });
}

/** Shows `check` the nodes that a task's routers and `Command` have named so far, before the edges to them fire. */
export function checkNamedNodes(
  builder: Builder,
  check: (from: string, named: readonly string[]) => void,
): void {
  const namedByTask = new WeakMap<SendWrites, string[]>();
  afterCompile(builder, ({ nodes }) => {
    for (const [from, { writers }] of Object.entries(nodes)) {
      for (const writer of writers) {
        const invoke = writer.invoke.bind(writer);
        writer.invoke = (input, config) => {
          const send: SendWrites = config.configurable?.__pregel_send;
          // A `retryPolicy` runs the same task again.
          const named = (writer !== writers[0] && namedByTask.get(send)) || [];
          namedByTask.set(send, named);
          const checked: SendWrites = (writes) => {
            const triggers = writes.filter(([channel]) => channel.startsWith(TRIGGER));
            named.push(...triggers.map(([channel]) => channel.slice(TRIGGER.length)));
            if (triggers.length > 0) check(from, named);
            send(writes);
          };
          return invoke(input, {
            ...config,
            configurable: { ...config.configurable, __pregel_send: checked },
          });
        };
      }
    }
  });
}
