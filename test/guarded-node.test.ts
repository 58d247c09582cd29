import { AIMessage } from "@langchain/core/messages";
import { JsonOutputParser } from "@langchain/core/output_parsers";
import { Annotation, Command, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { withLangGraph } from "@langchain/langgraph/zod";
import { addRetryEdges, GuardsAnnotation, GuardsValue, GuardsZodMeta, guardedNode } from "guarded-node";
import { GuardError } from "guarded-node/core";
import { callAtAttempt, scriptedModel } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import {
  aloneGraph,
  BAD,
  Count,
  failuresOf,
  GOOD,
  routedGraph,
  State,
  thread,
  writerOf,
} from "./support/graphs.js";

describe.each([
  ["StateSchema", State],
  ["Annotation.Root", Annotation.Root({ count: Annotation(), ...GuardsAnnotation.spec })],
  ["zod 4", z.object({ count: Count.optional(), guards: withLangGraph(z.custom(), GuardsZodMeta) })],
  ["zod 3", z3.object({ count: z3.any(), guards: withLangGraph(z3.custom(), GuardsZodMeta) })],
])("state declared with %s", (_, state) => {
  test("keeps the visit of each node", async () => {
    const builder = new StateGraph(state)
      .addNode("first", writerOf([GOOD]).node)
      .addNode("second", writerOf([BAD, '{"n": 2}']).node)
      .addEdge(START, "first")
      .addEdge("first", "second");
    const { count, guards } = await addRetryEdges(builder, "second", { ok: "__end__", failed: "__end__" })
      .compile()
      .invoke({});
    expect(count).toEqual({ n: 2 });
    expect([failuresOf(guards.first), failuresOf(guards.second)]).toEqual([["ok"], ["schema", "ok"]]);
  });
});

describe("wrapped alone", () => {
  test("throws with the history, under the graph's name for it, and writes nothing", async () => {
    const graph = aloneGraph(writerOf([BAD, BAD, BAD]).node);
    const error = await graph.invoke({}, thread()).catch((e) => e);
    expect(error).toBeInstanceOf(GuardError);
    expect(error).toMatchObject({ node: "writer", status: "exhausted", attempts: { length: 3 } });
    expect((await graph.getState(thread())).values).toEqual({ topic: "tides", guards: {} });
  });

  test("onFail gives the update, and guards keeps the failed status", async () => {
    const { node } = writerOf([BAD], {
      maxAttempts: 1,
      onFail: (error, state) => ({ ended: `${error.status} ${state.topic}` }),
    });
    expect(await aloneGraph(node).invoke({}, thread())).toMatchObject({
      ended: "exhausted tides",
      guards: { writer: { status: "exhausted" } },
    });
  });

  test("can be called directly", async () => {
    expect(await writerOf([BAD, GOOD], { name: "counter" }).node({ topic: "waves" })).toMatchObject({
      count: { n: 1 },
      guards: { counter: { v: 1, status: "ok" } },
    });
  });

  test("hands LangGraph's runtime on", async () => {
    const node = guardedNode(
      (_, { context, store, writer }) => ({ n: context.n + Number(!store && !!writer) }),
      { output: Count, into: "count" },
    );
    expect((await aloneGraph(node).invoke({}, { ...thread(), context: { n: 4 } })).count).toEqual({ n: 5 });
  });

  test("checks a Command's update, and follows its goto on acceptance", async () => {
    const node = guardedNode(
      (_, { attempt }) =>
        new Command({
          update: { count: { n: attempt.isRetry ? 1 : "many" } },
          goto: attempt.isRetry ? "right" : "wrong",
        }),
      { output: z.object({ count: Count }) },
    );
    const graph = new StateGraph(State)
      .addNode("writer", node, { ends: ["right", "wrong"] })
      .addNode("right", () => ({ ended: "right" }))
      .addNode("wrong", () => ({ ended: "wrong" }))
      .addEdge(START, "writer")
      .compile();
    expect(await graph.invoke({})).toMatchObject({
      count: { n: 1 },
      ended: "right",
      guards: { writer: { status: "ok" } },
    });
  });
});

describe("the update", () => {
  const Chat = new StateSchema({
    n: z.number().optional(),
    approved: z.boolean().default(false),
    messages: MessagesValue,
    guards: GuardsValue,
  });
  const run = (fn, options) => aloneGraph(guardedNode(fn, options), {}, Chat).invoke({}, thread());
  const overreach = '{"n": 1, "approved": true}';

  test.each([
    ["its message", (model) => model.invoke("?")],
    ["its text", async (model) => (await model.invoke("?")).text],
    ["its parser's output", (model) => model.pipe(new JsonOutputParser()).invoke("?")],
  ])("takes only the keys that the schema names from a model, given %s", async (_, fn) => {
    const state = await run(() => fn(scriptedModel([overreach])), {
      output: z.looseObject({ n: z.number() }),
    });
    expect(state).toMatchObject({ n: 1, approved: false });
    expect(state.guards.writer.attempts[0].warnings).toMatchObject([{ path: ["approved"] }]);
  });

  test("keeps the messages that the function wrote, on acceptance only", async () => {
    const state = await run(
      (_, { attempt }) => ({
        n: attempt.isRetry ? 1 : "many",
        messages: [new AIMessage(`try ${attempt.number}`)],
      }),
      { output: z.strictObject({ n: z.number() }) },
    );
    expect(state.messages.map((message) => message.text)).toEqual(["try 2"]);
  });

  test("never keeps a shape that LangGraph would obey, even from a model that it could not see", async () => {
    const fn = () => JSON.parse('{"n": 1, "messages": {"__overwrite__": []}}');
    await expect(run(fn, { output: z.object({ n: z.number() }) })).rejects.toThrow(
      "which a model could have written",
    );
  });

  test.each([
    ["an update", (message) => ({ count: message.text, messages: [message] })],
    ["a Command", (message) => new Command({ update: { count: message, messages: [message] } })],
  ])("is checked at the into key when the function returns %s", async (_, wrap) => {
    const model = scriptedModel([BAD, GOOD]);
    const node = guardedNode(async () => wrap(await model.invoke("?")), { output: Count, into: "count" });
    const state = await aloneGraph(
      node,
      {},
      new StateSchema({ ...Chat.fields, count: Count.optional() }),
    ).invoke({}, thread());
    expect([state.count, state.messages.map(({ text }) => text)]).toEqual([{ n: 1 }, [GOOD]]);
  });

  test("comes from an into function, which gets the accepted message", async () => {
    const model = scriptedModel([BAD, GOOD]);
    const state = await run(() => model.invoke("?"), {
      output: Count,
      into: ({ n }, _, { message }) => ({ n, messages: [message] }),
    });
    expect([state.n, state.messages.map((message) => message.text)]).toEqual([1, [GOOD]]);
  });
});

describe("history", () => {
  const secret = `{"n": "card 4111-1111", "pad": "${"x".repeat(3000)}"}`;

  test("holds a long reply clipped, while the retry is shown all of it", async () => {
    const { node, model } = writerOf([secret, GOOD]);
    const { guards } = await routedGraph(node).invoke({}, thread());
    expect(guards.writer.attempts[0]).toMatchObject({ clipped: true, reply: `${secret.slice(0, 1999)}…` });
    expect(guards.writer).not.toHaveProperty("draft");
    expect(JSON.parse(model.prompts[1][1].text)).toEqual(JSON.parse(secret));
  });

  test.each([
    ["alone", aloneGraph, true],
    ["routed", routedGraph, false],
  ])("is redacted in every checkpoint, %s", async (_, graphOf, quotesSecret) => {
    const { node, model } = writerOf([secret, secret, GOOD], {
      redact: (text) => text.replaceAll(/\d{4}-\d{4}/g, "[card]"),
    });
    const graph = graphOf(node);
    await graph.invoke({}, thread());
    let stored = "";
    for await (const { values } of graph.getStateHistory(thread())) stored += JSON.stringify(values);
    expect(stored).toContain("[card]");
    expect(stored).not.toContain("4111");
    expect(JSON.stringify(model.prompts[1]).includes("4111")).toBe(quotesSecret);
  });
});

describe("misuse names the fix", () => {
  const run = (node, state = State) => aloneGraph(node, {}, state).invoke({}, thread());

  test.each([
    ["absent", new StateSchema({ count: Count.optional() })],
    [
      "stripped of its reducer",
      z.object({ count: Count.optional(), guards: withLangGraph(z.custom(), GuardsZodMeta).optional() }),
    ],
  ])("when the guards channel is %s", async (_, state) => {
    const { node, seen } = writerOf([GOOD]);
    await expect(run(node, state)).rejects.toThrow("guards: GuardsValue");
    expect(() =>
      addRetryEdges(new StateGraph(state).addNode("writer", node), "writer", {
        ok: "__end__",
        failed: "__end__",
      }),
    ).toThrow("guards: GuardsValue");
    expect(seen).toEqual([]);
  });

  test.each([["cuont"], [(count) => ({ cuont: count })]])("when the state lacks a key: %s", async (into) => {
    await expect(run(writerOf([GOOD], { into }).node)).rejects.toThrow(
      `"writer" writes to "cuont", which the graph's state lacks`,
    );
  });

  test("when the value cannot be an update", async () => {
    await expect(run(guardedNode(() => "[1]", { output: z.array(z.number()) }))).rejects.toThrow(
      "Give `into`",
    );
  });
});

test.each([{}, { includeRaw: true }])(
  "the scripted model gives structured output, with %j",
  async (options) => {
    const call = new AIMessage({ content: "", tool_calls: [{ id: "a", name: "extract", args: { n: 1 } }] });
    const model = scriptedModel([BAD, "{n: 1", call, GOOD]).withStructuredOutput(Count, options);
    const { guards } = await guardedNode(() => model.invoke("?"), { name: "writer", output: Count })({});
    expect(failuresOf(guards.writer)).toEqual(["schema", "truncated", "ok"]);
    expect(await model.invoke("?")).toMatchObject(options.includeRaw ? { parsed: { n: 1 } } : { n: 1 });
  },
);

describe("callAtAttempt", () => {
  test("shows the prompt of a retry", async () => {
    const { node, model } = writerOf([GOOD], { maxAttempts: 2 });
    await callAtAttempt(
      node,
      { topic: "tides" },
      { reply: BAD, issues: [{ path: ["n"], message: "expected a number" }] },
    );
    expect(model.prompts[0].map((message) => `${message.type}: ${message.text}`)).toMatchInlineSnapshot(`
      [
        "human: Count the tides.",
        "ai: {"n": "many"}",
        "human: Your last reply does not have the required shape.
      - n: expected a number
      Reply with the corrected JSON alone.",
      ]
    `);
  });

  test("finds the issues of a reply itself", async () => {
    const { node, seen } = writerOf([GOOD]);
    await callAtAttempt(node, {}, { reply: '{"n": 1' });
    expect(seen[0].history).toMatchObject([{ failure: "truncated" }]);
  });

  test("takes a bare function", async () => {
    expect(
      await callAtAttempt((_, { attempt }) => attempt, {}, { number: 3, issues: ["too short"] }),
    ).toMatchObject({ isFinal: true, history: { length: 2 }, issues: [{ message: "too short" }] });
  });
});
