import { AIMessage } from "@langchain/core/messages";
import { Command, MemorySaver, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { actionNode, GuardsValue, guardedNode, memoryLedger } from "guarded-node";
import { GuardError } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { refundGraph, Shop } from "../examples/refund.js";
import { thread } from "./support/graphs.js";

const FIFTY = '{"amount": 50}';
const request = { requestId: "r-1", complaint: "Cracked.", card: "visa" };

const supplyFive = ({ __interrupt__: [pause] }) =>
  new Command({ resume: { type: "value", value: { amount: 5 }, visit: pause.value.visit } });

function refunds(replies, compile = {}) {
  const shop = new Shop();
  const graph = refundGraph(scriptedModel(replies), shop, memoryLedger(), () => {}).compile({
    checkpointer: new MemorySaver(),
    ...compile,
  });
  const run = (input, id = "t") => graph.invoke(input, { ...thread(id), context: { user: "clerk-1" } });
  /** What is left behind: the action's status, the state's `paid`, and the money that has moved. */
  const outcome = async (input, id?) => {
    const { guards, paid } = await run(input, id);
    return [guards.pay?.status, paid, [...shop.payouts.values()]];
  };
  return { shop, graph, run, outcome };
}

test("the effect runs once, however many attempts the reply took, and a second delivery is a duplicate", async () => {
  const { outcome } = refunds(["No.", '{"amount": 99}', FIFTY, FIFTY]);
  expect(await outcome(request)).toEqual(["applied", 50, [50]]);
  expect(await outcome(request, "other")).toEqual(["duplicate", 50, [50]]);
});

test("the same key with another value is an error", async () => {
  const { run, shop, graph } = refunds([FIFTY, '{"amount": 20}']);
  await run(request);
  await expect(run(request, "other")).rejects.toThrow(
    'The key "refund:r-1" was used for a different value, whose effect has run',
  );
  expect([(await graph.getState(thread("other"))).values.paid, [...shop.payouts.values()]]).toEqual([
    undefined,
    [50],
  ]);
});

test("an action cannot follow an item of a fan-out", async () => {
  const effect = vi.fn();
  const propose = guardedNode(() => FIFTY, {
    output: z.object({ amount: z.number() }),
    into: "refund",
    key: () => "a",
  });
  const options = { value: (state) => state.refund, idempotencyKey: () => "k", ledger: memoryLedger() };
  const graph = new StateGraph(new StateSchema({ refund: z.any(), guards: GuardsValue }))
    .addNode("propose", propose)
    .addNode("pay", actionNode(effect, { after: "propose[a]", ...options }))
    .addEdge(START, "propose")
    .addEdge("propose", "pay")
    .compile();
  await expect(graph.invoke({})).rejects.toThrow("Name a node that has no key");
  expect(effect).not.toHaveBeenCalled();
});

describe("between the proposal and the action", () => {
  test.each([
    ["a permission is withdrawn", ({ shop }) => shop.clerks.clear(), "denied"],
    ["the record changes", ({ shop }) => shop.order.version++, "stale"],
    ["the request changes", ({ graph }) => graph.updateState(thread(), { card: "amex" }), "stale"],
    [
      "updateState swaps the value",
      ({ graph }) => graph.updateState(thread(), { refund: { amount: 49 } }),
      "blocked",
    ],
  ])("%s", async (_, change, status) => {
    const app = refunds([FIFTY], { interruptBefore: ["pay"] });
    await app.run(request);
    await change(app);
    expect(await app.outcome(null)).toEqual([status, undefined, []]);
  });

  test("the record changes between two attempts, and the second is made on the new one", async () => {
    const app = refunds([() => String(app.shop.order.version++), FIFTY]);
    expect(await app.outcome(request)).toEqual(["stale", undefined, []]);
  });

  test("the record changes while a reviewer writes the value", async () => {
    const app = refunds(["No.", "No.", "No."]);
    const paused = await app.run(request);
    app.shop.order.version++;
    expect(await app.outcome(supplyFive(paused))).toEqual(["stale", undefined, []]);
  });
});

test("a reviewer's value is acted on", async () => {
  const { run, outcome } = refunds(["No.", "No.", "No."]);
  const paused = await run(request);
  expect(await outcome(supplyFive(paused))).toEqual(["applied", 5, [5]]);
});

describe("a value left from an earlier turn is blocked", () => {
  const straightToPay = () => new Command({ update: { requestId: "r-2" }, goto: "pay" });

  test("when it was paid then", async () => {
    const { run, outcome } = refunds([FIFTY]);
    await run(request);
    expect(await outcome(straightToPay())).toEqual(["blocked", 50, [50]]);
  });

  test("when it was denied then, however often it is tried", async () => {
    const { run, outcome, shop } = refunds([FIFTY]);
    shop.clerks.clear();
    await run(request);
    shop.clerks.add("clerk-1");
    for (let time = 0; time < 2; time++)
      expect(await outcome(straightToPay())).toEqual(["blocked", undefined, []]);
  });

  test("or stale, when it never reached the action then", async () => {
    const { run, outcome } = refunds([FIFTY], { interruptAfter: ["propose"] });
    await run(request);
    expect(await outcome(straightToPay())).toEqual(["stale", undefined, []]);
  });

  test("when the latest visit has failed", async () => {
    const { run, outcome } = refunds([FIFTY, { text: "", finish: "refusal" }]);
    await run(request);
    await run(request);
    expect(await outcome(new Command({ goto: "pay" }))).toEqual(["blocked", 50, [50]]);
  });
});

describe("wrapped alone", () => {
  const Plan = z.object({ on: z.coerce.date(), approved: z.boolean().optional() });
  const State = new StateSchema({ plan: z.any().optional(), messages: MessagesValue, guards: GuardsValue });

  function acting(effect, options = {}, { nodeOptions = {}, ...compile } = {}) {
    const propose = guardedNode(() => '{"on": "2026-03-01T09:00:00Z", "approved": true}', {
      output: Plan,
      into: "plan",
    });
    const act = actionNode(effect, {
      after: "propose",
      value: ({ plan }) => plan,
      idempotencyKey: () => "k",
      ledger: memoryLedger(),
      ...options,
    });
    const graph = new StateGraph(State)
      .addNode("propose", propose)
      .addNode("act", act, nodeOptions)
      .addEdge(START, "propose")
      .addEdge("propose", "act")
      .compile({ checkpointer: new MemorySaver(), ...compile });
    return (id, input = {}) => graph.invoke(input, thread(id));
  }

  test("it throws GuardError, and neither the model's approved flag nor a truthy object authorises", async () => {
    const effect = vi.fn();
    const error = await acting(effect, { authorize: async () => ({ allowed: false }) })("a").catch((e) => e);
    expect(error).toBeInstanceOf(GuardError);
    expect(error.message).toBe(
      'GuardError in "act": the action did not run (denied)\n  authorize did not allow it',
    );
    expect(effect).not.toHaveBeenCalled();
  });

  test("a value still matches after a checkpoint, and a duplicate gets its messages back", async () => {
    const run = acting(() => ({ messages: [new AIMessage("Booked.")] }), {}, { interruptBefore: ["act"] });
    for (const [id, status] of [
      ["a", "applied"],
      ["b", "duplicate"],
    ]) {
      await run(id);
      const { guards, messages } = await run(id, null);
      expect([guards.act.status, messages.map(({ text }) => text)]).toEqual([status, ["Booked."]]);
    }
  });

  test("an effect that is running is not taken over, and reconcile is not asked", async () => {
    const reconcile = vi.fn(() => ({ applied: false }));
    let second;
    const effect = vi.fn(async () => void (second = await run("b").catch((e) => e)));
    const run = acting(effect, { reconcile });
    await run("a");
    expect([second.status, effect.mock.calls.length, reconcile.mock.calls.length]).toEqual(["running", 1, 0]);
  });

  test.each([
    [undefined, "unknown", 1],
    [{ applied: true, update: { messages: ["Found."] } }, "duplicate", 1],
    [{ applied: false }, "applied", 2],
  ])("after an effect has thrown, a retryPolicy goes by reconcile: %j", async (answer, status, runs) => {
    const effect = vi.fn().mockRejectedValueOnce(new Error("reset"));
    const run = acting(
      effect,
      { reconcile: () => answer },
      { nodeOptions: { retryPolicy: { initialInterval: 1, jitter: false, logWarning: false } } },
    );
    const ended = await run("a").then(
      ({ guards }) => guards.act,
      (error) => error,
    );
    expect([ended.status, effect.mock.calls.length]).toEqual([status, runs]);
  });

  test("a permission withdrawn while the ledger was asked stops the effect", async () => {
    const [effect, answers] = [vi.fn(), [true, false]];
    await expect(acting(effect, { authorize: () => answers.shift() })("a")).rejects.toMatchObject({
      status: "denied",
    });
    expect(effect).not.toHaveBeenCalled();
  });

  test("currentVersion with nothing to compare names the fix", async () => {
    await expect(acting(() => {}, { currentVersion: () => 1 })("a")).rejects.toThrow(
      '"propose" needs the option version',
    );
  });
});
