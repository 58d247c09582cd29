// A guarded model in a graph: in a plain node, as a node, and inside a guarded node.
import {
  END,
  entrypoint,
  MemorySaver,
  MessagesValue,
  Send,
  START,
  StateGraph,
  StateSchema,
  task,
} from "@langchain/langgraph";
import { addOutcomeEdges, GuardsValue, guardedNode } from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { has } from "../support/features.js";
import {
  aloneGraph,
  BAD,
  Count,
  collect,
  failuresOf,
  GOOD,
  routedBuilder,
  routedGraph,
  thread,
} from "../support/graphs.js";
import { argsOf, calling, count, guarding } from "./support.js";

const REFUSAL = { text: "No.", finish: "refusal" };
const Chat = new StateSchema({ messages: MessagesValue, guards: GuardsValue });
const chatGraph = (node) => aloneGraph(node, undefined, Chat);

describe("safe in a plain node", () => {
  function graphOf(replies, pick = (update) => update) {
    const counter = guarding(replies, { maxAttempts: 2 }).model.withStructuredOutput(Count);
    const node = async ({ topic }) => {
      const { value, update } = await counter.safe(topic);
      return { ...pick(update), count: value };
    };
    const routes = { ok: "publish", failed: "fallback", refused: END };
    return addOutcomeEdges(routedBuilder(node), "writer", routes).compile({
      checkpointer: new MemorySaver(),
    });
  }

  test("is routed by each turn's own status, with its history in state", async () => {
    const graph = graphOf([BAD, GOOD, BAD, BAD, REFUSAL]);
    const turn = async () => {
      const { ended, guards } = await graph.invoke({ ended: "" }, thread());
      return [ended, ...failuresOf(guards.writer)];
    };
    expect(await turn()).toEqual(["publish", "schema", "ok"]);
    expect(await turn()).toEqual(["fallback", "schema", "schema"]);
    expect(await turn()).toEqual(["", "refused"]);
  });

  test("must return its update", async () => {
    await expect(graphOf([GOOD], () => ({})).invoke({}, thread())).rejects.toThrow(
      /must return the update that safe/,
    );
  });

  test("keeps a visit for each Send", async () => {
    const counter = guarding([GOOD, BAD], { maxAttempts: 1 }).model.withStructuredOutput(Count);
    const graph = new StateGraph(Chat)
      .addNode("item", async () => (await counter.safe("?")).update)
      .addConditionalEdges(START, () => [new Send("item", {}), new Send("item", {})])
      .compile();
    const { guards } = await graph.invoke({});
    expect([guards["item[0]"].status, guards["item[1]"].status]).toEqual(["ok", "exhausted"]);
  });

  test("has an empty update in a graph without guards, and in a task", async () => {
    const counter = guarding([GOOD, BAD, GOOD]).model.withStructuredOutput(Count);
    const updates = [];
    const node = async () => void updates.push((await counter.safe("?")).update);
    await aloneGraph(node, undefined, new StateSchema({ messages: MessagesValue })).invoke({}, thread());
    await entrypoint("app", () => task("count", node)()).invoke({});
    expect(updates).toEqual([{}, {}]);
  });
});

describe("asNode", () => {
  test("retries along edges, with the state for the prompt", async () => {
    const { model, prompts } = guarding([BAD, GOOD]);
    const node = model.withStructuredOutput(Count).asNode({ prompt: ({ topic }) => topic, into: "count" });
    const steps = await collect(routedGraph(node).stream({}, thread()));
    expect(steps.flatMap(Object.keys)).toEqual(["writer", "writer_retry", "publish"]);
    expect(steps[1].writer_retry.count).toEqual({ n: 1 });
    expect(prompts.map((prompt) => [prompt[0].text, prompt.length])).toEqual([
      ["tides", 1],
      ["tides", 3],
    ]);
  });

  test("with tools, adds the accepted message to messages", async () => {
    const { model } = guarding([calling(BAD), calling("{n: 2}")]);
    const node = model.bindTools([count]).asNode({ prompt: ({ messages }) => messages });
    const { messages, guards } = await chatGraph(node).invoke({ messages: ["?"] }, thread());
    expect([messages.length, argsOf(messages[1]), failuresOf(guards.writer)]).toEqual([
      2,
      [{ n: 2 }],
      ["schema", "ok"],
    ]);
  });
});

