// What an action learns from its thread's checkpoints, and what it says of an effect that has run.
import { setTimeout as sleep } from "node:timers/promises";
import {
  Command,
  END,
  entrypoint,
  interrupt,
  MemorySaver,
  Send,
  START,
  StateGraph,
  task,
} from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, memoryLedger, reviewNode } from "guarded-node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { thread } from "./support/graphs.js";
import { deliver, Payment, payer, proposer, statusOf } from "./support/payments.js";

/** A graph that runs the nodes in their order. */
function chain(nodes, compile = {}) {
  const builder = new StateGraph(Payment).addSequence(nodes);
  return builder.addEdge(START, Object.keys(nodes)[0]).compile(compile);
}

const saved = () => ({ checkpointer: new MemorySaver() });
const ending = (run) => statusOf(run).catch((error) => error.status ?? error.message);

describe("the effect waits for its step's checkpoint", () => {
  class SlowSaver extends MemorySaver {
    async put(...args) {
      await sleep(40);
      return super.put(...args);
    }
  }

  test.each([
    ["in a graph", (nodes) => nodes],
    ["in a subgraph", (nodes) => ({ inner: chain(nodes) })],
    ["in a subgraph with a history of its own", (nodes) => ({ inner: chain(nodes, { checkpointer: true }) })],
  ])("%s", async (_, wrap) => {
    const checkpointer = new SlowSaver();
    const atCrash = new MemorySaver();
    const effect = vi.fn(() => {
      Object.assign(atCrash, structuredClone({ storage: checkpointer.storage, writes: checkpointer.writes }));
      return { receipt: "R-1" };
    });
    const ask = vi.fn(() => '{"amount": 5}');
    const nodes = wrap({ propose: proposer(ask), pay: payer(effect, { ledger: memoryLedger() }) });
    await chain(nodes, { checkpointer }).invoke({ order: "A" }, thread());
    const { receipt } = await chain(nodes, { checkpointer: atCrash }).invoke(null, thread());
    expect([receipt, ask.mock.calls.length, effect.mock.calls.length]).toEqual(["R-1", 1, 1]);
  });

  const onOwnThread = (inner) => ({ call: ({ order }) => inner.invoke({ order }, thread("inner")) });
  test.each([
    [
      "under an entrypoint and a task",
      (nodes) =>
        entrypoint(
          { name: "main", ...saved() },
          task("call", (input) => chain(nodes).invoke(input)),
        ),
    ],
    ["on a thread of its own", (nodes) => chain(onOwnThread(chain(nodes, saved())), saved())],
    ["in a parent with no checkpointer", (nodes) => chain(onOwnThread(chain(nodes, saved())))],
  ])("and does not poll for one that is not coming: %s", async (_, build) => {
    const reads = vi.spyOn(MemorySaver.prototype, "getTuple");
    onTestFinished(() => reads.mockRestore());
    const graph = build({ propose: proposer(), pay: payer(() => {}, { ledger: memoryLedger() }) });
    expect(await ending(graph.invoke({ order: "A" }, thread()))).toBe("applied");
    const found = await Promise.all(reads.mock.results.map(({ value }) => value));
    expect(found.filter((tuple) => !tuple).length).toBeLessThan(8);
  });

  test("but not for that of a subgraph that saves none", async () => {
    const inner = chain(
      { propose: proposer(), pay: payer(() => {}, { ledger: memoryLedger() }) },
      { checkpointer: false },
    );
    expect(await ending(chain({ inner }, saved()).invoke({ order: "A" }, thread()))).toBe("applied");
  });

  test.each([false, true])(
    'durability "exit" is refused, and a resume without it pays (nested: %s)',
    async (isNested) => {
      const effect = vi.fn();
      const nodes = { propose: proposer(), pay: payer(effect, { ledger: memoryLedger() }) };
      const graph = chain(isNested ? { inner: chain(nodes) } : nodes, saved());
      await expect(graph.invoke({ order: "A" }, { ...thread(), durability: "exit" })).rejects.toThrow(
        'durability "exit" saves nothing',
      );
      expect(effect).not.toHaveBeenCalled();
      expect(await ending(graph.invoke(null, thread()))).toBe("applied");
    },
  );
});

