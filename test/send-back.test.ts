import { END, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, guardedNode, sendBack } from "guarded-node";
import { expect, test } from "vitest";
import { z } from "zod";
import {
  BAD,
  Count,
  collect,
  failuresOf,
  GOOD,
  routedBuilder,
  State,
  thread,
  writerOf,
} from "./support/graphs.js";

const wantsTwo = ({ count }) =>
  count.n === 2 ? {} : { ...sendBack("writer", { path: ["n"], message: `not ${count.n}` }), topic: "waves" };

function withCritic(node, routes = {}, critic = wantsTwo) {
  const builder = routedBuilder(node).addNode("critic", critic);
  if (routes.retryVia) builder.addNode(routes.retryVia, () => ({}));
  addRetryEdges(builder, "writer", { ok: "critic", failed: "fallback", ...routes });
  return addOutcomeEdges(builder, "critic", { ok: "publish", sendBack: "writer" }).compile({
    checkpointer: new MemorySaver(),
  });
}

const steps = async (graph) => (await collect(graph.stream({}, thread()))).flatMap(Object.keys).join(" ");

test("the writer's visit reopens with the issues as feedback, and the critic's other keys are written", async () => {
  const { node, model, numbers } = writerOf([BAD, GOOD, '{"n": 2}']);
  const { count, ended, guards } = await withCritic(node).invoke({}, thread());
  expect([count, ended, numbers(), failuresOf(guards.writer)]).toEqual([
    { n: 2 },
    "publish",
    [1, 2, 3],
    ["schema", "rule", "ok"],
  ]);
  expect(guards.writer.attempts[1].sentBackBy).toBe("critic");
  expect(model.prompts[2].map(({ text }) => text)).toEqual([
    "Count the waves.",
    GOOD,
    "Your last reply was sent back.\n- n: not 1\nReply with the corrected JSON alone.",
  ]);
});

test.each([[{ maxAttempts: 2 }], [{ tokenBudget: 100 }]])(
  "under the same limits, %j, and exhaustion follows the writer's failed",
  async (limits) => {
    const { node, seen } = writerOf(
      Array.from({ length: 5 }, () => ({ text: GOOD, tokens: 60 })),
      limits,
    );
    const { ended, guards } = await withCritic(node).invoke({}, thread());
    expect([ended, seen.length, guards.writer.status, guards.writer.digest]).toEqual([
      "fallback",
      2,
      "exhausted",
      undefined,
    ]);
  },
);

test("through retryVia, but only when another attempt follows", async () => {
  expect(await steps(withCritic(writerOf([GOOD, GOOD], { maxAttempts: 2 }).node, { retryVia: "wait" }))).toBe(
    "writer critic wait writer_retry critic writer_retry fallback",
  );
});

test("the edge is drawn", async () => {
  const { edges } = await withCritic(writerOf([]).node).getGraphAsync();
  expect(edges).toContainEqual(
    expect.objectContaining({ source: "critic", target: "writer_retry", data: "send back" }),
  );
});

test("a guarded critic's own retries cost the writer nothing", async () => {
  const verdicts = ["Hmm.", '{"good": false}', '{"good": true}'];
  const critic = guardedNode(() => verdicts.shift(), {
    output: z.object({ good: z.boolean() }),
    into: ({ good }) => (good ? {} : sendBack("writer", "again")),
  });
  const builder = routedBuilder(writerOf([GOOD, GOOD]).node).addNode("critic", critic);
  addRetryEdges(builder, "writer", { ok: "critic", failed: "fallback" });
  addRetryEdges(builder, "critic", { ok: "publish", failed: END, sendBack: "writer" });
  expect(await steps(builder.compile())).toBe("writer critic critic_retry writer_retry critic publish");
});

test("a long reply is shown whole, and the writer's redact covers the issues", async () => {
  const long = { n: 1, text: "x".repeat(5000) };
  const { node, model } = writerOf([JSON.stringify(long), '{"n": 2}'], {
    output: Count.loose(),
    into: (count) => ({ count }),
  });
  const whole = writerOf([JSON.stringify({ topic: long.text }), '{"topic": ""}'], {
    output: z.object({ topic: z.string() }),
    into: undefined,
    redact: (text) => text.replace("secret", "…"),
  });
  await withCritic(whole.node, {}, ({ topic }) => (topic ? sendBack("writer", "a secret") : {})).invoke(
    {},
    thread(),
  );
  expect(whole.model.prompts[1].slice(1).map(({ text }) => text)).toEqual([
    JSON.stringify({ topic: long.text }),
    expect.stringContaining("- a …"),
  ]);
  await withCritic(node).invoke({}, thread());
  expect(model.prompts[1][1].text).toBe(JSON.stringify(long));
});

test("misuse names the fix", async () => {
  const builder = () =>
    new StateGraph(State)
      .addNode("writer", writerOf([GOOD]).node)
      .addNode("critic", wantsTwo)
      .addEdge(START, "writer");
  expect(() => addOutcomeEdges(builder(), "critic", { ok: END, sendBack: "writer" })).toThrow(
    'Call addRetryEdges for "writer" first',
  );
  await expect(builder().addEdge("writer", "critic").compile().invoke({})).rejects.toThrow(
    'the route sendBack: "writer"',
  );
  expect(() => sendBack("writer", [])).toThrow("at least one issue");
});

test("two critics in one step are both heard", async () => {
  const { node, seen } = writerOf([GOOD, '{"n": 2}']);
  const builder = routedBuilder(node);
  for (const name of ["legal", "style"])
    builder.addNode(name, ({ count }) => (count.n === 1 ? sendBack("writer", name) : {}));
  addRetryEdges(builder, "writer", { ok: ["legal", "style"], failed: "fallback" });
  for (const name of ["legal", "style"])
    addOutcomeEdges(builder, name, { ok: "publish", sendBack: "writer" });
  await builder.compile().invoke({});
  expect(seen.map(({ issues }) => issues.map(({ message }) => message))).toEqual([[], ["legal", "style"]]);
});

test("a choose that throws after a critic can be resumed", async () => {
  let choice = "nowhere";
  const builder = routedBuilder(writerOf([GOOD]).node).addNode("critic", () => ({}));
  addRetryEdges(builder, "writer", { ok: "critic", failed: "fallback" });
  const graph = addOutcomeEdges(builder, "critic", {
    ok: { to: ["publish"], choose: () => choice },
    sendBack: "writer",
  }).compile({ checkpointer: new MemorySaver() });
  await expect(graph.invoke({}, thread())).rejects.toThrow('returned "nowhere"');
  choice = "publish";
  expect((await graph.invoke(null, thread())).ended).toBe("publish");
});
