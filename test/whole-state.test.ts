// State holds one value and that value's status, whatever came before.
import { Annotation, Command, END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import {
  actionNode,
  addOutcomeEdges,
  addRetryEdges,
  GuardsAnnotation,
  GuardsValue,
  guardedNode,
  memoryLedger,
  sendBack,
} from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { has } from "./support/features.js";
import {
  aloneGraph,
  BAD,
  collect,
  failuresOf,
  GOOD,
  routedBuilder,
  thread,
  writerOf,
} from "./support/graphs.js";
import { reviewGraph } from "./support/review-graph.js";

describe("a field that a value takes back", () => {
  const output = z.object({ text: z.string(), cc: z.array(z.string()).optional() });
  const FIRST = '{"text": "one", "cc": ["press"]}';
  const stateOf = (cc) => Annotation.Root({ text: Annotation(), cc, ...GuardsAnnotation.spec });
  const states = [
    ["no reducer", stateOf(Annotation())],
    ["a schema", new StateSchema({ ...output.partial().shape, guards: GuardsValue })],
    ["a reducer that replaces", stateOf(Annotation({ reducer: (_, next) => next }))],
    ["one that passes over nothing", stateOf(Annotation({ reducer: (held, next) => next ?? held }))],
  ];
  async function twoTurns(State, ...replies) {
    const graph = aloneGraph(
      guardedNode(() => replies.shift(), { output }),
      undefined,
      State,
    );
    await graph.invoke({}, thread());
    const updates = await collect(graph.stream({}, thread()));
    return { ...(await graph.getState(thread())).values, updates };
  }

  test.each(states)("is cleared by null, with %s", async (_, State) => {
    const { text, cc, updates } = await twoTurns(State, FIRST, '{"text": "two", "cc": null}');
    expect([text, cc, Object.keys(updates[0].writer)]).toEqual(["two", undefined, ["cc", "text", "guards"]]);
  });

  test("is cleared when the null was in an attempt before the accepted one", async () => {
    const { cc } = await twoTurns(states[0][1], FIRST, '{"cc": null}', '{"text": "two"}');
    expect(cc).toBeUndefined();
  });

  test("leaves a list alone whose reducer pushes onto it", async () => {
    const pushing = stateOf(Annotation({ reducer: (all, more) => (all.push(more), all), default: () => [] }));
    expect((await twoTurns(pushing, FIRST, '{"text": "two", "cc": null}')).cc).toEqual([["press"]]);
  });

  test("stays when a later turn only leaves it out, or its reducer gathers", async () => {
    const gathering = stateOf(Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }));
    expect((await twoTurns(states[0][1], FIRST, '{"text": "two"}')).cc).toEqual(["press"]);
    expect((await twoTurns(gathering, FIRST, '{"text": "two", "cc": null}')).cc).toEqual(["press"]);
  });

  test.each([...states, ["an into function", states[0][1], (value) => value]])(
    "is cleared after a critic, with %s",
    async (_, State, into?) => {
      const replies = [FIRST, "Hm.", '{"text": "two"}'];
      const builder = new StateGraph(State)
        .addNode(
          "writer",
          guardedNode(() => replies.shift(), { output, into }),
        )
        .addNode("critic", ({ text }) => (text === "one" ? sendBack("writer", "no cc") : {}))
        .addEdge(START, "writer");
      addRetryEdges(builder, "writer", { ok: "critic", failed: END });
      const { text, cc } = await addOutcomeEdges(builder, "critic", { ok: END, sendBack: "writer" })
        .compile()
        .invoke({});
      expect([text, cc]).toEqual(["two", undefined]);
    },
  );

  test.each([{ type: "value", value: { text: "two" } }, { type: "retry" }])(
    "is cleared after a reviewer's $type",
    async (decision) => {
      const replies = [FIRST, '{"text": "two"}'];
      const { graph } = reviewGraph({ replies, options: { output, into: undefined }, State: states[0][1] });
      const { visit } = (await graph.invoke({}, thread())).__interrupt__[0].value;
      const { text, cc } = await graph.invoke(new Command({ resume: { ...decision, visit } }), thread());
      expect([text, cc]).toEqual(["two", undefined]);
    },
  );
});

