// Agreement and long lists in a graph, and through a guarded model.
import { InMemoryCache } from "@langchain/core/caches";
import { SystemMessage } from "@langchain/core/messages";
import { Command, END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import {
  addOutcomeEdges,
  addRetryEdges,
  GuardsValue,
  guardedModel,
  guardedNode,
  reviewNode,
  sendBack,
} from "guarded-node";
import { defineContract, reply } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { toRecordedAttempt } from "#tooling";
import { BAD, Count, collect, GOOD, routedBuilder, routedGraph, thread } from "./support/graphs.js";

const counts = (...values) => values.map((n) => `{"n": ${n}}`);

describe("agreement", () => {
  const sampler = (replies, options = {}) =>
    guardedNode((_, { attempt }) => replies[attempt.sample - 1], {
      output: Count,
      into: "count",
      agree: {},
      ...options,
    });

  test("only the sample that is handed on is announced as accepted", async () => {
    const events = await collect(
      routedGraph(sampler(counts(2, 1, 1))).stream({}, { ...thread(), streamMode: "custom" }),
    );
    const ends = events.filter(({ type }) => type !== "guard:start");
    expect(ends.map(({ sample, type, status, value }) => [sample, type, status ?? value])).toEqual([
      [1, "guard:rejected", "unused"],
      [2, "guard:accepted", { n: 1 }],
      [3, "guard:rejected", "unused"],
    ]);
  });

  function reviewed(node) {
    const builder = routedBuilder(node).addNode("review", reviewNode({ after: "writer" }));
    addRetryEdges(builder, "writer", { ok: "publish", failed: "review", disputed: "review" });
    return addOutcomeEdges(builder, "review", { ok: "publish", failed: "fallback" }).compile({
      checkpointer: new MemorySaver(),
    });
  }

  test("a dispute writes nothing, and a person picks among the candidates, which are transformed once", async () => {
    const output = z.object({ n: z.number().transform((euros) => euros * 100) });
    const graph = reviewed(sampler(counts(1, 2, 3), { output }));
    const { count, __interrupt__ } = await graph.invoke({}, thread());
    const { visit, status, candidates } = __interrupt__[0].value;
    expect([count, status, candidates]).toEqual([undefined, "disputed", ['{"n":1}', '{"n":2}', '{"n":3}']]);
    const resume = { type: "value", visit, value: candidates[1] };
    expect(await graph.invoke(new Command({ resume }), thread())).toMatchObject({
      count: { n: 200 },
      ended: "publish",
    });
  });

  test("when the other samples fail, a person may still pick the one value", async () => {
    const graph = reviewed(sampler([...counts(1), "dunno", "dunno"]));
    const { visit, status, candidates } = (await graph.invoke({}, thread())).__interrupt__[0].value;
    expect([status, candidates]).toEqual(["exhausted", ['{"n":1}']]);
    const pick = (value) => graph.invoke(new Command({ resume: { type: "value", visit, value } }), thread());
    const [issue] = (await pick(candidates[1])).__interrupt__[0].value.issues;
    expect([issue.path, issue.message]).toEqual([["value"], "expected a value, received none"]);
    expect(await pick(candidates[0])).toMatchObject({ count: { n: 1 }, ended: "publish" });
  });

  test.each([
    [
      "prose",
      defineContract({ format: "text", schema: z.string() }),
      ['Line "one"\nline two', "b", "c"],
      'Line "one"\nline two',
    ],
    [
      "null",
      z
        .number()
        .nullable()
        .transform((n) => [n]),
      ["null", "1", "2"],
      [null],
    ],
  ])("a candidate that is picked gives what the model wrote: %s", async (_, output, replies, expected) => {
    const picked = [];
    const graph = reviewed(
      sampler(replies, { output, into: (value) => ({ count: { n: picked.push(value) } }) }),
    );
    const { visit, candidates } = (await graph.invoke({}, thread())).__interrupt__[0].value;
    const resume = { type: "value", visit, value: candidates[0] };
    await graph.invoke(new Command({ resume }), thread());
    expect(picked).toEqual([expected]);
  });

  test("a secret in any sample stays out of the dispute", async () => {
    const redact = (text) => text.replace(/(?<="n": )7\d+/, "#");
    const state = await reviewed(sampler(counts(7654321, 2, 3), { redact })).invoke({}, thread());
    expect(JSON.stringify(state)).not.toContain("7654321");
  });

  test("a resumed thread does not count the samples of the run that failed", async () => {
    const runs = [[...counts(1, 2), undefined], counts(3, 1, 2)];
    let replies = runs[0];
    const node = guardedNode(
      (_, { attempt }) => replies[attempt.sample - 1] ?? Promise.reject(new Error("500")),
      {
        output: Count,
        into: "count",
        agree: {},
      },
    );
    const graph = routedGraph(node);
    await expect(graph.invoke({}, thread())).rejects.toThrow("500");
    replies = runs[1];
    const { guards } = await graph.invoke(null, thread());
    expect([guards.writer.status, guards.writer.attempts.length]).toEqual(["disputed", 3]);
  });

  test("after a critic, every sample is told, and the attempts run out", async () => {
    const told = [];
    const node = guardedNode(
      (_, { attempt }) => (told.push([attempt.number, attempt.issues[0]?.message]), GOOD),
      {
        output: Count,
        into: "count",
        agree: {},
        maxAttempts: 2,
      },
    );
    const builder = routedBuilder(node).addNode("critic", () => sendBack("writer", "too few"));
    addRetryEdges(builder, "writer", { ok: "critic", failed: "fallback" });
    const { ended } = await addOutcomeEdges(builder, "critic", { ok: "publish", sendBack: "writer" })
      .compile()
      .invoke({});
    expect([ended, ...told]).toEqual([
      "fallback",
      [1, undefined],
      [1, undefined],
      [2, "too few"],
      [2, "too few"],
    ]);
  });

  test("guardedModel asks each model once, and hands on the first one's message", async () => {
    const [a, b, c] = [[BAD, GOOD], counts(2), ["Sure: {n: 1}"]].map((replies) => scriptedModel(replies));
    const { value, message } = await guardedModel(a)
      .withStructuredOutput(Count, { agree: { with: [b, c] } })
      .safe("?");
    expect([value, message.text, [a, b, c].map(({ prompts }) => prompts.length)]).toEqual([
      { n: 1 },
      GOOD,
      [2, 1, 1],
    ]);
  });

  test("a model's cache does not agree with itself", async () => {
    const model = guardedModel(Object.assign(scriptedModel(counts(1, 2, 3)), { cache: new InMemoryCache() }));
    await model.invoke("?");
    expect((await model.withStructuredOutput(Count, { agree: {} }).safe("?")).status).toBe("disputed");
  });

  test("a node's redact covers every sample of a guarded model's dispute", async () => {
    const model = guardedModel(scriptedModel(counts(7654321, 2))).withStructuredOutput(Count, {
      agree: { of: 2 },
    });
    const redact = (text) => text.replace(/(?<="n": )7\d+/, "#");
    const node = guardedNode(() => model.invoke("?"), { output: Count, into: "count", redact });
    expect(JSON.stringify(await routedGraph(node).invoke({}, thread()))).not.toContain("7654321");
  });

  test("a guarded model's dispute is its node's", async () => {
    const model = guardedModel(scriptedModel(counts(1, 2))).withStructuredOutput(Count, { agree: { of: 2 } });
    const { guards } = await routedGraph(
      guardedNode(() => model.invoke("?"), { output: Count, into: "count" }),
    ).invoke({}, thread());
    expect(guards.writer).toMatchObject({
      status: "disputed",
      attempts: [{ issues: [{ code: "disputed" }] }],
    });
  });
});

describe("a long list", () => {
  const Rows = z.object({ rows: z.array(z.number()) });
  const State = new StateSchema({
    text: z.string(),
    table: Rows.optional(),
    ended: z.string().optional(),
    guards: GuardsValue,
  });
  const numbers = (count) => Array.from({ length: count }, (_, index) => index + 100);
  const textOf = (count) => numbers(count).join("\n");

  /** It copies the numbers in a text, and is cut off after `most` of them. */
  function copy(text, most = Infinity) {
    const rows = text.match(/\b\d{3}\b|x+/g)?.map((word) => Number(word) || word) ?? [];
    const whole = JSON.stringify({ rows });
    return rows.length > most
      ? { text: whole.slice(0, 9 + 4 * most), finish: "length" }
      : { text: whole, finish: "stop" };
  }

  function graphOf({ most = Infinity, before = (_) => {}, list = {}, routes = {}, critic, ...options }) {
    const asked = [];
    const node = guardedNode(
      (_, { attempt }) => {
        before(attempt);
        asked.push(attempt.source);
        const { text, finish } = copy(attempt.source, most);
        return reply(text, { finish });
      },
      { output: Rows, into: "table", list: { at: "rows", source: ({ text }) => text, ...list }, ...options },
    );
    const builder = new StateGraph(State).addNode("read", node).addEdge(START, "read");
    if (critic) builder.addNode("critic", critic);
    addRetryEdges(builder, "read", { ok: critic ? "critic" : END, failed: END, ...routes });
    if (critic) addOutcomeEdges(builder, "critic", { ok: END, sendBack: "read" });
    return { graph: builder.compile({ checkpointer: new MemorySaver() }), asked };
  }

  test("of 64 pieces fits the default recursion limit, even if each is sent back twice", async () => {
    let joins = 0;
    const rules = [
      ({ rows }) =>
        ++joins > 2 ? [] : rows.map((_, index) => ({ path: ["rows", index], message: "again" })),
    ];
    const { graph } = graphOf({ most: 1, output: defineContract({ schema: Rows, rules }) });
    const { table, guards } = await graph.invoke({ text: `${textOf(64)}\n` }, thread());
    expect([table, guards.read.list]).toEqual([{ rows: numbers(64) }, undefined]);
  });

  test("resumes without asking again for the pieces in its checkpoint", async () => {
    let isDown = true;
    const before = ({ source }) => {
      if (isDown && source.startsWith("110")) throw new Error("killed");
    };
    const { graph, asked } = graphOf({ before, list: { size: 4 } });
    await expect(graph.invoke({ text: textOf(12) }, thread())).rejects.toThrow("killed");
    isDown = false;
    asked.length = 0;
    expect((await graph.invoke(null, thread())).table.rows).toEqual(numbers(12));
    expect(asked.join("")).toBe("108\n109\n110\n111");
  });

  test("begins again if its source is changed meanwhile", async () => {
    const { graph } = graphOf({ list: { size: 4 } });
    await graph.invoke({ text: textOf(12) }, { ...thread(), interruptBefore: ["read_retry"] });
    await graph.updateState(thread(), { text: textOf(12).replace("100", "999") }, "read");
    expect((await graph.invoke(null, thread())).table.rows).toEqual([999, ...numbers(12).slice(1)]);
  });

  test("streams its progress and its rows, and then the whole value", async () => {
    const text = textOf(8);
    const events = await collect(
      graphOf({ most: 2 }).graph.stream({ text }, { ...thread(), streamMode: "custom" }),
    );
    const parts = events
      .filter(({ type }) => type === "guard:part")
      .sort((one, other) => one.from - other.from);
    expect(parts.flatMap(({ items }) => items)).toEqual(numbers(8));
    expect(parts.reduce((done, { from, to, of }) => done + (to - from) / of, 0)).toBeCloseTo(1);
    expect(events.filter(({ type }) => type === "guard:accepted")).toEqual([events.at(-1)]);
    expect(events.at(-1).value).toEqual({ rows: numbers(8) });
  });

  test("takes a critic's objection to the piece that it is about", async () => {
    let rounds = 0;
    const critic = () =>
      rounds++ === 0 ? sendBack("read", { path: ["rows", 1], message: "look again" }) : {};
    const { graph, asked } = graphOf({ critic, list: { size: 4 } });
    expect((await graph.invoke({ text: textOf(3) }, thread())).guards.read.status).toBe("ok");
    expect(asked).toEqual(["100\n", "101\n", "102", "101\n"]);
  });

  test("keeps a secret out of every checkpoint", async () => {
    const { graph } = graphOf({ list: { size: 4 }, redact: (text) => text.replace("[105]", "[#]") });
    expect((await graph.invoke({ text: textOf(12) }, thread())).table.rows).toEqual(numbers(12));
    const kept = (await collect(graph.getStateHistory(thread()))).map(({ values }) =>
      values.guards?.read?.list?.pieces.map(({ value }) => value),
    );
    expect(kept.flat()).toContain("[100]");
    expect(kept.flat()).not.toContain("[105]");
  });

  test.each([
    [{ incomplete: END }, { table: { rows: [100, 102] }, ended: '"xx"' }],
    [{}, {}],
  ])("with items set aside is written only under the route incomplete: %j", async (routes, written) => {
    const into = (table, _, { setAside }) => ({ table, ended: setAside[0].item });
    const { graph } = graphOf({ into, routes, list: { setAside: 1 } });
    const { table, ended, guards } = await graph.invoke({ text: "100\nxx\n102" }, thread());
    expect({ table, ended }).toEqual(written);
    expect([guards.read.status, guards.read.digest]).toEqual(["incomplete", undefined]);
  });

  test("keeps one piece's secret out of the issues that another is sent back with", async () => {
    let joins = 0;
    const rules = [({ rows }) => (joins++ ? [] : { path: ["rows", 0], message: `differs from ${rows[1]}` })];
    const events = [];
    const redact = (text) => text.replace("[101]", "[#]");
    const output = defineContract({ schema: Rows, rules });
    const { graph } = graphOf({
      output,
      redact,
      list: { size: 4 },
      onAttempt: (event) => events.push(event),
    });
    const { guards, table } = await graph.invoke({ text: textOf(2) }, thread());
    const recorded = await Promise.all(events.map((event) => toRecordedAttempt(event)));
    expect(table.rows).toEqual([100, 101]);
    expect(JSON.stringify([guards, recorded])).not.toContain("from 101");
  });

  test("is announced, with its history whole, when a retryPolicy has only the joining left to do", async () => {
    const faults = ["onAttempt", "rule"];
    const failOnce = (what) => {
      if (faults[0] === what) throw new Error(faults.shift());
    };
    const node = guardedNode((_, { attempt }) => copy(attempt.source).text, {
      output: defineContract({ schema: Rows, rules: [() => failOnce("rule")] }),
      into: "table",
      list: { at: "rows", source: ({ text }) => text, size: 4 },
      redact: (text) => text,
      onAttempt: () => failOnce("onAttempt"),
    });
    const retryPolicy = { maxAttempts: 4, initialInterval: 1, jitter: false, logWarning: false };
    const graph = new StateGraph(State)
      .addNode("read", node, { retryPolicy })
      .addEdge(START, "read")
      .compile();
    const chunks = await collect(graph.stream({ text: textOf(3) }, { streamMode: ["custom", "values"] }));
    const { table, guards } = chunks.at(-1)[1];
    expect([table.rows, guards.read.attempts.map(({ part }) => part)]).toEqual([numbers(3), [1, 2, 3]]);
    expect(chunks.filter(([, { type }]) => type === "guard:accepted")).toHaveLength(1);
  });

  test("does not quote one piece as the last reply when a reviewer has it read again", async () => {
    const quoted = [];
    const node = guardedNode(
      (_, { attempt: { source, messages, feedback } }) => {
        quoted.push(messages[0]?.text);
        return feedback.includes("reviewer") ? copy(source).text : '{"rows": ["x"]}';
      },
      {
        output: Rows,
        into: "table",
        maxAttempts: 1,
        list: { at: "rows", source: ({ text }) => text, size: 4 },
      },
    );
    const builder = new StateGraph(State)
      .addNode("read", node)
      .addNode("review", reviewNode({ after: "read" }))
      .addEdge(START, "read");
    addRetryEdges(builder, "read", { ok: END, failed: "review" });
    const graph = addOutcomeEdges(builder, "review", { ok: END, failed: END }).compile({
      checkpointer: new MemorySaver(),
    });
    const { visit } = (await graph.invoke({ text: textOf(2) }, thread())).__interrupt__[0].value;
    const resume = { type: "retry", visit, guidance: "Numbers only." };
    expect((await graph.invoke(new Command({ resume }), thread())).table.rows).toEqual(numbers(2));
    expect(quoted.join()).not.toContain("rows");
  });

  describe("through guardedModel", () => {
    const copier = () => scriptedModel(Array(20).fill((prompt) => copy(prompt[1].text, 3)));

    test.each([
      ["a text", textOf(8), (source) => source],
      ["units as JSON", numbers(8), (source) => JSON.stringify(source)],
      ["units on lines", numbers(8), (source) => source.join("\n")],
    ])("puts each piece of %s in the prompt", async (_, source, show) => {
      const model = copier();
      const reader = guardedModel(model).withStructuredOutput(Rows, {
        list: { at: "rows", source: () => source },
      });
      const { value, message } = await reader.safe([
        new SystemMessage("Copy."),
        `Rows: $& ${show(source)} Thanks.`,
      ]);
      expect([value.rows, JSON.parse(message.text).rows]).toEqual([numbers(8), numbers(8)]);
      expect(model.prompts.at(-1)[1].text).toMatch(/^Rows: \$& [^]{3,12} Thanks.$/);
    });

    test.each([
      ["Nothing.", 0],
      ["100\n101 and 100\n101", 2],
    ])("refuses a prompt that does not hold the source once: %j", async (prompt, times) => {
      const model = copier();
      const reader = guardedModel(model).withStructuredOutput(Rows, {
        list: { at: "rows", source: () => textOf(2) },
      });
      await expect(reader.invoke(prompt)).rejects.toThrow(`exactly once, and holds it ${times} times`);
      expect(model.prompts).toEqual([]);
    });

    test("as a node takes its source from the state", async () => {
      const node = guardedModel(copier())
        .withStructuredOutput(Rows, { list: { at: "rows", source: ({ text }) => text } })
        .asNode({ prompt: ({ text }) => ["Copy.", text], into: "table" });
      expect((await node({ text: textOf(8) })).table.rows).toEqual(numbers(8));
    });
  });
});
