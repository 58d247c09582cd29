// The review of a fan-out: one pause for each failed item.
import { Annotation, Command, END, MemorySaver, Send, START, StateGraph } from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, GuardsAnnotation, guardedNode, reviewNode } from "guarded-node";
import { clarify, defineContract, deny } from "guarded-node/core";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { has } from "./support/features.js";
import { BAD, Count, failuresOf, GOOD, thread } from "./support/graphs.js";

const list = () => Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });
const State = Annotation.Root({
  ids: Annotation(),
  answers: Annotation({ reducer: (all, more) => ({ ...all, ...more }), default: () => ({}) }),
  counts: list(),
  ...GuardsAnnotation.spec,
});
const docOf = (id, { answers }) => ({ id, max: id === "big" ? 100 : 10, answer: answers[id] });
const fits = ({ n }, doc) => (n > doc.max ? `at most ${doc.max}` : undefined);
const down = () => {
  throw new Error("HTTP 500");
};

/** `replies` has each item's script. An item past its script's end replies BAD. */
function builderOf(
  replies,
  { node, nodeOptions, routes, review, reviewOptions, outcomes, joinOptions } = {},
) {
  const [asked, ran] = [[], []];
  const count = guardedNode(
    (doc, { attempt, signal }) => {
      asked.push({ id: doc.id, told: attempt.messages.map(({ text }) => text).join("\n") });
      const reply = replies[doc.id]?.shift() ?? BAD;
      return typeof reply === "function" ? reply(signal) : reply;
    },
    {
      key: (doc) => doc.id,
      output: defineContract({ schema: Count, rules: [fits] }),
      into: ({ n }, doc) => ({ counts: [`${doc.id}=${n}`] }),
      maxAttempts: 1,
      ...node,
    },
  );
  const noting = (name) => () => void ran.push(name);
  const builder = new StateGraph(State)
    .addNode("count", count, nodeOptions)
    .addNode("review", reviewNode({ after: "count", inputOf: docOf, ...review }), reviewOptions)
    .addNode("join", noting("join"), joinOptions)
    .addNode("report", noting("report"))
    .addConditionalEdges(START, (state) => state.ids.map((id) => new Send("count", docOf(id, state))), [
      "count",
    ]);
  addRetryEdges(builder, "count", { ok: "review", failed: "review", ...routes });
  addOutcomeEdges(builder, "review", { ok: "join", failed: "report", ...outcomes });
  return { builder, asked, ran };
}

function session(replies, setup = {}) {
  const checkpointer = new MemorySaver();
  const { builder, asked, ran } = builderOf(replies, setup);
  const graph = (setup.around?.(builder) ?? builder).compile({ checkpointer });
  const run = async (input) => (await graph.invoke(input, thread())).__interrupt__?.[0].value;
  return {
    graph,
    checkpointer,
    asked,
    ran,
    run,
    start: (ids = Object.keys(replies)) => run({ ids }),
    decide: ({ visit }, decision) => run(new Command({ resume: { ...decision, visit } })),
    values: async () => (await graph.getState(thread())).values,
  };
}
const valueOf = (n) => ({ type: "value", value: { n } });
const [RETRY, REJECT] = [{ type: "retry" }, { type: "reject" }];
const codesOf = ({ issues }) => issues.map(({ code }) => code);
const statusesOf = (guards) => Object.entries(guards).map(([slot, { status }]) => `${slot} ${status}`);

