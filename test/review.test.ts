import { Command, END, MemorySaver } from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, reviewNode } from "guarded-node";
import { clarify, defineContract } from "guarded-node/core";
import { describe, expect, test } from "vitest";
import { BAD, Count, failuresOf, GOOD, routedBuilder, thread, writerOf } from "./support/graphs.js";

/** Each step builds the graph anew, as a restarted process would: only the checkpointer carries over. */
function reviewed(replies, options = {}, ok = "publish") {
  const checkpointer = new MemorySaver();
  const writer = writerOf(replies, { maxAttempts: 1, ...options });
  let graph;
  let visit;
  const step = async (input, config = thread()) => {
    const builder = routedBuilder(writer.node).addNode(
      "review",
      reviewNode({ after: "writer", onAnswer: (topic) => ({ topic }) }),
    );
    addRetryEdges(builder, "writer", { ok, failed: "review" });
    addOutcomeEdges(builder, "review", { ok: "publish", failed: "fallback" });
    graph = builder.compile({ checkpointer });
    const { __interrupt__, ...state } = await graph.invoke(input, config);
    visit = __interrupt__?.[0].value.visit ?? visit;
    return { ...state, pause: __interrupt__?.[0].value };
  };
  return {
    ...writer,
    start: () => step({}),
    step,
    graph: () => graph,
    decide: (decision, config?) =>
      step(new Command({ resume: typeof decision === "object" ? { visit, ...decision } : decision }), config),
  };
}

test("pauses with what a UI needs", async () => {
  expect((await reviewed([BAD]).start()).pause).toEqual({
    node: "writer",
    visit: expect.any(String),
    status: "exhausted",
    reply: BAD,
    issues: [expect.objectContaining({ path: ["n"] })],
  });
});

describe("a supplied value", () => {
  test("passes the contract and into, with no model call", async () => {
    const { start, decide, seen } = reviewed([BAD], { into: ({ n }) => ({ count: { n: n * 2 } }) });
    await start();
    const { count, ended, guards } = await decide({ type: "value", value: { n: "4" } });
    expect([count, ended, seen.length]).toEqual([{ n: 8 }, "publish", 1]);
    expect(guards.writer).toMatchObject({
      status: "ok",
      attempts: [{ failure: "schema" }, { byReviewer: true }],
    });
  });

  test("that is bad pauses again with its issues, and is never looked at again", async () => {
    let limit = 5;
    const output = defineContract({
      schema: Count,
      rules: [({ n }) => (n > limit ? "too many" : undefined)],
    });
    const { start, decide } = reviewed([BAD], { output });
    await start();
    const again = await decide({ type: "value", value: { n: 9 } });
    expect([again.count, again.pause.issues.map(({ message }) => message)]).toEqual([
      undefined,
      ["too many"],
    ]);
    limit = 10;
    expect((await decide({ type: "value", value: { n: 3 } })).count).toEqual({ n: 3 });
  });
});

test.each([
  "yes",
  { type: "approve" },
  { type: "answer", answer: " " },
  { type: "value" },
  { type: "reject", visit: undefined },
  { type: "retry", guidance: "x".repeat(10_001) },
])("a decision that makes no sense pauses again: %#", async (decision) => {
  const { start, decide } = reviewed([BAD]);
  const first = await start();
  const { pause } = await decide(decision);
  expect(pause.issues).toHaveLength(1);
  expect(pause.issues).not.toEqual(first.pause.issues);
  expect((await decide({ type: "value", value: GOOD })).ended).toBe("publish");
});

test("guidance starts a new visit, and is in each of its attempts", async () => {
  const { start, decide, model, numbers } = reviewed([BAD, BAD, BAD, GOOD], { maxAttempts: 2 });
  const before = await start();
  const { guards, ended } = await decide({ type: "retry", guidance: "Use digits." });
  expect([ended, numbers(), failuresOf(guards.writer)]).toEqual(["publish", [1, 2, 1, 2], ["schema", "ok"]]);
  expect(model.prompts[2].slice(1).map(({ text }) => text)).toEqual([
    BAD,
    expect.stringMatching(/^A reviewer says: Use digits\.\n(?!.*JSON)/),
  ]);
  expect(model.prompts[3].at(-1).text).toMatch(/^A reviewer says: Use digits\.\nYour last reply/);
  expect(guards.writer.id).not.toBe(before.guards.writer.id);
});

