import { AIMessage } from "@langchain/core/messages";
import { END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode, sendBack } from "guarded-node";
import { guardMiddleware } from "guarded-node/agent";
import { scriptedModel } from "guarded-node/testing";
import { createAgent, tool } from "langchain";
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

const saving = (args, finish_reason = "tool_calls") =>
  new AIMessage({
    content: "",
    invalid_tool_calls: [{ id: "1", name: "save", args }],
    response_metadata: { finish_reason },
  });
const [short, whole] = [saving('{"rows": ["a"]}'), saving('{"rows": ["a", "b"]}')];

test.each([
  ["a bad row", [saving('{"rows": ["a", "b", ""]}'), short, whole], [["a", "b"]]],
  ["a cut", [saving('{"rows": ["a", "b", "', "length"), short, whole], [["a", "b"]]],
  ["a bad row, when the model answers instead", [saving('{"rows": ["a", "b", ""]}')], []],
])("an agent's tool never runs on fewer rows after %s", async (_, turns, expected) => {
  const ran = [];
  const save = tool(({ rows }) => String(ran.push(rows)), {
    name: "save",
    description: "Saves.",
    schema: z.object({ rows: Rows }),
  });
  const agent = createAgent({
    model: scriptedModel([...turns, "Done."]),
    tools: [save],
    middleware: [guardMiddleware()],
  });
  const { messages } = await agent.invoke({ messages: ["Save them."] });
  expect([ran, messages.at(-1).text]).toEqual([expected, "Done."]);
});
