import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage } from "@langchain/core/messages";
import { RunCollectorCallbackHandler } from "@langchain/core/tracers/run_collector";
import { START, StateGraph } from "@langchain/langgraph";
import { guardedNode, isGuardEvent } from "guarded-node";
import { defineContract } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { has } from "./support/features.js";
import {
  aloneGraph,
  BAD,
  Count,
  collect,
  failuresOf,
  GOOD,
  routedGraph,
  State,
  thread,
  writerOf,
} from "./support/graphs.js";

const custom = (graph) => collect(graph.stream({}, { ...thread(), streamMode: "custom" }));
const withoutPartials = (events) => events.filter(({ type }) => type !== "guard:partial");

describe.each([
  ["alone", aloneGraph],
  ["routed", routedGraph],
])("%s", (_, graphOf) => {
  test("events and tokens carry the id of their attempt", async () => {
    const chunks = await collect(
      graphOf(writerOf([BAD, GOOD]).node).stream({}, { ...thread(), streamMode: ["custom", "messages"] }),
    );
    const of = (wanted) => chunks.filter(([mode]) => mode === wanted).map(([, chunk]) => chunk);
    const events = withoutPartials(of("custom"));
    expect(of("custom").every(isGuardEvent)).toBe(true);
    expect(events).toMatchObject([
      { type: "guard:start", node: "writer", number: 1 },
      { type: "guard:rejected", number: 1, failure: "schema", status: "retry", issues: [{ path: ["n"] }] },
      { type: "guard:start", node: "writer", number: 2 },
      { type: "guard:accepted", number: 2, value: { n: 1 } },
    ]);
    const textOf = ({ attemptId }) =>
      of("messages")
        .filter(([, metadata]) => metadata.guard_attempt_id === attemptId)
        .map(([message]) => message.text)
        .join("");
    expect(events.map(textOf)).toEqual([BAD, BAD, GOOD, GOOD]);
  });

  test("a reply past a limit is aborted in mid-stream", async () => {
    const output = defineContract({ schema: Count, limits: { maxLength: 100, maxDepth: 20 } });
    const seen = [];
    const { node } = writerOf([`{"n": "${"x".repeat(50_000)}`, "[".repeat(90), GOOD], {
      output,
      onAttempt: (event) => seen.push(event.reply.length),
    });
    const chunks = await collect(
      graphOf(node).stream({}, { ...thread(), streamMode: ["custom", "messages", "values"] }),
    );
    expect(failuresOf(chunks.findLast(([mode]) => mode === "values")[1].guards.writer)).toEqual([
      "too-large",
      "too-large",
      "ok",
    ]);
    expect(seen).toEqual([104, 24, GOOD.length]);
    expect(chunks.filter(([mode]) => mode === "messages").length).toBeLessThan(30);
  });

  test("a call that runs on past a limit does not abort the check of the reply that was returned", async () => {
    let loser;
    const rules = [(_value, _context, { signal }) => loser.then(() => signal.throwIfAborted())];
    const output = defineContract({ schema: Count, rules, limits: { maxLength: 100 } });
    const race = () => {
      loser = collect(scriptedModel(["x".repeat(500)]).stream("Count."));
      return GOOD;
    };
    const { count } = await graphOf(guardedNode(race, { output, into: "count" })).invoke({}, thread());
    expect(count).toEqual(JSON.parse(GOOD));
  });
});

