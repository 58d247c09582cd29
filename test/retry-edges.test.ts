import { Command, END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { InMemoryCache } from "@langchain/langgraph-checkpoint";
import { addRetryEdges, GuardsAnnotation, guardedNode } from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  aloneGraph,
  BAD,
  Count,
  collect,
  failuresOf,
  GOOD,
  routedBuilder,
  routedGraph,
  State,
  thread,
  writerOf,
} from "./support/graphs.js";

const routes = { ok: "publish", failed: "fallback" };
const crash = new Error("crash");
const steps = async (graph, input = {}) =>
  (await collect(graph.stream(input, thread()))).flatMap(Object.keys);

describe("routing", () => {
  test("each attempt is a step, and a rejected one writes nothing but guards", async () => {
    const updates = await collect(routedGraph(writerOf([BAD, BAD, GOOD]).node).stream({}, thread()));
    expect(
      updates.flatMap(Object.entries).map(([node, update]) => [node, ...Object.keys(update)].join(" ")),
    ).toEqual(["writer guards", "writer_retry guards", "writer_retry count guards", "publish ended"]);
  });

  test("a failure follows the route named after its status, or else failed", async () => {
    const ending = async (replies) => {
      const builder = routedBuilder(writerOf(replies, { maxAttempts: 1 }).node).addNode("apologise", () => ({
        ended: "apologise",
      }));
      const { ended, count } = await addRetryEdges(builder, "writer", { ...routes, refused: "apologise" })
        .compile()
        .invoke({});
      return [ended, count];
    };
    expect(await ending([{ text: GOOD, finish: "refusal" }])).toEqual(["apologise", undefined]);
    expect(await ending([BAD])).toEqual(["fallback", undefined]);
  });

  test("ok may be a list", async () => {
    const builder = routedBuilder(writerOf([GOOD]).node).addNode("index", () => ({}));
    expect(
      await steps(addRetryEdges(builder, "writer", { ...routes, ok: ["publish", "index"] }).compile()),
    ).toEqual(expect.arrayContaining(["index", "publish"]));
  });

  test("retryVia passes through a node for the failures that it names", async () => {
    const { node, model } = writerOf(['{"n": 1', BAD, GOOD]);
    const builder = routedBuilder(node).addNode("shorten", () => ({ topic: "waves" }));
    expect(
      await steps(
        addRetryEdges(builder, "writer", { ...routes, retryVia: { truncated: "shorten" } }).compile(),
      ),
    ).toEqual(["writer", "shorten", "writer_retry", "writer_retry", "publish"]);
    expect(model.prompts[1][0].text).toBe("Count the waves.");
  });

  test("the edges are drawn with their labels", async () => {
    const { edges } = await routedGraph(writerOf([]).node).getGraphAsync();
    expect(
      edges
        .filter((edge) => edge.conditional)
        .map(({ source, data, target }) => `${source} -${data}-> ${target}`),
    ).toMatchInlineSnapshot(`
      [
        "writer -ok-> publish",
        "writer -failed-> fallback",
        "writer -retry-> writer_retry",
        "writer_retry -ok-> publish",
        "writer_retry -failed-> fallback",
        "writer_retry -retry-> writer_retry",
      ]
    `);
  });

  test("the function stays free for other graphs", async () => {
    const { node } = writerOf([BAD, GOOD]);
    routedGraph(node);
    expect(await steps(aloneGraph(node))).toEqual(["writer"]);
  });

  test("the retry node has the node's input schema, and no cache", async () => {
    const inputs = [];
    const node = guardedNode((state) => (inputs.push(state) < 3 ? BAD : GOOD), {
      output: Count,
      into: "count",
    });
    const graph = routedGraph(
      node,
      { input: new StateSchema({ topic: z.string() }), cachePolicy: true },
      { cache: new InMemoryCache() },
    );
    expect((await graph.invoke({ topic: "tides" }, thread())).ended).toBe("publish");
    expect(inputs).toEqual(Array.from({ length: 3 }, () => ({ topic: "tides" })));
  });

  test("a choose that throws fails the run where a resume can mend it", async () => {
    let choice = "nowhere";
    const { node, seen } = writerOf([GOOD]);
    const graph = addRetryEdges(routedBuilder(node), "writer", {
      ...routes,
      ok: { to: ["publish"], choose: () => choice },
    }).compile({ checkpointer: new MemorySaver() });
    await expect(graph.invoke({}, thread())).rejects.toThrow(
      'returned "nowhere", which is not in its "to": publish',
    );
    choice = "publish";
    expect((await graph.invoke(null, thread())).ended).toBe("publish");
    expect(seen).toHaveLength(1);
  });
});

