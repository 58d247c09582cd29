// A plain node that is routed by the update of safe().
import { Command, END, MemorySaver, Send, START, StateGraph } from "@langchain/langgraph";
import { actionNode, addOutcomeEdges, memoryLedger } from "guarded-node";
import { describe, expect, test } from "vitest";
import { has } from "../support/features.js";
import { BAD, Count, GOOD, State, thread } from "../support/graphs.js";
import { guarding } from "./support.js";

const down = () => {
  throw new Error("HTTP 500");
};

function setup(replies, { options, wrap = (update) => update, routes, publishOptions } = {}) {
  const counter = guarding(replies, { maxAttempts: 1 }).model.withStructuredOutput(Count);
  const ran = [];
  const node = async (state) => {
    const { value, update } = await counter.safe("?");
    return wrap({ ...update, ...(state.guards && value && { count: value }) }, state);
  };
  const builder = new StateGraph(State)
    .addNode("writer", node, options)
    .addNode("publish", () => void ran.push("publish"), publishOptions)
    .addNode("fallback", () => void ran.push("fallback"));
  addOutcomeEdges(builder, "writer", { ok: "publish", failed: "fallback", ...routes });
  return { builder, ran };
}
const compiled = (builder, options = {}) => builder.compile({ checkpointer: new MemorySaver(), ...options });
const sending = (builder, length) =>
  builder.addConditionalEdges(START, () => Array.from({ length }, () => new Send("writer", {})));

test("an earlier run's visit, handed back with the state, does not route it", async () => {
  let turn = 0;
  const wrap = (update, state) => (++turn === 1 ? { ...state, ...update } : { ...update, ...state });
  const { builder, ran } = setup([GOOD, BAD], { wrap });
  const graph = compiled(builder.addEdge(START, "writer"));
  await graph.invoke({}, thread());
  await expect(graph.invoke({}, thread())).rejects.toThrow(/must return the update that safe/);
  expect(ran).toEqual(["publish"]);
});

test("a Command and a plain edge are refused", async () => {
  const { builder } = setup([GOOD], { wrap: (update) => new Command({ update, goto: "publish" }) });
  await expect(builder.addEdge(START, "writer").compile().invoke({})).rejects.toThrow(/edges do the routing/);
  expect(() => setup([]).builder.addEdge(START, "writer").addEdge("writer", "publish").compile()).toThrow(
    /would fire after a failure too/,
  );
});

test("a join with another branch must be deferred, and then runs once", async () => {
  const forked = ({ builder }) =>
    builder
      .addNode("a", () => ({}))
      .addNode("b", () => ({}))
      .addEdge(START, "writer")
      .addEdge(START, "a")
      .addEdge("a", "b")
      .addEdge("b", "publish")
      .compile();
  expect(() => forked(setup([GOOD]))).toThrow(/defer: true/);
  const deferred = setup([GOOD], { publishOptions: { defer: true } });
  await forked(deferred).invoke({});
  expect(deferred.ran).toEqual(["publish"]);
});

test("an error from choose is mended by a resume, with no second request", async () => {
  const choices = [down, down];
  const choose = () => choices.shift()?.() ?? "publish";
  const { builder, ran } = setup([GOOD], { routes: { ok: { to: ["publish"], choose } } });
  const graph = compiled(builder.addEdge(START, "writer"));
  await expect(graph.invoke({}, thread())).rejects.toThrow("HTTP 500");
  await graph.invoke(null, thread());
  expect(ran).toEqual(["publish"]);
});

describe("as a Send target", () => {
  test("each item follows its own route, and each of those nodes runs once", async () => {
    const { builder, ran } = setup([GOOD, BAD, GOOD, BAD, GOOD]);
    await sending(builder, 5).compile().invoke({});
    expect(ran.toSorted()).toEqual(["fallback", "publish"]);
  });

  test("updateState keeps the routes of all items", async () => {
    const { builder } = setup([BAD, GOOD]);
    const graph = compiled(sending(builder, 2), { interruptAfter: ["writer"] });
    await graph.invoke({}, thread());
    await graph.updateState(thread(), { topic: "waves" }, "writer");
    expect((await graph.getState(thread())).next.toSorted()).toEqual(["fallback", "publish"]);
  });
});

test.each([
  [GOOD, "publish"],
  [BAD, "fallback"],
])("updateState keeps its route: %#", async (reply, next) => {
  const graph = compiled(setup([reply]).builder.addEdge(START, "writer"), { interruptAfter: ["writer"] });
  await graph.invoke({}, thread());
  await graph.updateState(thread(), { count: { n: 7 } });
  expect((await graph.getState(thread())).next).toEqual([next]);
});

describe.runIf(has.errorHandler).each([
  ["an error", down, {}],
  ["a timeout", () => new Promise(() => {}), { timeout: 1000 }],
])("under an errorHandler, %s", (_, reply, timeout) => {
  const options = { ...timeout, errorHandler: () => ({}) };

  test("leaves no earlier status in guards", async () => {
    const { builder, ran } = setup([GOOD, reply], { options });
    const graph = compiled(builder.addEdge(START, "writer"));
    await graph.invoke({}, thread());
    const { guards } = await graph.invoke({}, thread());
    expect([guards.writer.status, ran]).toEqual(["error", ["publish"]]);
  });

  test("is one item's alone", async () => {
    const { guards } = await sending(setup([GOOD, reply, reply], { options }).builder, 3)
      .compile()
      .invoke({});
    expect(
      Object.values(guards)
        .map(({ item, status }) => `${item} ${status}`)
        .toSorted(),
    ).toEqual(["0 ok", "1 error", "2 error"]);
  });
});

test.each([
  [(update) => update, "applied", [{ n: 1 }]],
  [(update) => ({ ...update, count: { n: 2 } }), "blocked", []],
])("an action after it uses only the accepted value: %#", async (wrap, status, effects) => {
  const done = [];
  const act = actionNode((_, { value }) => void done.push(value), {
    after: "writer",
    value: ({ count }) => count,
    idempotencyKey: ({ topic }) => topic,
    ledger: memoryLedger(),
  });
  const { builder } = setup([GOOD], { wrap });
  builder.addNode("act", act).addEdge(START, "writer").addEdge("publish", "act");
  addOutcomeEdges(builder, "act", { ok: END, failed: END });
  const { guards } = await compiled(builder).invoke({}, thread());
  expect([guards.act.status, done]).toEqual([status, effects]);
});