describe("partial values", () => {
  const note = { n: 1, text: "The moon pulls the sea." };
  const output = z.object({ n: z.number(), text: z.string() });
  const partialsOf = (events) =>
    events.filter(({ type }) => type === "guard:partial").map(({ value }) => value);

  test("fill up as the reply arrives, and never enter state", async () => {
    const graph = routedGraph(
      writerOf([`<think>{"n": 9}</think>Here: ${JSON.stringify(note)}`], { output }).node,
    );
    const partials = partialsOf(await custom(graph));
    expect(partials.at(-1)).toEqual(note);
    expect(partials).toContainEqual({ n: 1, text: expect.stringMatching(/^The moon.{0,8}$/) });
    expect(partials).not.toContainEqual({ n: 9 });
    const history = await collect(graph.getStateHistory(thread()));
    expect(new Set(history.map(({ values }) => values.count?.n))).toEqual(new Set([1, undefined]));
  });

  const essay = (size) => ({ n: 1, text: "Salt marsh. ".repeat(size / 12) });
  const table = (size) => ({ n: 1, rows: Array.from({ length: size / 20 }, (_, id) => ({ id, on: true })) });
  test.each([
    ["text", essay(6000)],
    ["text ten times as long", essay(60_000)],
    ["rows", table(6000)],
    ["ten times the rows", table(60_000)],
  ])(
    "of %s grow in small steps, and cost a fixed multiple of the reply",
    async (_, value) => {
      const text = JSON.stringify(value);
      const events = await custom(aloneGraph(writerOf([text], { output: z.looseObject({}) }).node));
      const sizes = partialsOf(events).map((partial) => JSON.stringify(partial).length);
      expect(JSON.stringify(events).length).toBeLessThan(30 * text.length);
      expect(sizes.filter((size, index) => size > 1.05 * sizes[index - 1] + 40)).toEqual([]);
      expect(partialsOf(events).at(-1)).toEqual(value);
    },
    30_000,
  );

  test("end with all that arrived of a reply that stays open", async () => {
    const { text } = essay(6000);
    const { node } = writerOf([`{"text": "${text}`, GOOD]);
    const first = (await custom(aloneGraph(node))).filter(({ number }) => number === 1);
    expect(partialsOf(first).at(-1)).toEqual({ text });
  });

  test("come from a tool call's arguments too", async () => {
    const call = new AIMessage({ content: "", tool_calls: [{ id: "a", name: "note", args: note }] });
    expect(partialsOf(await custom(aloneGraph(writerOf([call], { output }).node)))).toEqual([note]);
  });

  test("reach the parent's stream from a subgraph", async () => {
    const child = new StateGraph(State)
      .addNode("writer", writerOf([GOOD]).node)
      .addEdge(START, "writer")
      .compile();
    const parent = new StateGraph(State).addNode("child", child).addEdge(START, "child").compile();
    const chunks = await collect(parent.stream({}, { streamMode: "custom", subgraphs: true }));
    expect(partialsOf(chunks.map(([, event]) => event))).toEqual([{ n: 1 }]);
  });

  test.runIf(has.streamEventsV3)("come under streamEvents v3", async () => {
    const events = await collect(
      aloneGraph(writerOf([JSON.stringify(note)], { output }).node).streamEvents(
        {},
        { ...thread(), version: "v3" },
      ),
    );
    const written = events
      .filter(({ method }) => method === "custom")
      .map(({ params }) => params.data.payload ?? params.data);
    expect(partialsOf(written).at(-1)).toEqual(note);
  });

  test("cost nothing when nobody listens: the model is not even asked to stream", async () => {
    const { node, model } = writerOf([GOOD, GOOD]);
    const streaming = vi.spyOn(model, "_streamResponseChunks");
    await aloneGraph(node).invoke({}, thread());
    expect(streaming).not.toHaveBeenCalled();
    await custom(aloneGraph(node));
    expect(streaming).toHaveBeenCalledOnce();
  });

  test("are not taken from a call tagged nostream, nor is it held to the limits", async () => {
    const model = scriptedModel([`{"plan": "${"x".repeat(500)}"}`, GOOD]);
    const ask = async () => {
      await model.invoke("Think.", { tags: ["nostream"] });
      return model.invoke("Answer.");
    };
    const node = guardedNode(ask, {
      output: defineContract({ schema: Count, limits: { maxLength: 100 } }),
      into: "count",
    });
    expect(partialsOf(await custom(aloneGraph(node)))).toEqual([{ n: 1 }]);
  });
});

