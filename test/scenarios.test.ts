import { defineContract, clarify, deny, guard, reply } from "guarded-node/core";
import { guardedNode } from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { aloneGraph, BAD, Count, failuresOf, GOOD, routedGraph, thread } from "./support/graphs.js";

const withRules = (...rules) => defineContract({ schema: Count, rules });
const hang = () => new Promise(() => {});

const scenarios = [
  { name: "passes at once", replies: [GOOD], status: "ok", failures: ["ok"] },
  { name: "is repaired without a retry", replies: ["Sure! {n: 1,}"], status: "ok", failures: ["ok"] },
  {
    name: "corrects itself",
    replies: ["", "No idea.", '{"n": ,}', BAD, GOOD],
    options: { maxAttempts: 5 },
    status: "ok",
    failures: ["empty", "no-json", "syntax", "schema", "ok"],
  },
  {
    name: "runs out of attempts",
    replies: [BAD, BAD, BAD],
    status: "exhausted",
    failures: ["schema", "schema", "schema"],
  },
  {
    name: "has one attempt",
    replies: [BAD],
    options: { maxAttempts: 1 },
    status: "exhausted",
    failures: ["schema"],
  },
  {
    name: "is cut off",
    replies: ['{"n": 1', reply(GOOD, { finish: "length" }), GOOD],
    status: "ok",
    failures: ["truncated", "truncated", "ok"],
  },
  {
    name: "gives two answers",
    replies: [`${GOOD} {"n": 2}`, GOOD],
    status: "ok",
    failures: ["ambiguous", "ok"],
  },
  {
    name: "is too large",
    replies: [" ".repeat(50) + GOOD, GOOD],
    options: { output: defineContract({ schema: Count, limits: { maxLength: 20 } }) },
    status: "ok",
    failures: ["too-large", "ok"],
  },
  {
    name: "is refused",
    replies: [reply("I cannot.", { finish: "refusal" })],
    status: "refused",
    failures: ["refused"],
  },
  {
    name: "retries a refusal when told to",
    replies: [reply("", { finish: "filter" }), GOOD],
    options: { retryOn: ["refused"] },
    status: "ok",
    failures: ["refused", "ok"],
  },
  {
    name: "fails outside retryOn",
    replies: [BAD],
    options: { retryOn: ["syntax"] },
    status: "exhausted",
    failures: ["schema"],
  },
  {
    name: "breaks a rule",
    replies: ['{"n": 9}', GOOD],
    options: { output: withRules(({ n }) => (n > 5 ? "at most 5" : undefined)) },
    status: "ok",
    failures: ["rule", "ok"],
  },
  {
    name: "needs an answer",
    replies: [GOOD],
    options: { output: withRules(() => clarify("Which coast?")) },
    status: "clarify",
    failures: ["clarify"],
  },
  {
    name: "is denied",
    replies: [GOOD],
    options: { output: withRules(() => deny("Not yours.")) },
    status: "denied",
    failures: ["denied"],
  },
  {
    name: "spends its tokens",
    replies: [reply(BAD, { tokens: 60 }), reply(BAD, { tokens: 60 })],
    options: { tokenBudget: 100 },
    status: "exhausted",
    failures: ["schema", "schema"],
  },
  {
    name: "runs out of time in a call that ignores its signal",
    replies: [BAD, hang],
    options: { timeBudgetMs: 1500 },
    status: "timeout",
    failures: ["schema"],
  },
  {
    name: "gets a bad input",
    replies: [],
    options: { input: z.object({ topic: z.string().min(50) }) },
    status: "invalid-input",
    failures: [],
  },
];

const callers = {
  loop: (fn, options) => guard(fn, options).safe({ topic: "tides" }),
  alone: (fn, options) =>
    inGraph(aloneGraph(guardedNode(fn, { ...options, into: "count", onFail: () => ({}) }))),
  routed: (fn, options) => inGraph(routedGraph(guardedNode(fn, { ...options, into: "count" }))),
};

async function inGraph(graph) {
  const { guards, count } = await graph.invoke({}, thread());
  return { ...guards.writer, value: count };
}

async function run(caller, { replies, options }) {
  const told = [];
  const fn = (_, { attempt }) => {
    const { number, max, remaining, isRetry, isFinal, issues, feedback } = attempt;
    const next = replies[told.push({ number, max, remaining, isRetry, isFinal, issues, feedback }) - 1];
    return typeof next === "function" ? next() : next;
  };
  const { status, value, attempts } = await caller(fn, { output: Count, ...options });
  return { status, value, told, attempts: attempts.map((attempt) => ({ ...attempt, ms: 0 })) };
}

describe("the loop, the wrapped node and the routed node agree on a reply that", () => {
  test.each(scenarios)("$name", async (scenario) => {
    const [loop, alone, routed] = await Promise.all(
      Object.values(callers).map((caller) => run(caller, scenario)),
    );
    expect(loop.status).toBe(scenario.status);
    expect(failuresOf(loop)).toEqual(scenario.failures);
    expect(loop.value).toEqual(scenario.status === "ok" ? { n: 1 } : undefined);
    expect(loop.told).toHaveLength(scenario.replies.length);
    expect(alone).toEqual(loop);
    expect(routed).toEqual(loop);
  });
});