describe("a proposal for one request", () => {
  const yes = (order) => ({ order, said: "yes" });
  function chat(options = {}, place = (pay) => pay, to = () => "pay") {
    const pay = place(payer(() => {}, { ledger: memoryLedger(), ...options }));
    const graph = new StateGraph(Payment)
      .addNode("propose", proposer(undefined, { version: () => 1 }))
      .addNode("pay", pay)
      .addConditionalEdges(
        START,
        (state) => (state.said === "yes" ? to(state) : state.said ? END : "propose"),
        ["pay", "propose", END],
      )
      .compile(saved());
    return (input, context?) => graph.invoke(input, { ...thread(), context });
  }

  test.each([
    ["by an edge", () => chat(), yes],
    ["by a Command", () => chat(), (order) => new Command({ update: { order }, goto: "pay" })],
    ["by Send", () => chat({}, undefined, (state) => new Send("pay", state)), yes],
    ["in a subgraph", () => chat({}, (pay) => chain({ pay })), yes],
    ["under a version that misses the change", () => chat({ currentVersion: () => 1 }), yes],
  ])("is not paid for another, and still is for its own: %s", async (_, open, input) => {
    const say = open();
    await say({ order: "A" });
    expect([await ending(say(input("B"))), await ending(say(input("A")))]).toEqual(["blocked", "applied"]);
  });

  test("is not paid when the order changed some turns before the yes", async () => {
    const say = chat();
    await say({ order: "A" });
    await say({ order: "B", said: "hm" });
    await expect(say({ said: "yes" })).rejects.toThrow(
      '"propose" proposed that value for the key "A", not for "B"',
    );
  });

  test.each([
    [{ idempotencyKey: (_, { context }) => context.request }, "blocked"],
    [{ idempotencyKey: (_, { context }) => context.request, currentVersion: () => 1 }, "applied"],
    [{ idempotencyKey: (_, { configurable }) => configurable.thread_id }, "applied"],
  ])(
    "with a key from the runtime needs a version in a later turn, unless it is the thread's id: %#",
    async (options, status) => {
      const say = chat(options);
      await say({ order: "A" }, { request: "1" });
      expect(await ending(say(yes("A"), { request: "2" }))).toBe(status);
    },
  );

  test.each([
    [undefined, "applied"],
    [{ order: "B" }, "blocked"],
  ])("after a pause that is resumed with the update %j is %s", async (update, status) => {
    const graph = chain(
      {
        propose: proposer(),
        ask: () => ({ said: interrupt("Pay?") }),
        pay: payer(() => {}, { ledger: memoryLedger() }),
      },
      saved(),
    );
    await graph.invoke({ order: "A" }, thread());
    expect(await ending(graph.invoke(new Command({ resume: "yes", update }), thread()))).toBe(status);
  });

  test("is not paid when the same run moves on to another order", async () => {
    const graph = chain(
      { propose: proposer(), next: () => ({ order: "B" }), pay: payer(() => {}, { ledger: memoryLedger() }) },
      saved(),
    );
    expect(await ending(graph.invoke({ order: "A" }, thread()))).toBe("blocked");
  });

  test("nor when the order that it skips was paid in another thread", async () => {
    const ledger = memoryLedger();
    await deliver("B", () => {}, { ledger });
    const next = ({ order }) => ({ order: order === "B" ? "C" : order });
    const graph = chain({ propose: proposer(), next, pay: payer(() => {}, { ledger }) }, saved());
    expect(await ending(graph.invoke({ order: "A" }, thread()))).toBe("applied");
    expect(await ending(graph.invoke({ order: "B" }, thread()))).toBe("blocked");
  });

  const mint = ({ order }) => ({ payout: `payout:${order}` });
  const byPayout = (options = {}) =>
    payer(() => {}, { ledger: memoryLedger(), idempotencyKey: ({ payout }) => payout, ...options });

  test.each([
    [undefined, "A", /blocked.*add version and currentVersion/s],
    [undefined, "B", /blocked.*add version and currentVersion/s],
    [({ order }) => order, "A", "applied"],
    [({ order }) => order, "B", "stale"],
  ])("needs a version when a later turn makes its key: %#", async (version, order, ends) => {
    const graph = new StateGraph(Payment)
      .addNode("propose", proposer(undefined, { version }))
      .addSequence({ mint, pay: byPayout({ currentVersion: version }) })
      .addConditionalEdges(START, ({ said }) => (said ? "mint" : "propose"), ["mint", "propose"])
      .compile(saved());
    await graph.invoke({ order: "A" }, thread());
    const run = graph.invoke(yes(order), thread());
    expect(await statusOf(run).catch((error) => error.message)).toMatch(ends);
  });

  test.each([
    ["at the action", (ask) => ({ mint, ask }), false, "applied"],
    ["before the key is made", (ask) => ({ ask, mint }), false, "applied"],
    ["before the key is made", (ask) => ({ ask, mint }), true, "blocked"],
  ])("under a later node's key, after a pause %s: %#", async (_, around, isUpdated, status) => {
    const ask = () => ({ said: interrupt("Pay?") });
    const graph = chain({ propose: proposer(), ...around(ask), pay: byPayout() }, saved());
    for (const order of ["A", "C"]) {
      const update = isUpdated ? { order: `not ${order}` } : undefined;
      await graph.invoke({ order }, thread());
      expect(await ending(graph.invoke(new Command({ resume: "yes", update }), thread()))).toBe(status);
    }
  });

  test("is not paid when an answer names another order, though the last request had the same one", async () => {
    const ask = () => ({ order: interrupt("Which?") });
    const graph = chain(
      { propose: proposer(), ask, pay: payer(() => {}, { ledger: memoryLedger() }) },
      saved(),
    );
    for (const [resume, status] of [
      ["A", "applied"],
      ["B", "blocked"],
    ]) {
      await graph.invoke({ order: "A" }, thread());
      expect(await ending(graph.invoke(new Command({ resume }), thread()))).toBe(status);
    }
  });

  test("is paid under a later node's key after a request that skipped the action, and after a crash", async () => {
    const authorize = vi.fn(() => true);
    const graph = new StateGraph(Payment)
      .addSequence({ propose: proposer(), mint })
      .addNode("pay", byPayout({ authorize }))
      .addEdge(START, "propose")
      .addConditionalEdges("mint", ({ order }) => (order === "B" ? END : "pay"), [END, "pay"])
      .compile(saved());
    for (const order of ["A", "B"]) await graph.invoke({ order }, thread());
    authorize.mockRejectedValueOnce(new Error("down"));
    await expect(graph.invoke({ order: "C" }, thread())).rejects.toThrow("down");
    expect(await graph.invoke(null, thread())).toMatchObject({
      payout: "payout:C",
      guards: { pay: { status: "applied" } },
    });
  });

  test.each([
    [undefined, undefined, ["A"]],
    [{ said: "a note" }, undefined, ["A"]],
    [{ order: "B" }, undefined, []],
    [undefined, { order: "B" }, []],
  ])(
    "keeps its request when a reviewer gives the value: updateState %j, update %j",
    async (edit, update, keys) => {
      const paid = [];
      const builder = new StateGraph(Payment)
        .addNode("propose", proposer())
        .addNode("review", reviewNode({ after: "propose" }))
        .addNode(
          "pay",
          payer(({ order }) => void paid.push(order), { ledger: memoryLedger() }),
        )
        .addEdge(START, "propose");
      addRetryEdges(builder, "propose", { ok: "review", failed: END });
      const graph = addOutcomeEdges(builder, "review", { ok: "pay", failed: END }).compile(saved());
      const { visit } = (await graph.invoke({ order: "A" }, thread())).__interrupt__[0].value;
      if (edit) await graph.updateState(thread(), edit);
      const resume = { type: "value", value: { amount: 3 }, visit };
      const status = await ending(graph.invoke(new Command({ resume, update }), thread()));
      expect([status, paid]).toEqual([keys.length > 0 ? "applied" : "blocked", keys]);
    },
  );

  test("is paid, turn after turn, under a key that a later node makes", async () => {
    const pay = payer(() => {}, {
      ledger: memoryLedger(),
      authorize: ({ order }) => order !== "B",
      idempotencyKey: ({ payout }) => `payout:${payout.id}`,
    });
    const graph = chain(
      { propose: proposer(), number: () => ({ payout: { id: crypto.randomUUID() } }), pay },
      saved(),
    );
    for (const order of ["A", "B", "C"])
      expect(await ending(graph.invoke({ order }, thread()))).toBe(order === "B" ? "denied" : "applied");
  });
});