describe("the failed items", () => {
  test("each get a request, and the routes fire once at the end", async () => {
    const { start, decide, values, ran, asked } = session(
      { a: [], b: [BAD, GOOD], c: [], d: [BAD, BAD, '{"n": 4}'] },
      { node: { maxAttempts: 2 } },
    );
    const a = await start();
    expect(a).toMatchObject({ node: "count", item: "a", status: "exhausted", reply: BAD });
    const sibling = (await values()).guards["count[b]"];
    const c = await decide(a, valueOf(2));
    const d = await decide(c, { type: "reject", reason: "spam" });
    expect([c.item, d.item, ran]).toEqual(["c", "d", []]);
    asked.length = 0;
    expect(await decide(d, { type: "retry", guidance: "count the rows" })).toBeUndefined();

    const { counts, guards } = await values();
    expect([counts, ran.toSorted()]).toEqual([
      ["b=1", "a=2", "d=4"],
      ["join", "report"],
    ]);
    expect(asked).toEqual([{ id: "d", told: expect.stringContaining("count the rows") }]);
    expect(statusesOf(guards)).toEqual([
      "count[a] ok",
      "count[b] ok",
      "count[c] denied",
      "count[d] ok",
      "review denied",
    ]);
    expect([guards["count[b]"], failuresOf(sibling)]).toEqual([sibling, ["schema", "ok"]]);
    expect(guards["count[a]"].attempts.at(-1).byReviewer).toBe(true);
    expect(guards["count[c]"].issues).toMatchObject([{ code: "rejected", message: "spam" }]);
    expect(JSON.stringify(guards)).not.toContain("amends");
  });

  test.each([
    [{ a: [GOOD] }, undefined, ["join"]],
    [{ a: [] }, valueOf(1), ["join"]],
    [{ a: [] }, REJECT, ["report"]],
  ])("decide the route: %#", async (replies, decision, route) => {
    const { start, decide, ran } = session(replies);
    const request = await start();
    expect(decision ? await decide(request, decision) : request).toBeUndefined();
    expect(ran).toEqual(route);
  });

  test("come back when they fail again, with all the guidance so far", async () => {
    const { start, decide, asked, values, ran } = session({ a: [BAD, '{"n": 11}', GOOD], b: [GOOD] });
    const first = await start();
    const second = await decide(first, { type: "retry", guidance: "use digits" });
    expect([second.item, second.reply, second.visit === first.visit, ran]).toEqual([
      "a",
      '{"n": 11}',
      false,
      [],
    ]);
    await decide(second, { type: "retry", guidance: "fewer" });
    expect(asked.at(-1).told).toMatch(/use digits[^]*fewer/);
    expect([(await values()).counts, ran]).toEqual([["b=1", "a=1"], ["join"]]);
  });

  test("fit the default recursion limit when there are 50", async () => {
    const ids = Array.from({ length: 50 }, (_, index) => `d${index}`);
    const { start, decide, values, ran } = session(Object.fromEntries(ids.map((id) => [id, [BAD, GOOD]])));
    const seen = [];
    for (
      let request = await start();
      request;
      request = await decide(request, seen.length % 2 ? RETRY : valueOf(1))
    )
      seen.push(request.item);
    expect([seen, (await values()).counts, ran]).toEqual([ids, ids.map((id) => `${id}=1`), ["join"]]);
  }, 60_000);

  test("are replaced by the next turn's, and a rejected key is reviewed anew", async () => {
    const { start, decide, values } = session({ a: [], b: [] });
    await decide(await decide(await start(), REJECT), valueOf(1));
    expect((await start(["a"])).item).toBe("a");
    expect(Object.keys((await values()).guards).toSorted()).toEqual(["count[a]", "review"]);
  });

  test("keep what redact hides out of guards", async () => {
    const node = { redact: (text) => text.replaceAll("many", "#") };
    const { start, decide, values } = session({ a: [], b: [] }, { node });
    const again = await decide(await start(), { type: "retry", guidance: "not many" });
    await decide(again, { type: "reject", reason: "too many" });
    const { guards } = await values();
    expect([guards["count[a]"].issues[0].message, JSON.stringify(guards).includes("many")]).toEqual([
      "too #",
      false,
    ]);
  });

  test("show the whole of a long reply", async () => {
    const long = JSON.stringify({ n: 11, note: "x".repeat(9000) });
    const output = defineContract({ schema: Count.extend({ note: z.string() }), rules: [fits] });
    const { reply, clipped } = await session({ a: [long] }, { node: { output } }).start();
    expect([JSON.parse(reply), clipped]).toEqual([JSON.parse(long), undefined]);
  });

  test("include one that a rule has denied, unless its route leads elsewhere", async () => {
    const node = { output: defineContract({ schema: Count, rules: [() => deny("no")] }) };
    expect(await session({ a: [GOOD], b: [] }, { node }).start()).toMatchObject({
      item: "a",
      status: "denied",
    });
    const { start, decide } = session({ a: [GOOD], b: [BAD, GOOD] }, { node, routes: { denied: END } });
    const b = await start();
    // Once it is under review, it comes back however it fails.
    const again = await decide(b, RETRY);
    expect([b.item, again.item, again.status]).toEqual(["b", "b", "denied"]);
    expect(await decide(again, REJECT)).toBeUndefined();
  });

  test("that share a key can only be rejected", async () => {
    const { start, decide, values } = session({ a: [GOOD] });
    const request = await start(["a", "a"]);
    for (const decision of [valueOf(2), RETRY])
      expect(codesOf(await decide(request, decision))).toEqual(["shared-key"]);
    await decide(request, REJECT);
    expect(statusesOf((await values()).guards)).toEqual([
      "count[a] ok",
      "count[a]#2 denied",
      "review denied",
    ]);
  });
});