describe("attempts are counted rightly after", () => {
  test("a loop revisit", async () => {
    const { node, numbers } = writerOf([BAD, GOOD, BAD, '{"n": 2}']);
    const builder = new StateGraph(State).addNode("writer", node).addEdge(START, "writer");
    const ok = { to: ["writer", END], choose: ({ count }) => (count.n < 2 ? "writer" : END) };
    const { guards } = await addRetryEdges(builder, "writer", { ok, failed: END }).compile().invoke({});
    expect(numbers()).toEqual([1, 2, 1, 2]);
    expect(guards.writer.attempts).toHaveLength(2);
  });

  test("a second invoke, whose failure leaves the last valid value", async () => {
    const { node, numbers } = writerOf([GOOD, BAD, BAD, BAD]);
    const graph = routedGraph(node);
    const [first, second] = [await graph.invoke({}, thread()), await graph.invoke({}, thread())];
    expect(numbers()).toEqual([1, 1, 2, 3]);
    expect(second).toMatchObject({ count: { n: 1 }, ended: "fallback" });
    expect(second.guards.writer.id).not.toBe(first.guards.writer.id);
  });

  async function crashed(rest) {
    const writer = writerOf([BAD, crash, ...rest]);
    const graph = routedGraph(writer.node);
    await expect(graph.invoke({}, thread())).rejects.toBe(crash);
    return { ...writer, graph };
  }

  test("a crash and a resume", async () => {
    const { graph, numbers, model } = await crashed([GOOD]);
    expect(failuresOf((await graph.invoke(null, thread())).guards.writer)).toEqual(["schema", "ok"]);
    expect(numbers()).toEqual([1, 2, 2]);
    expect(model.prompts[2].map(({ text }) => text)).toEqual(model.prompts[1].map(({ text }) => text));
  });

  test("a crash and new input", async () => {
    const { graph, numbers } = await crashed([GOOD]);
    expect(failuresOf((await graph.invoke({ topic: "waves" }, thread())).guards.writer)).toEqual(["ok"]);
    expect(numbers()).toEqual([1, 2, 1]);
  });

  test("updateState", async () => {
    const { graph, numbers, model } = await crashed([GOOD]);
    await graph.updateState(thread(), { topic: "waves" });
    expect((await graph.invoke(null, thread())).ended).toBe("publish");
    expect([numbers(), model.prompts[2][0].text]).toEqual([[1, 2, 2], "Count the waves."]);
  });

  test("a fork", async () => {
    const { node, numbers } = writerOf([BAD, BAD, BAD, GOOD]);
    const graph = routedGraph(node);
    await graph.invoke({}, thread());
    const afterFirst = (await collect(graph.getStateHistory(thread()))).find(
      ({ values }) => values.guards.writer?.attempts.length === 1,
    );
    const { guards } = await graph.invoke(
      null,
      await graph.updateState(afterFirst.config, { topic: "waves" }),
    );
    expect([numbers(), failuresOf(guards.writer)]).toEqual([
      [1, 2, 3, 2],
      ["schema", "ok"],
    ]);
  });

  test("a second branch has entered the node while the first visit ended", async () => {
    const node = guardedNode((_, { attempt }) => (attempt.isRetry ? GOOD : BAD), {
      output: Count,
      into: "count",
    });
    const builder = routedBuilder(node)
      .addNode("detour", () => ({}))
      .addEdge(START, "detour")
      .addEdge("detour", "writer");
    const taken = await steps(addRetryEdges(builder, "writer", routes).compile());
    expect(taken.filter((name) => name.startsWith("writer")).toSorted()).toEqual([
      "writer",
      "writer",
      "writer_retry",
      "writer_retry",
    ]);
  });

  test("a caller has seeded guards with a visit from the future", async () => {
    const { node, numbers } = writerOf([BAD, BAD, BAD]);
    const guards = { writer: { v: 1, id: "seed", status: "ok", attempts: [], rev: "zzz" } };
    expect((await routedGraph(node).invoke({ guards }, thread())).ended).toBe("fallback");
    expect(numbers()).toEqual([1, 2, 3]);
  });
});

describe("misuse names the fix", () => {
  const builder = () => routedBuilder(writerOf([]).node);

  test.each([
    ["writer", { ok: "publish" }, 'need "failed"'],
    ["writer", { ...routes, exhausted: "fallback" }, 'has no route called "exhausted"'],
    ["writer", { ...routes, retryVia: { cut: "publish" } }, 'not "cut"'],
    ["writer", { ...routes, ok: () => "publish" }, "use ok: { to: [...], choose }"],
    ["publish", routes, '"publish" is not guarded'],
    ["nobody", routes, 'has no node "nobody"'],
  ])("for %s with %j", (name, given, message) => {
    expect(() => addRetryEdges(builder(), name, given)).toThrow(message);
  });

  test("for a plain edge or a barrier from the node, whenever it is added", () => {
    expect(() => addRetryEdges(builder(), "writer", routes).addEdge("writer", "publish").compile()).toThrow(
      "would fire after a failure too",
    );
    expect(() =>
      addRetryEdges(builder().addEdge(["writer", "fallback"], "publish"), "writer", routes).compile(),
    ).toThrow('name "publish" in the ok route');
  });

  test("for a retryVia node that is shared", () => {
    const shared = builder()
      .addNode("other", writerOf([]).node)
      .addNode("wait", () => ({}))
      .addEdge(START, "other");
    for (const name of ["writer", "other"]) addRetryEdges(shared, name, { ...routes, retryVia: "wait" });
    expect(() => shared.compile()).toThrow("serves that node alone");
  });

  test.each([
    [{ ...routes, ok: "pubish" }, 'The ok route of "writer" leads to "pubish"'],
    [{ ...routes, retryVia: "fallback" }, "serves that node alone"],
  ])("at compile() for %j", (given, message) => {
    expect(() => addRetryEdges(builder(), "writer", given).compile()).toThrow(message);
  });

  test("for a subgraph's node of the same name that has replaced the visit", async () => {
    const inner = new StateGraph(GuardsAnnotation)
      .addNode("writer", writerOf([GOOD], { into: () => ({}) }).node)
      .addEdge(START, "writer");
    const outer = routedBuilder(writerOf([BAD]).node)
      .addNode("inner", inner.compile())
      .addEdge(START, "inner");
    await expect(addRetryEdges(outer, "writer", routes).compile().invoke({})).rejects.toThrow(
      "name of its own",
    );
  });

  test("for a Command", async () => {
    const node = guardedNode(() => new Command({ goto: "publish" }), { output: Count, into: "count" });
    await expect(routedGraph(node).invoke({}, thread())).rejects.toThrow("ok: { to, choose }");
  });
});