test("an attempt that throws is taken back, and its rerun has a new id", async () => {
  const graph = routedGraph(writerOf([new Error("reset"), GOOD]).node, {
    retryPolicy: { initialInterval: 1, jitter: false, logWarning: false },
  });
  const events = withoutPartials(await custom(graph));
  expect(events).toMatchObject([
    { number: 1 },
    { type: "guard:rejected", status: "error" },
    { number: 1 },
    { type: "guard:accepted" },
  ]);
  expect(events[2].attemptId).not.toBe(events[0].attemptId);
});

test("attempts are named runs between the node and the model in a trace", async () => {
  const runs = new Map();
  const models = [];
  const tracer = BaseCallbackHandler.fromMethods({
    handleChainStart: (_chain, _inputs, id, parent, _tags, _metadata, _type, name) =>
      void runs.set(id, { name, parent }),
    handleChatModelStart: (_model, _messages, _id, parent) => void models.push(parent),
  });
  await aloneGraph(writerOf([BAD, GOOD]).node).invoke(
    {},
    { ...thread(), callbacks: [Object.assign(tracer, { awaitHandlers: true })] },
  );
  expect(models.map((id) => [runs.get(runs.get(id).parent).name, runs.get(id).name])).toEqual([
    ["writer", "writer attempt 1"],
    ["writer", "writer attempt 2"],
  ]);
});

describe("an attempt's run", () => {
  async function attemptRuns(graph, input = {}) {
    const collector = Object.assign(new RunCollectorCallbackHandler(), { awaitHandlers: true });
    const thrown = await graph.invoke(input, { ...thread(), callbacks: [collector] }).catch((error) => error);
    const under = (run) => [run, ...run.child_runs.flatMap(under)];
    const runs = collector.tracedRuns.flatMap(under).filter(({ name }) => name.includes(" attempt "));
    return { thrown, runs: runs.map(({ inputs, outputs, error }) => ({ inputs, outputs, error })) };
  }
  const redact = (text) => text.replaceAll(/key-\d{6}/g, "[key]");

  test.each([aloneGraph, routedGraph])(
    "says what was wrong, and holds no reply or value",
    async (graphOf) => {
      const { runs } = await attemptRuns(graphOf(writerOf([BAD, GOOD]).node));
      const nothing = { warnings: [], repairs: [] };
      const issues = [expect.objectContaining({ path: ["n"] })];
      expect(runs.map(({ inputs }) => inputs)).toEqual([
        { number: 1, maxAttempts: 3 },
        { number: 2, maxAttempts: 3, lastFailure: "schema" },
      ]);
      expect(runs.map(({ outputs: { finish: _, ...outputs } }) => outputs)).toEqual([
        { status: "retry", failure: "schema", issues, ...nothing },
        { status: "ok", issues: [], ...nothing },
      ]);
    },
  );

  test("leaves out what redact hides, in an issue, a cut quote, a key and an error", async () => {
    const error = new Error("key-123456 has expired");
    const replies = ['{"n": "key-123456"}', `{"n": "${"x".repeat(52)}key-123456 and on"}`, error];
    const failed = await attemptRuns(aloneGraph(writerOf(replies, { redact }).node));
    const warned = await attemptRuns(aloneGraph(writerOf(['{"n": 1, "key-123456": 2}'], { redact }).node));
    expect(JSON.stringify([failed.runs, warned.runs])).not.toContain("key-1");
    expect(failed.runs[2].error).toContain("[key] has expired");
    expect(failed.thrown.message).toBe("key-123456 has expired");
  });

  test("ends when time runs out, though the function does not", async () => {
    const options = { output: Count, into: "count", timeBudgetMs: 5 };
    const { runs } = await attemptRuns(aloneGraph(guardedNode(() => new Promise(() => {}), options)));
    expect(runs).toMatchObject([{ outputs: { status: "timeout", issues: [{ code: "timeout" }] } }]);
  });
});