describe("a decision", () => {
  test.each([valueOf(2), RETRY, { type: "answer", answer: "2" }, REJECT])(
    "that is repeated answers no other item: $type",
    async (decision) => {
      const { start, decide, values } = session({ a: [BAD, GOOD], b: [] });
      const a = await start();
      const b = await decide(a, decision);
      const { counts } = await values();
      const again = await decide(a, decision);
      expect([again.item, again.visit, codesOf(again)]).toEqual([
        "b",
        b.visit,
        ["other-visit", ...codesOf(b)],
      ]);
      await decide(b, valueOf(3));
      expect((await values()).counts).toEqual([...counts, "b=3"]);
    },
  );

  test("gives a value that meets the rules for that item's input", async () => {
    const { start, decide, values } = session({ a: [], big: [] });
    const a = await start();
    expect(await decide(a, valueOf(50))).toMatchObject({
      item: "a",
      visit: a.visit,
      issues: [{ message: "at most 10" }],
    });
    expect(codesOf(await decide(a, { type: "approve" }))).toEqual(["nothing-to-approve"]);
    const big = await decide(a, valueOf(5));
    expect(codesOf(big)).toEqual(codesOf(a));
    await decide(big, valueOf(50));
    expect((await values()).counts).toEqual(["a=5", "big=50"]);
  });

  test("meets the contract that an output function picks for the item", async () => {
    const output = (doc) => z.object({ n: z.number().max(doc.max) });
    const { start, decide, values } = session({ a: [], big: [BAD, '{"n": 50}'] }, { node: { output } });
    const a = await start();
    expect((await decide(a, valueOf(50))).item).toBe("a");
    await decide(await decide(a, valueOf(5)), RETRY);
    expect((await values()).counts).toEqual(["a=5", "big=50"]);
  });

  test("gives an answer to that item's rules", async () => {
    const output = defineContract({
      schema: Count,
      rules: [(_, doc) => (doc.answer ? undefined : clarify("Which year?"))],
    });
    const onAnswer = (answer, _, item) => ({ answers: { [item]: answer } });
    const { start, decide, values, asked } = session(
      { a: [GOOD, GOOD], b: [GOOD] },
      { node: { output }, review: { onAnswer } },
    );
    const next = await decide(await start(), { type: "answer", answer: "2020" });
    expect([next.item, next.question, (await values()).counts]).toEqual(["b", "Which year?", ["a=1"]]);
    expect(asked.at(-1).told).toMatch(/Which year\?\nThe answer: 2020/);
  });

  test("survives a restart, also one in the middle of a retry", async () => {
    const { start, decide, checkpointer } = session({ a: [], b: [BAD, down] });
    const b = await decide(await start(), valueOf(2));
    await expect(decide(b, { type: "retry", guidance: "use digits" })).rejects.toThrow("HTTP 500");
    const { builder, asked, ran } = builderOf({ b: [GOOD] });
    const { counts } = await builder.compile({ checkpointer }).invoke(null, thread());
    expect([counts, ran]).toEqual([["a=2", "b=1"], ["join"]]);
    expect(asked).toEqual([{ id: "b", told: expect.stringContaining("use digits") }]);
  });
});

describe("an item whose function throws", () => {
  const hang = (signal) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

  test("is reviewed under catchErrors", async () => {
    const { start, decide, values } = session(
      { a: [down, down, GOOD], b: [down] },
      { node: { catchErrors: true } },
    );
    const a = await start();
    expect(a).toMatchObject({ item: "a", status: "error", reply: "", issues: [{ code: "error" }] });
    await decide(await decide(await decide(a, RETRY), RETRY), valueOf(2));
    expect((await values()).counts).toEqual(["a=1", "b=2"]);
  });

  test("in a retry has the node's retryPolicy", async () => {
    const nodeOptions = {
      retryPolicy: { initialInterval: 1, jitter: false, logWarning: false, retryOn: () => true },
    };
    const { start, decide, values } = session(
      { a: [BAD, BAD, BAD, down, GOOD] },
      { nodeOptions, node: { maxAttempts: 2 } },
    );
    await decide(await start(), RETRY);
    const { counts, guards } = await values();
    expect([counts, failuresOf(guards["count[a]"])]).toEqual([["a=1"], ["schema", "ok"]]);
  });

  test.runIf(has.errorHandler).each([
    ["an error", down, {}],
    ["a timeout", hang, { timeout: 1000 }],
  ])("in a retry comes back after the errorHandler: %s", async (_, reply, options) => {
    const handled = [];
    const nodeOptions = { ...options, errorHandler: (doc) => void handled.push(doc.id) };
    const { start, decide, values, ran } = session({ a: [BAD, reply], b: [GOOD] }, { nodeOptions });
    const again = await decide(await start(), RETRY);
    expect([again.item, again.status, handled, ran]).toEqual(["a", "error", ["a"], []]);
    await decide(again, valueOf(2));
    expect([statusesOf((await values()).guards), ran]).toEqual([
      ["count[a] ok", "count[b] ok", "review ok"],
      ["join"],
    ]);
  });
});