test("an answer reaches the next attempt and the rules, and outlasts a second question", async () => {
  const questions = { tides: "Which coast?", north: "Which year?" };
  const output = defineContract({
    schema: Count,
    rules: [(_, { topic }) => questions[topic] && clarify(questions[topic])],
  });
  const { start, decide, seen } = reviewed([GOOD, GOOD, GOOD], { output });
  expect((await start()).pause).toMatchObject({ status: "clarify", question: "Which coast?" });
  expect((await decide({ type: "answer", answer: "north" })).pause.question).toBe("Which year?");
  expect((await decide({ type: "answer", answer: "1953" })).ended).toBe("publish");
  expect(seen[2].feedback).toMatch(/Which coast\?\nThe answer: north\n.*Which year\?\nThe answer: 1953/);
});

test.each([
  [BAD, "exhausted"],
  [GOOD, "denied"],
])("rejecting %s follows failed, and leaves the visit %s", async (reply, status) => {
  const { start, decide } = reviewed([reply], {}, "review");
  await start();
  const { ended, guards } = await decide({ type: "reject", reason: "Not today." });
  expect([ended, guards.writer.status, guards.writer.digest]).toEqual(["fallback", status, undefined]);
  expect(guards.review).toMatchObject({ status: "denied", issues: [{ message: "Not today." }] });
});

test("without its edges it names the fix", async () => {
  const builder = routedBuilder(writerOf([BAD], { maxAttempts: 1 }).node)
    .addNode("review", reviewNode({ after: "writer" }))
    .addEdge("review", "fallback")
    .addEdge("fallback", END);
  await expect(
    addRetryEdges(builder, "writer", { ok: "publish", failed: "review" }).compile().invoke({}),
  ).rejects.toThrow("call addOutcomeEdges");
});

describe("of an accepted value", () => {
  const output = Count.transform(({ n }) => ({ n: n * 100 }));

  test("approval hands it on as it is", async () => {
    const { start, decide } = reviewed([GOOD], { output }, "review");
    const { pause } = await start();
    expect(await decide({ type: "approve", visit: pause.visit })).toMatchObject({
      ended: "publish",
      count: { n: 100 },
    });
  });

  test("an earlier turn's decision, delivered again or left in state, approves nothing", async () => {
    const { start, decide, step, graph } = reviewed([GOOD, GOOD], {}, "review");
    const approval = { type: "approve", visit: (await start()).pause.visit };
    await decide(approval);
    await start();
    const pausedAt = (await graph().getState(thread())).config;
    expect((await decide(approval)).pause.issues).toMatchObject([{ code: "other-visit" }]);
    expect((await step(null, await graph().updateState(pausedAt, {}, "review"))).ended).toBe("fallback");
  });
});

describe("the last decision stands, not the first", () => {
  test("after an error in a rule", async () => {
    let isDown = true;
    const output = defineContract({
      schema: Count,
      rules: [() => (isDown ? Promise.reject(new Error("db down")) : undefined)],
    });
    const { start, decide } = reviewed([BAD], { output });
    await start();
    await expect(decide({ type: "value", value: { n: 500 } })).rejects.toThrow("db down");
    isDown = false;
    const { ended, count } = await decide({ type: "reject" });
    expect([ended, count]).toEqual(["fallback", undefined]);
  });

  test("at an earlier checkpoint", async () => {
    const { start, decide, graph } = reviewed([BAD]);
    await start();
    const pausedAt = (await graph().getState(thread())).config;
    await decide({ type: "value", value: { n: 500 } });
    expect((await decide({ type: "reject" }, pausedAt)).ended).toBe("fallback");
  });
});

test("the reviewer and the next attempt see a long value whole", async () => {
  const long = JSON.stringify({ n: "many", text: "x".repeat(5000) });
  const { start, decide, model } = reviewed([long, GOOD]);
  expect((await start()).pause.reply).toBe(long);
  await decide({ type: "retry", guidance: "Use digits." });
  expect(model.prompts[1][1].text).toBe(long);
});
