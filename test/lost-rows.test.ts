import { END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode, sendBack } from "guarded-node";
import { expect, test } from "vitest";
import { z } from "zod";
import storedGuards from "./fixtures/cut-visit-v1.json" with { type: "json" };

const Rows = z.array(z.string().min(1));
const State = new StateSchema({ rows: Rows.optional(), guards: GuardsValue });
const thread = { configurable: { thread_id: "1" } };
const ends = { ok: END, failed: END };

function listing(replies, options = {}) {
  const node = guardedNode((_, { attempt }) => replies[attempt.number - 1], {
    output: Rows,
    into: "rows",
    ...options,
  });
  return new StateGraph(State).addNode("list", node).addEdge(START, "list");
}

const codes = ({ guards }) => guards.list.attempts.map(({ issues }) => issues[0]?.code);

test("rows are counted across checkpoints, though history is clipped and redacted", async () => {
  const all = Array.from({ length: 400 }, (_, index) => `secret-${index}`);
  const replies = [[...all, ""], all.slice(1), all].map((rows) => JSON.stringify(rows));
  const options = { checkpointer: new MemorySaver(), interruptBefore: ["list_retry"] };
  const redact = (text) => text.replace(/secret-\d+/g, "[hidden]");
  const start = (input) =>
    addRetryEdges(listing(replies, { redact }), "list", ends).compile(options).invoke(input, thread);
  await start({});
  await start(null);
  const state = await start(null);
  expect([state.rows, codes(state)]).toEqual([all, ["too-small", "fewer-items", undefined]]);
  expect(state.guards.list.attempts[0].clipped).toBe(true);
});

test.each([
  ["search", undefined],
  [{ schema: "search" }, undefined],
  [{ truncated: "search" }, "fewer-items"],
])("only a retry that went through retryVia %j may have fewer", async (retryVia, code) => {
  const builder = listing(['["a", "b", ""]', '["c"]'], { maxAttempts: 2 }).addNode("search", () => ({}));
  const state = await addRetryEdges(builder, "list", { ...ends, retryVia })
    .compile()
    .invoke({});
  expect(codes(state)).toEqual(["too-small", code]);
});

test("a reply to a critic may have fewer", async () => {
  const critic = guardedNode(() => "true", {
    output: z.boolean(),
    into: (_, { rows }) => (rows.length > 1 ? sendBack("list", "one is enough") : {}),
  });
  const builder = listing(['["a", "b", ""]', '["a", "b"]', '["a"]']).addNode("critic", critic);
  addRetryEdges(builder, "list", { ok: "critic", failed: END });
  const { rows } = await addRetryEdges(builder, "critic", { ...ends, sendBack: "list" })
    .compile()
    .invoke({});
  expect(rows).toEqual(["a"]);
});

test("a visit that 0.1.0 stored after a cut resumes, and is held to what had arrived", async () => {
  const graph = addRetryEdges(listing(["", '["a"]', '["a", "b", "c"]']), "list", ends).compile({
    checkpointer: new MemorySaver(),
  });
  await graph.updateState(thread, { guards: storedGuards }, "list");
  const state = await graph.invoke(null, thread);
  expect([state.rows, codes(state)]).toEqual([
    ["a", "b", "c"],
    ["open-string", "fewer-items", undefined],
  ]);
});