describe("inside a guarded node", () => {
  const nodeOf = (model, options = {}) =>
    guardedNode(() => model.withStructuredOutput(Count).invoke("?"), {
      output: Count,
      into: "count",
      ...options,
    });

  test("its rejected attempts cost the node their tokens, and no attempt", async () => {
    const { model } = guarding([
      { text: '{"n": 1', finish: "length", tokens: 5 },
      { text: "{n: 2}", tokens: 7 },
    ]);
    const { count, guards } = await routedGraph(nodeOf(model)).invoke({}, thread());
    expect([count, guards.writer.attempts.map(({ tokens }) => tokens)]).toEqual([{ n: 2 }, [12]]);
  });

  test("one schema that transforms serves both, once", async () => {
    const Cents = z.object({ n: z.number().transform((euros) => euros * 100) });
    const { model } = guarding([GOOD]);
    const node = guardedNode(() => model.withStructuredOutput(Cents).invoke("?"), {
      output: Cents,
      into: "count",
    });
    expect((await routedGraph(node).invoke({}, thread())).count).toEqual({ n: 100 });
  });

  test.each([
    ["exhausted", [BAD, BAD], {}],
    ["refused", [REFUSAL], {}],
    ["timeout", [() => new Promise(() => {})], { timeBudgetMs: 5 }],
  ])("its failure ends the node's visit as %s", async (status, replies, options) => {
    const { model, prompts } = guarding(replies, { maxAttempts: 2, ...options });
    const { ended, guards } = await routedGraph(nodeOf(model)).invoke({}, thread());
    expect([ended, guards.writer.status, prompts.length]).toEqual(["fallback", status, replies.length]);
  });

  test("what its redact hides stays out of the node's history", async () => {
    const { model } = guarding([BAD], { maxAttempts: 1, redact: (text) => text.replace("many", "#") });
    const { guards } = await routedGraph(nodeOf(model)).invoke({}, thread());
    expect(guards.writer.attempts[0].reply).toBe('{"n": "#"}');
    expect(JSON.stringify(guards)).not.toContain("many");
  });
});

describe("a graph's streams show text as it comes, and only accepted calls", () => {
  function graphOf() {
    const { model } = guarding([calling(BAD, "First try."), calling("{n: 2}", "Second try.")]);
    return chatGraph(async ({ messages }) => ({
      messages: [await model.bindTools([count]).invoke(messages)],
    }));
  }
  const input = { messages: ["?"] };

  test("messages", async () => {
    const byId = new Map();
    const graph = graphOf();
    for (const [chunk] of await collect(graph.stream(input, { ...thread(), streamMode: "messages" })))
      byId.set(chunk.id, byId.get(chunk.id)?.concat(chunk) ?? chunk);
    expect([...byId.values()].map((message) => [message.text, argsOf(message)])).toEqual([
      ["First try.", []],
      ["Second try.", [{ n: 2 }]],
    ]);
    expect((await graph.getState(thread())).values.messages[1].id).toBe([...byId.keys()][1]);
  });

  test("custom", async () => {
    const events = await collect(graphOf().stream(input, { ...thread(), streamMode: "custom" }));
    expect(events.map(({ type }) => type)).toEqual([
      "guard:start",
      "guard:rejected",
      "guard:start",
      "guard:accepted",
    ]);
  });

  test("streamEvents v2", async () => {
    const events = await collect(graphOf().streamEvents(input, { ...thread(), version: "v2" }));
    const of = (kind) => events.filter(({ event }) => event === kind);
    expect(of("on_chat_model_end").map(({ data }) => argsOf(data.output))).toEqual([[], [{ n: 2 }]]);
    expect(
      JSON.stringify([of("on_chat_model_stream"), of("on_chat_model_end").map(({ data }) => data.output)]),
    ).not.toContain("many");
    expect(of("on_custom_event").map(({ name }) => name)).toContain("guard:rejected");
  });

  test.runIf(has.streamEventsV3)("streamEvents v3", async () => {
    const run = await graphOf().streamEvents(input, { ...thread(), version: "v3" });
    const seen = [];
    for await (const message of run.messages)
      seen.push([await message.text, (await message.toolCalls).map(({ args }) => args)]);
    expect(seen).toEqual([
      ["First try.", []],
      ["Second try.", [{ n: 2 }]],
    ]);
  });
});