test("a hold that is lost while the ledger writes starts no effect, and leaves its key free", async () => {
  const [inner, stop, effect] = [memoryLedger(), new AbortController(), vi.fn()];
  async function hold(key) {
    const held = await inner.hold(key);
    return {
      ...held,
      signal: stop.signal,
      write: (entry) => held.write(entry).then(() => stop.abort(new Error("lost"))),
    };
  }
  await expect(deliver("A", effect, { ledger: { ...inner, hold } })).rejects.toThrow("lost");
  expect(effect).not.toHaveBeenCalled();
  expect(await statusOf(deliver("A", effect, { ledger: inner }))).toBe("applied");
});

describe("two actions with one key", () => {
  test.each([
    ["in one graph", (pay, mail) => ({ pay, mail }), '"pay"'],
    [
      "under one name in two subgraphs",
      (pay, mail) => ({ billing: chain({ act: pay }), post: chain({ act: mail }) }),
      '"billing/act"',
    ],
  ])("are not duplicates: %s", async (_, place, owner) => {
    const [ledger, mail] = [memoryLedger(), vi.fn()];
    const graph = chain({
      propose: proposer(),
      ...place(
        payer(() => {}, { ledger }),
        payer(mail, { ledger }),
      ),
    });
    await expect(graph.invoke({ order: "A" })).rejects.toThrow(
      `belongs to the action ${owner}, whose effect has run`,
    );
    expect(mail).not.toHaveBeenCalled();
  });

  test("nor may one reconcile the other's key, but a renamed node keeps its own through name", async () => {
    const [ledger, reconcile] = [memoryLedger(), vi.fn(() => ({ applied: true }))];
    await expect(deliver("A", () => Promise.reject(new Error("reset")), { ledger })).rejects.toThrow("reset");
    const renamed = (name) =>
      chain({ propose: proposer(), settle: payer(() => {}, { ledger, reconcile, name }) }).invoke({
        order: "A",
      });
    await expect(renamed(undefined)).rejects.toThrow("may have run");
    expect(reconcile).not.toHaveBeenCalled();
    expect((await renamed("pay")).guards.settle.status).toBe("duplicate");
  });
});