describe("around the review", () => {
  const pastReview = { routes: { ok: "join" }, joinOptions: { defer: true } };

  test("a join that accepted items reach must be deferred, and then runs once", async () => {
    expect(() => session({}, { routes: { ok: "join" } })).toThrow(/meet at "join".*defer: true/);
    const { start, decide, ran } = session({ a: [], b: [BAD, GOOD], c: [GOOD] }, pastReview);
    const b = await decide(await start(), valueOf(2));
    expect(ran).toEqual([]);
    await decide(b, RETRY);
    expect(ran).toEqual(["join"]);
  });

  test("it may be deferred itself, unless a deferred join would start beside it", async () => {
    const reviewOptions = { defer: true };
    expect(() => session({}, { ...pastReview, reviewOptions })).toThrow(/Remove defer from "review"/);
    const { start, decide, ran } = session(
      { a: [BAD, GOOD], b: [] },
      { reviewOptions, joinOptions: { defer: true } },
    );
    await decide(await decide(await start(), RETRY), valueOf(1));
    expect(ran).toEqual(["join"]);
  });

  test("the fan-out's input schema hides no state from inputOf", async () => {
    const input = Annotation.Root({ id: Annotation(), max: Annotation() });
    const { start, decide, values } = session({ a: [BAD, GOOD] }, { nodeOptions: { input } });
    await decide(await start(), RETRY);
    expect((await values()).counts).toEqual(["a=1"]);
  });

  test("updateState skips no item", async () => {
    const { graph, start, run, decide, ran } = session({ a: [], b: [], c: [GOOD] }, pastReview);
    const a = await start();
    await graph.updateState(thread(), { answers: { a: "x" } }, "count");
    expect(await run(null)).toEqual(a);
    const b = await decide(a, valueOf(1));
    await graph.updateState(thread(), { answers: { b: "x" } }, "review");
    expect([await run(null), ran]).toEqual([b, []]);
    await decide(b, valueOf(1));
    expect(ran).toEqual(["join"]);
  });

  test("a second review gets what the first has rejected", async () => {
    const around = (builder) =>
      addOutcomeEdges(builder.addNode("appeal", reviewNode({ after: "count", inputOf: docOf })), "appeal", {
        ok: "join",
        failed: "report",
      });
    const { start, decide, values, ran } = session(
      { a: [BAD, GOOD] },
      { around, outcomes: { failed: "appeal" } },
    );
    const appeal = await decide(await start(), REJECT);
    expect([appeal.item, codesOf(appeal)]).toEqual(["a", ["rejected"]]);
    await decide(appeal, RETRY);
    expect([(await values()).counts, ran]).toEqual([["a=1"], ["join"]]);
  });

  test("a parent graph gets every item of each run of a subgraph", async () => {
    const around = (builder) =>
      new StateGraph(GuardsAnnotation)
        .addNode("batch", builder.compile())
        .addConditionalEdges(START, () => [["a"], ["b", "c"]].map((ids) => new Send("batch", { ids })));
    const { graph, values } = session({ a: [BAD, GOOD], b: [], c: [] }, { around });
    let result = await graph.invoke({}, thread());
    while (result.__interrupt__) {
      const decisions = result.__interrupt__.map(({ id, value: { item, visit } }) => [
        id,
        { ...{ a: RETRY, b: valueOf(1), c: REJECT }[item], visit },
      ]);
      result = await graph.invoke(new Command({ resume: Object.fromEntries(decisions) }), thread());
    }
    expect(statusesOf((await values()).guards).toSorted()).toEqual([
      "count[a] ok",
      "count[b] ok",
      "count[c] denied",
      "review[0] ok",
      "review[1] denied",
    ]);
  });
});

describe("misuse names the fix", () => {
  test.each([
    [{ review: { inputOf: undefined } }, /Give reviewNode inputOf: \(key, state\)/],
    [{ node: { key: undefined } }, /has no key.*Remove inputOf/],
    [{ review: { inputOf: "docs" } }, /inputOf must be a function/],
  ])("%#", (setup, message) => {
    expect(() => builderOf({}, setup)).toThrow(TypeError);
    expect(() => builderOf({}, setup)).toThrow(message);
  });

  test.each([
    [() => undefined, /gave nothing for "count\[a\]"/],
    [() => ({ id: "b", max: 10 }), /gave an input with another key/],
  ])("an inputOf that gives the wrong input writes nothing: %#", async (inputOf, message) => {
    const { start, decide, values, ran } = session({ a: [] }, { review: { inputOf } });
    const a = await start();
    await expect(decide(a, valueOf(1))).rejects.toThrow(message);
    await decide(a, REJECT);
    expect([(await values()).counts, ran]).toEqual([[], ["report"]]);
  });
});
