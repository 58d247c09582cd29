import { HumanMessage } from "@langchain/core/messages";
import { MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";

export const Count = z.object({ n: z.number().int() });
export const GOOD = '{"n": 1}';
export const BAD = '{"n": "many"}';

export const State = new StateSchema({
  topic: z.string().default("tides"),
  count: Count.optional(),
  ended: z.string().optional(),
  guards: GuardsValue,
});

export const thread = (id = "t") => ({ configurable: { thread_id: id } });
export const failuresOf = (visit) => visit.attempts.map((attempt) => attempt.failure ?? "ok");

/** A guarded node over a scripted model, with the attempts that its function was given. */
export function writerOf(replies, options = {}) {
  const model = scriptedModel(replies);
  const seen = [];
  const node = guardedNode(
    (state, { attempt }) => {
      seen.push(attempt);
      return model.invoke([new HumanMessage(`Count the ${state.topic}.`), ...attempt.messages]);
    },
    { output: Count, into: "count", ...options },
  );
  return { node, model, seen, numbers: () => seen.map((attempt) => attempt.number) };
}

export function aloneGraph(node, nodeOptions?, state = State) {
  return new StateGraph(state)
    .addNode("writer", node, nodeOptions)
    .addEdge(START, "writer")
    .compile({ checkpointer: new MemorySaver() });
}

export function routedBuilder(node, nodeOptions?) {
  return new StateGraph(State)
    .addNode("writer", node, nodeOptions)
    .addNode("publish", () => ({ ended: "publish" }))
    .addNode("fallback", () => ({ ended: "fallback" }))
    .addEdge(START, "writer");
}

export function routedGraph(node, nodeOptions?, compileOptions = {}) {
  const builder = addRetryEdges(routedBuilder(node, nodeOptions), "writer", {
    ok: "publish",
    failed: "fallback",
  });
  return builder.compile({ checkpointer: new MemorySaver(), ...compileOptions });
}

export async function collect(stream) {
  const items = [];
  for await (const item of await stream) items.push(item);
  return items;
}