describe("an effect that has run", () => {
  const alone = (effect, options, compile?) =>
    chain({ propose: proposer(), pay: payer(effect, options) }, compile).invoke({ order: "A" }, thread());

  test.each([
    [undefined, "unknown"],
    [() => sleep(30, undefined), "unknown"],
    [() => sleep(30, { applied: true }), "duplicate"],
  ])("and thrown is not called running by deliveries that meet: %#", async (reconcile, status) => {
    const options = { ledger: memoryLedger(), reconcile };
    const effect = vi.fn().mockRejectedValue(new Error("reset"));
    await expect(deliver("A", effect, options)).rejects.toThrow("reset");
    const statuses = await Promise.all([1, 2, 3, 4].map(() => statusOf(deliver("A", effect, options))));
    expect([statuses, effect.mock.calls.length]).toEqual([Array(4).fill(status), 1]);
  });

  test("is not denied by a later error", async () => {
    const ledger = memoryLedger();
    await expect(alone(() => Promise.reject(new Error("reset")), { ledger })).rejects.toThrow("reset");
    await expect(alone(vi.fn(), { ledger })).rejects.toThrow('"pay": the effect may have run (unknown)');
    await expect(alone(vi.fn(), { ledger, authorize: () => false })).rejects.toThrow(
      /did not run again \(denied\)\n.*may have run before/,
    );
  });

  test("is applied, with its update, though the ledger then fails", async () => {
    const inner = memoryLedger();
    const down = () => Promise.reject(new Error("down"));
    async function hold(key) {
      const held = await inner.hold(key);
      return { ...held, write: (entry) => (entry.result ? down() : held.write(entry)), release: down };
    }
    expect(await alone(() => ({ receipt: "R-1" }), { ledger: { ...inner, hold } })).toMatchObject({
      receipt: "R-1",
      guards: { pay: { status: "applied", issues: [{ code: "not-recorded" }] } },
    });
  });

  test.each([
    [{ receipt: 7n }, "7"],
    [{ recept: "R-1" }, "R-1"],
    ["done", "{}"],
  ])("and gave a bad update is said to have run: %#", async (update, kept) => {
    const [ledger, compile] = [memoryLedger(), saved()];
    await expect(alone(() => update, { ledger }, compile)).rejects.toThrow("has run, but");
    expect((await ledger.read("A")).result).toContain(kept);
    expect((await compile.checkpointer.get(thread())).channel_values.refund).toEqual({ amount: 5 });
  });

  test("is a duplicate on a ledger that stores no action and lacks isAbandoned", async () => {
    const inner = memoryLedger();
    const read = (key) => inner.read(key).then((entry) => entry && { ...entry, action: undefined });
    const ledger = { ...inner, read, isAbandoned: undefined };
    expect([
      await statusOf(deliver("A", vi.fn(), { ledger })),
      await statusOf(deliver("A", vi.fn(), { ledger })),
    ]).toEqual(["applied", "duplicate"]);
  });
});
