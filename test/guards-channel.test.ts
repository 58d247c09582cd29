import { setMaxListeners } from "node:events";
import {
  Annotation,
  Command,
  END,
  MemorySaver,
  Send,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { withLangGraph } from "@langchain/langgraph/zod";
import {
  actionNode,
  addOutcomeEdges,
  addRetryEdges,
  GuardsAnnotation,
  GuardsValue,
  GuardsZodMeta,
  guardedNode,
  memoryLedger,
  reviewNode,
  sendBack,
} from "guarded-node";
import { attemptsOfThread } from "guarded-node/recording";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { fanOutGraph } from "./support/fan-out-graph.js";
import { BAD, Count, collect, failuresOf, GOOD, thread } from "./support/graphs.js";

// LangChain adds an abort listener for each task of a fan-out.
setMaxListeners(0);

const Job = Annotation.Root({ id: Annotation(), total: Annotation(), ...GuardsAnnotation.spec });
const Jobs = Annotation.Root({ ids: Annotation(), ...GuardsAnnotation.spec });
const statuses = ({ guards }) =>
  Object.fromEntries(Object.entries(guards).map(([slot, { status }]) => [slot, status]));
const idsUpTo = (length) => Array.from({ length }, (_, id) => `doc-${id}`);

/** Fails for an id that begins with "bad". */
const counter = (options = {}, asked = []) =>
  guardedNode(({ id }) => (asked.push(id) && id.startsWith("bad") ? BAD : GOOD), {
    output: Count,
    into: () => ({}),
    onFail: () => ({}),
    maxAttempts: 1,
    ...options,
  });
const keyed = (asked?) => counter({ key: ({ id }) => id }, asked);
const only = (name, node, options?, state = Job) =>
  new StateGraph(state).addNode(name, node, options).addEdge(START, name);
const sendingTo = (name, node, options?, state = Jobs) =>
  new StateGraph(state)
    .addNode(name, node, options)
    .addConditionalEdges(START, (all) => all.ids.map((id) => new Send(name, { id })), [name]);
const saved = (builder, options?) => builder.compile({ checkpointer: new MemorySaver(), ...options });

async function afterTurns(graph, inputs) {
  let state;
  for (const input of inputs) state = await graph.invoke(input, thread());
  return state;
}

describe("a cache hit", () => {
  function jsonCache() {
    const held = new Map();
    return {
      get: async (keys) =>
        keys
          .filter((key) => held.has(`${key}`))
          .map((key) => ({ key, value: JSON.parse(held.get(`${key}`)) })),
      set: async (pairs) => pairs.map(({ key, value }) => held.set(`${key}`, JSON.stringify(value))),
    };
  }
  const cachePolicy = { keyFunc: ([{ id }]) => id };

  test.each([
    ["node", (node) => only("count", node, { cachePolicy })],
    ["subgraph", (node) => only("inner", only("count", node).compile(), { cachePolicy })],
    [
      "node in a subgraph",
      (node) => only("inner", only("count", node, { cachePolicy }).compile({ cache: jsonCache() })),
    ],
  ])("on a %s shows the visit that it replays", async (_, build) => {
    const asked = [];
    const graph = saved(build(counter({}, asked)), { cache: jsonCache() });
    const seen = [];
    for (const id of ["bad", "a", "bad", "a"])
      seen.push(statuses(await graph.invoke({ id }, thread())).count);
    expect([seen, asked]).toEqual([
      ["exhausted", "ok", "exhausted", "ok"],
      ["bad", "a"],
    ]);
  });

  test.each([
    [["bad", "c", "a"], { "count[bad]": "exhausted", "count[c]": "ok", "count[a]": "ok" }],
    [["bad"], { "count[bad]": "exhausted" }],
  ])("in the fan-out %j shows those items and no others", async (ids, expected) => {
    const asked = [];
    const graph = saved(sendingTo("count", keyed(asked), { cachePolicy }), { cache: jsonCache() });
    expect(statuses(await afterTurns(graph, [{ ids: ["a", "bad"] }, { ids }]))).toEqual(expected);
    expect(asked.filter((id) => id === "bad")).toHaveLength(1);
  });

  test("is not undone by the copy that a subgraph hands back in the same step", async () => {
    const builder = only("count", counter(), { cachePolicy })
      .addNode("idle", only("noop", () => ({}), {}, GuardsAnnotation).compile())
      .addEdge(START, "idle");
    const state = await afterTurns(saved(builder, { cache: jsonCache() }), [
      { id: "bad" },
      { id: "a" },
      { id: "bad" },
    ]);
    expect(statuses(state)).toEqual({ count: "exhausted" });
  });
});

describe("a handoff to the parent", () => {
  const toParent = (update?) => new Command({ graph: Command.PARENT, goto: "next", update });
  const handingOff = (node, parent = Job) =>
    saved(
      only(
        "agent",
        only("first", counter()).addNode("last", node).addEdge("first", "last").compile(),
        { ends: ["next"] },
        parent,
      ).addNode("next", () => ({})),
    );
  const fromInto = counter({ into: (total) => toParent({ total }), onFail: () => toParent() });

  test.each([
    ["a", "ok"],
    ["bad", "exhausted"],
  ])("for %s brings every visit of the subgraph, over an earlier turn's", async (id, status) => {
    const state = await afterTurns(handingOff(fromInto), [{ id: "a" }, { id: "bad" }, { id }]);
    expect(statuses(state)).toEqual({ first: status, last: status });
    expect(state.guards.last).not.toHaveProperty("via");
  });

  test("works when the parent has no guards", async () => {
    const Bare = Annotation.Root({ id: Annotation(), total: Annotation() });
    expect(await handingOff(fromInto, Bare).invoke({ id: "a" }, thread())).toEqual({
      id: "a",
      total: { n: 1 },
    });
  });

  test("keeps an update that writes one key twice", async () => {
    const Log = Annotation.Root({
      ...Job.spec,
      log: Annotation({ reducer: (all, one) => [...all, one], default: () => [] }),
    });
    const node = counter({
      into: () =>
        toParent([
          ["log", 1],
          ["log", 2],
        ]),
    });
    const state = await handingOff(node, Log).invoke({ id: "a" }, thread());
    expect([state.log, statuses(state)]).toEqual([[1, 2], { first: "ok", last: "ok" }]);
  });

  test("by a plain node brings the visits that its update names", async () => {
    const state = await handingOff(({ guards }) => toParent({ guards })).invoke({ id: "bad" }, thread());
    expect(statuses(state)).toEqual({ first: "exhausted" });
  });

  test("from each item of a fan-out keeps them apart", async () => {
    const inner = only("count", counter({ into: () => toParent(), onFail: () => toParent() })).compile();
    const graph = sendingTo("inner", inner, { ends: ["next"] })
      .addNode("next", () => ({}))
      .compile();
    expect(statuses(await graph.invoke({ ids: ["bad", "a"] }))).toEqual({
      "count[0]": "exhausted",
      "count[1]": "ok",
    });
  });
});

describe("a Send to a subgraph", () => {
  test("shows each item, and a later fan-out of any size replaces them", async () => {
    const graph = saved(sendingTo("inner", only("count", counter()).compile()));
    const after = async (...ids) => statuses(await graph.invoke({ ids }, thread()));
    expect(await after("a", "bad", "b")).toEqual({
      "count[0]": "ok",
      "count[1]": "exhausted",
      "count[2]": "ok",
    });
    expect(await after("bad")).toEqual({ count: "exhausted" });
    expect(await after("bad", "a")).toEqual({ "count[0]": "exhausted", "count[1]": "ok" });
  });

  test("whose payload holds the whole state brings back no earlier item", async () => {
    const builder = new StateGraph(Jobs)
      .addNode("inner", only("count", counter()).compile())
      .addConditionalEdges(START, (state) => state.ids.map((id) => new Send("inner", { ...state, id })));
    const state = await afterTurns(saved(builder), [{ ids: ["a", "b", "c"] }, { ids: ["bad", "a"] }]);
    expect(statuses(state)).toEqual({ "count[0]": "exhausted", "count[1]": "ok" });
  });

  test("keeps the keys of a node that has them, and shows through a further graph", async () => {
    const middle = sendingTo(
      "inner",
      only("count", keyed()).addNode("other", counter()).addEdge("count", "other").compile(),
    );
    expect(
      statuses(
        await only("middle", middle.compile(), {}, Jobs)
          .compile()
          .invoke({ ids: ["bad", "a"] }),
      ),
    ).toEqual({
      "count[bad]": "exhausted",
      "count[a]": "ok",
      "other[0]": "exhausted",
      "other[1]": "ok",
    });
  });

  test("gives retry edges, a critic, a review and an action their own item's visit", async () => {
    const paid = [];
    const write = guardedNode(({ id }, { attempt }) => (id === "bad" ? BAD : { n: attempt.number }), {
      output: Count,
      into: "total",
    });
    const pay = actionNode(({ id }, { value }) => void paid.push(`${id} ${value.n}`), {
      after: "write",
      value: ({ total }) => total,
      idempotencyKey: ({ id }) => id,
      ledger: memoryLedger(),
    });
    const inner = only("write", write)
      .addNode("critic", ({ id, total }) => (id === "weak" && total.n === 1 ? sendBack("write", "more") : {}))
      .addNode("review", reviewNode({ after: "write" }))
      .addNode("pay", pay);
    addRetryEdges(inner, "write", { ok: "critic", failed: "review" });
    addOutcomeEdges(inner, "critic", { ok: "pay", sendBack: "write" });
    addOutcomeEdges(inner, "review", { ok: "pay", failed: END });
    addOutcomeEdges(inner, "pay", { ok: END, failed: END });
    const graph = saved(sendingTo("inner", inner.compile()));

    const { __interrupt__: pauses } = await graph.invoke({ ids: ["a", "bad", "weak"] }, thread());
    expect(pauses).toMatchObject([{ value: { status: "exhausted" } }]);
    const resume = { type: "value", value: { n: 9 }, visit: pauses[0].value.visit };
    const { guards } = await graph.invoke(new Command({ resume }), thread());
    expect(paid.toSorted()).toEqual(["a 1", "bad 9", "weak 2"]);
    expect(
      [0, 1, 2].map((item) => [guards[`pay[${item}]`].status, ...failuresOf(guards[`write[${item}]`])]),
    ).toEqual([
      ["applied", "ok"],
      ["applied", "schema", "schema", "schema", "ok"],
      ["applied", "rule", "ok"],
    ]);
    expect(guards["review[1]"].status).toBe("ok");
  });
});

test("a Command with no update takes the visit too", async () => {
  const node = counter({ onFail: () => new Command({ goto: END }) });
  expect(statuses(await only("count", node).compile().invoke({ id: "bad" }))).toEqual({ count: "exhausted" });
});

test("items that share a key each keep a place", async () => {
  const graph = saved(sendingTo("count", counter({ key: () => "k" })));
  expect(statuses(await graph.invoke({ ids: ["a", "bad", "b"] }, thread()))).toEqual({
    "count[k]": "ok",
    "count[k]#2": "exhausted",
    "count[k]#3": "ok",
  });
  expect((await attemptsOfThread(graph, thread())).map(({ node, item }) => node + item)).toEqual(
    Array(3).fill("countk"),
  );
});

describe.each([
  ["Annotation", Jobs],
  ["StateSchema", new StateSchema({ ids: z.any(), guards: GuardsValue })],
  ["zod", z.object({ ids: z.any(), guards: withLangGraph(z.custom(), GuardsZodMeta) })],
])("with %s", (_, state) => {
  test.each([20, 200])("the %i items of a fan-out are merged into one copy", async (size) => {
    const builder = sendingTo("count", keyed(), {}, state);
    const channel = builder.channels.guards;
    const { operator } = channel;
    const copies = new Set();
    channel.operator = function (...args) {
      const merged = operator.apply(this, args);
      copies.add(merged);
      return merged;
    };
    await builder.compile().invoke({ ids: idsUpTo(size) });
    expect([...copies].map((copy) => Object.keys(copy).length)).toEqual([size]);
  });

  test("no value that a stream, a router or the checkpointer was given changes afterwards", async () => {
    const given = [];
    const note = (guards) => given.push([guards, structuredClone(guards)]);
    const checkpointer = new MemorySaver();
    const put = checkpointer.put.bind(checkpointer);
    checkpointer.put = (config, checkpoint, ...rest) =>
      note(checkpoint.channel_values.guards) && put(config, checkpoint, ...rest);
    const graph = sendingTo("count", keyed(), {}, state)
      .addNode("again", keyed())
      .addConditionalEdges(
        "count",
        ({ guards }) =>
          note(guards) && new Send("again", { id: Object.values(guards).findLast(({ item }) => item).id }),
      )
      .compile({ checkpointer });
    for (const ids of [
      ["a", "b"],
      ["b", "bad"],
    ]) {
      for await (const { guards } of await graph.stream({ ids }, { ...thread(), streamMode: "values" }))
        note(guards);
    }
    expect(given.length).toBeGreaterThan(12);
    expect(given.map(([value]) => value)).toEqual(given.map(([, then]) => then));
  });
});

test("the reducer, called directly, changes neither argument and keeps a fan-out together", async () => {
  const graph = sendingTo("count", keyed()).compile();
  const [a, b] = (await collect(graph.stream({ ids: ["a", "b"] }))).map(({ count }) =>
    Object.freeze(count.guards),
  );
  const first = GuardsValue.reducer({}, a);
  expect([GuardsValue.reducer(first, b), first].map(Object.keys)).toEqual([
    ["count[a]", "count[b]"],
    ["count[a]"],
  ]);
});

describe("a finished fan-out", () => {
  test.each([30, 300])(
    "of %i items leaves under 300 bytes each in later turns, and its history whole",
    async (size) => {
      const graph = fanOutGraph(new MemorySaver());
      const first = await graph.invoke(
        { ids: [...idsUpTo(size).map((id) => `slow-${id}`), "bad"] },
        thread(),
      );
      const { guards } = await graph.invoke({ ids: [] }, thread());
      const { "count[bad]": failed, total: _total, ...accepted } = guards;
      expect(JSON.stringify(accepted).length / size).toBeLessThan(300);
      expect([statuses({ guards }), failed]).toEqual([statuses(first), first.guards["count[bad]"]]);
      expect((await attemptsOfThread(graph, thread())).filter(({ item }) => item)).toHaveLength(
        2 * (size + 1),
      );
    },
  );

  test.each([
    ["loops", {}, 3],
    ["pauses", { interruptBefore: ["total"] }, 1],
  ])("keeps its attempts in the result of a run that %s", async (_, options, rounds) => {
    const asked = [];
    const builder = sendingTo("count", keyed())
      .addNode(
        "total",
        guardedNode(() => asked.push("total") && GOOD, { output: Count, into: () => ({}) }),
      )
      .addEdge("count", "total")
      .addConditionalEdges("total", () => (asked.length < rounds ? "total" : END));
    const inputs = [{ ids: ["a", "b"] }, ...("interruptBefore" in options ? [null] : [])];
    const { guards } = await afterTurns(saved(builder, options), inputs);
    expect([asked.length, guards["count[a]"].attempts]).toMatchObject([rounds, [{ reply: GOOD }]]);
  });
});
