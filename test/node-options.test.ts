// A contract chosen for each run, the runtime in `into`, and `catchErrors`.
import { Command, END, interrupt, MemorySaver, Send, START, StateGraph } from "@langchain/langgraph";
import { type } from "arktype";
import { addOutcomeEdges, addRetryEdges, guardedNode, reviewNode } from "guarded-node";
import { defineContract } from "guarded-node/core";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  aloneGraph,
  BAD,
  Count,
  failuresOf,
  GOOD,
  routedBuilder,
  routedGraph,
  State,
  thread,
  writerOf,
} from "./support/graphs.js";

describe("an output function", () => {
  const output = async ({ topic }, { context }) =>
    z.object({ n: z.literal(topic.length + (context?.more ?? 0)) });

  test("picks the contract from the state and the runtime of each run", async () => {
    const graph = routedGraph(writerOf([GOOD, '{"n": 5}', '{"n": 3}'], { output }).node);
    expect(failuresOf((await graph.invoke({}, thread())).guards.writer)).toEqual(["schema", "ok"]);
    expect((await graph.invoke({ topic: "ab" }, { ...thread(), context: { more: 1 } })).count).toEqual({
      n: 3,
    });
  });

  test("holds a reviewer's value too", async () => {
    const builder = routedBuilder(writerOf([GOOD], { output, maxAttempts: 1 }).node).addNode(
      "review",
      reviewNode({ after: "writer" }),
    );
    addRetryEdges(builder, "writer", { ok: "publish", failed: "review" });
    const graph = addOutcomeEdges(builder, "review", { ok: "publish", failed: "fallback" }).compile({
      checkpointer: new MemorySaver(),
    });
    const supply = ({ __interrupt__: [{ value }] }, n) =>
      graph.invoke(new Command({ resume: { type: "value", visit: value.visit, value: { n } } }), thread());
    const refused = await supply(await graph.invoke({}, thread()), 4);
    expect(refused.count).toBeUndefined();
    expect((await supply(refused, 5)).count).toEqual({ n: 5 });
  });

  test("must give a schema, and an ArkType schema is not taken for one", async () => {
    await expect(writerOf([GOOD], { output: () => "n" }).node({})).rejects.toThrow(
      /output function returns must be a schema/,
    );
    expect((await writerOf([GOOD], { output: type({ n: "number" }) }).node({})).count).toEqual({ n: 1 });
  });
});

test("into gets the runtime", async () => {
  const into = ({ n }, _, { runtime }) => ({ ended: `${runtime.context.user} ${n}` });
  const state = await aloneGraph(writerOf([GOOD], { into }).node).invoke(
    {},
    { ...thread(), context: { user: "ana" } },
  );
  expect(state.ended).toBe("ana 1");
});

describe("catchErrors", () => {
  const outage = new Error("500 from host-7");

  test("ends the visit as error, for onFail and the routes, and keeps the attempts before it", async () => {
    const causes = [];
    const onFail = (error) => void causes.push([error.status, error.cause]);
    const redact = (text) => text.replace("host-7", "#");
    const { ended, guards } = await routedGraph(
      writerOf([BAD, outage], { catchErrors: true, onFail, redact }).node,
    ).invoke({}, thread());
    expect([ended, guards.writer.status, failuresOf(guards.writer)]).toEqual([
      "fallback",
      "error",
      ["schema"],
    ]);
    expect(guards.writer.issues).toMatchObject([
      { code: "error", message: "the function threw Error: 500 from #" },
    ]);
    expect(causes).toEqual([["error", outage]]);
  });

  test("lets an item's siblings finish", async () => {
    const item = guardedNode(({ id }) => (id === "b" ? Promise.reject(outage) : GOOD), {
      output: Count,
      into: () => ({}),
      key: ({ id }) => id,
      catchErrors: true,
    });
    const builder = new StateGraph(State)
      .addNode("item", item)
      .addNode("report", () => ({ ended: "report" }))
      .addConditionalEdges(START, () => ["a", "b", "c"].map((id) => new Send("item", { id })), ["item"]);
    const { guards, ended } = await addRetryEdges(builder, "item", { ok: END, failed: END, error: "report" })
      .compile()
      .invoke({});
    expect([ended, ...Object.values(guards).map(({ status }) => status)]).toEqual([
      "report",
      "ok",
      "error",
      "ok",
    ]);
  });

  test("lets an interrupt, an abort and a rule's error through", async () => {
    const options = { output: Count, into: "count", catchErrors: true };
    const paused = await routedGraph(guardedNode(() => interrupt("?"), options)).invoke({}, thread());
    expect(paused.__interrupt__).toHaveLength(1);

    const stop = new AbortController();
    const aborting = guardedNode((_, { signal }) => {
      stop.abort(new Error("stopped"));
      signal.throwIfAborted();
    }, options);
    await expect(aborting({}, { signal: stop.signal })).rejects.toThrow("stopped");

    const output = defineContract({ schema: Count, rules: [() => Promise.reject(outage)] });
    await expect(
      routedGraph(guardedNode(() => GOOD, { ...options, output })).invoke({}, thread()),
    ).rejects.toBe(outage);
  });
});
