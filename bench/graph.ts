// A guarded node that passes at once, against a plain node with a router that parse and validate the same reply.
import { setMaxListeners } from "node:events";
import { Annotation, END, MemorySaver, Send, START, StateGraph } from "@langchain/langgraph";
import { addRetryEdges, GuardsAnnotation, guardedNode } from "../packages/langgraph/dist/index.js";
import { z } from "zod";
import { meanTimes, type Task } from "./measure.js";

const Order = z.object({ rows: z.array(z.object({ sku: z.string(), qty: z.number(), note: z.string() })) });
type Order = z.infer<typeof Order>;
const REPLY = JSON.stringify({
  rows: Array.from({ length: 20 }, (_, qty) => ({ sku: `S-${qty}`, qty, note: "Leave by the side door." })),
});

const fields = {
  size: Annotation<number>,
  order: Annotation<Order>,
  orders: Annotation<Order[]>({ reducer: (all, more) => all.concat(more), default: () => [] }),
};
const Plain = Annotation.Root({ ...fields, error: Annotation<string> });
const Guarded = Annotation.Root({ ...fields, ...GuardsAnnotation.spec });

interface Graph {
  invoke(input: { size: number }, config: object): Promise<unknown>;
}

interface Builder {
  compile(options: { checkpointer?: MemorySaver }): Graph;
}

function plainNode(): { order?: Order; error?: string } {
  const result = Order.safeParse(JSON.parse(REPLY));
  return result.success ? { order: result.data } : { error: result.error.message };
}

function oneNode(): Builder[] {
  const plain = new StateGraph(Plain)
    .addNode("writer", plainNode)
    .addEdge(START, "writer")
    .addConditionalEdges("writer", ({ error }) => (error ? "writer" : END), ["writer", END]);
  const node = guardedNode((_: typeof Guarded.State) => REPLY, { output: Order, into: "order" });
  const guarded = new StateGraph(Guarded).addNode("writer", node).addEdge(START, "writer");
  return [plain, addRetryEdges(guarded, "writer", { ok: END, failed: END })];
}

function fanOut(): Builder[] {
  const send = ({ size }: { size: number }): Send[] =>
    Array.from({ length: size }, (_, id) => new Send("item", { id }));
  const node = guardedNode((_: { id: number }) => REPLY, {
    output: Order,
    into: (order) => ({ orders: [order] }),
    key: ({ id }) => String(id),
  });
  return [
    new StateGraph(Plain)
      .addNode("item", () => ({ orders: [Order.parse(JSON.parse(REPLY))] }))
      .addConditionalEdges(START, send),
    new StateGraph(Guarded).addNode("item", node).addConditionalEdges(START, send),
  ];
}

function invoking(builder: Builder, size: number, checkpointed: boolean): Task {
  const checkpointer = checkpointed ? new MemorySaver() : undefined;
  const graph = builder.compile({ checkpointer });
  return async () => {
    await graph.invoke({ size }, { configurable: { thread_id: "bench" } });
    await checkpointer?.deleteThread("bench");
  };
}

export async function run(): Promise<void> {
  // LangChain adds an abort listener for each task of a fan-out.
  setMaxListeners(0);
  const cases = [
    ["one node", oneNode(), 1, false],
    ["one node, checkpointed", oneNode(), 1, true],
    ["100 Send items", fanOut(), 100, false],
    ["1,000 Send items", fanOut(), 1000, false],
  ] as const;
  const rows: Record<string, object> = {};
  for (const [name, builders, size, checkpointed] of cases) {
    const tasks = builders.map((builder) => invoking(builder, size, checkpointed));
    const [plainAtFirst = NaN, guardedAtFirst = NaN] = await meanTimes(tasks, 4000 / size);
    const [plain = NaN, guarded = NaN] = await meanTimes(tasks, Math.max(20, 6000 / size));
    rows[name] = {
      "plain, ms": +plain.toFixed(2),
      "guarded, ms": +guarded.toFixed(2),
      ratio: +(guarded / plain).toFixed(2),
      "ratio while warming up": +(guardedAtFirst / plainAtFirst).toFixed(2),
    };
  }
  console.table(rows);
}