describe.runIf(has.errorHandler)("a throw under an errorHandler", () => {
  const errorHandler = () => ({ ended: "handler" });
  const throwing = (...replies) =>
    guardedNode(() => replies.shift() ?? Promise.reject(new Error("secret")), {
      output: z.object({ n: z.number() }),
      into: "count",
    });
  const routed = (builder) =>
    addRetryEdges(builder, "writer", { ok: "publish", failed: "fallback" }).compile({
      checkpointer: new MemorySaver(),
    });

  test.each([
    ["alone", (node) => aloneGraph(node, { errorHandler })],
    ["along edges", (node) => routed(routedBuilder(node, { errorHandler }))],
    ["by default", (node) => routed(routedBuilder(node).setNodeDefaults({ errorHandler }))],
  ])("ends the visit as error, with its attempts: %s", async (_, build) => {
    const graph = build(throwing(GOOD, BAD));
    await graph.invoke({}, thread());
    const { ended, guards } = await graph.invoke({}, thread());
    expect([ended, guards.writer.status, guards.writer.digest, failuresOf(guards.writer)]).toEqual([
      "handler",
      "error",
      undefined,
      ["schema"],
    ]);
    expect(JSON.stringify(guards)).not.toContain("secret");
  });

  test.each([
    ["its own", (node) => routedBuilder(node, { errorHandler, timeout: 500 })],
    ["the default", (node) => routedBuilder(node).setNodeDefaults({ errorHandler, timeout: 500 })],
  ])("does so after LangGraph's timeout too: %s", async (_, build) => {
    const graph = routed(build(throwing(BAD, new Promise(() => {}))));
    const { guards } = await graph.invoke({}, thread());
    expect([guards.writer.status, failuresOf(guards.writer)]).toEqual(["error", ["schema"]]);
  });

  test("replaces an action's earlier status", async () => {
    const pay = actionNode(({ topic }) => (topic === "down" ? Promise.reject(new Error("down")) : {}), {
      after: "writer",
      value: ({ count }) => count,
      idempotencyKey: ({ topic }) => topic,
      ledger: memoryLedger(),
    });
    const graph = routedBuilder(throwing(GOOD, GOOD))
      .addNode("pay", pay, { errorHandler })
      .addEdge("writer", "pay")
      .compile({ checkpointer: new MemorySaver() });
    expect((await graph.invoke({ topic: "up" }, thread())).guards.pay.status).toBe("applied");
    expect((await graph.invoke({ topic: "down" }, thread())).guards.pay.status).toBe("error");
  });

  test("keeps the status of a GuardError", async () => {
    const graph = aloneGraph(writerOf([GOOD, BAD], { maxAttempts: 1 }).node, { errorHandler });
    await graph.invoke({}, thread());
    expect((await graph.invoke({}, thread())).guards.writer.status).toBe("exhausted");
  });

  test("is not a throw without one, which a resume runs again", async () => {
    const graph = aloneGraph(throwing(undefined, GOOD));
    await expect(graph.invoke({}, thread())).rejects.toThrow("secret");
    expect((await graph.invoke(null, thread())).count).toEqual({ n: 1 });
  });
});

describe("a bigint", () => {
  const State = Annotation.Root({ name: Annotation(), order: Annotation(), ...GuardsAnnotation.spec });
  const nodeOf = (into) =>
    guardedNode(() => '{"id": 9007199254740993}', { output: z.object({ id: z.bigint() }), into });
  const build = (into, checkpointer?) =>
    new StateGraph(State).addNode("find", nodeOf(into)).addEdge(START, "find").compile({ checkpointer });

  test.each([
    ["order", "order.id"],
    [({ id }) => ({ order: new Map([["id", id]]) }), "order[0][1]"],
    [(order) => new Command({ update: { order } }), "id"],
  ])("is refused before it reaches a checkpoint: %#", async (into, place) => {
    const graph = build(into, new MemorySaver());
    await expect(graph.invoke({ name: "a" }, thread())).rejects.toThrow(
      `${place}, which a checkpoint cannot hold`,
    );
    expect((await graph.getState(thread())).values).toEqual({ name: "a", guards: {} });
  });

  test("passes with no checkpointer, or once into has converted it", async () => {
    expect((await build("order").invoke({})).order).toEqual({ id: 9007199254740993n });
    const converting = build(({ id }) => ({ order: String(id) }), new MemorySaver());
    expect((await converting.invoke({}, thread())).order).toBe("9007199254740993");
  });
});
