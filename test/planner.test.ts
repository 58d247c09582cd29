import { MemorySaver } from "@langchain/langgraph";
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { plannerGraph } from "../examples/planner.js";
import { failuresOf, thread } from "./support/graphs.js";

const task = (id, ...dependsOn) => ({
  id,
  dependsOn,
  paths: [id],
  checks: [{ kind: "test", path: `${id}/x.test.ts` }],
});
const planOf = (...tasks) => JSON.stringify({ tasks });
const SOUND = planOf(task("a"), task("b", "a"));
const thrice = (reply) => [reply, reply, reply];

function planner(replies, { passes = () => true, options = {}, ...compile } = {}) {
  const effects = { installed: [], checked: [] };
  const workspace = {
    install: (plan) => effects.installed.push(plan),
    run: ({ path }) => passes(effects.checked.push(path)),
  };
  const model = scriptedModel(replies);
  const graph = plannerGraph(model, workspace, { onAttempt: () => {}, ...options }).compile({
    checkpointer: new MemorySaver(),
    ...compile,
  });
  return {
    graph,
    model,
    effects,
    run: (requestId = "r-1") => graph.invoke({ requestId, goal: "a form" }, thread()),
  };
}

/** Runs a visit that must fail, and checks that it left no plan and no effect. */
async function failedVisit(replies, settings?) {
  const { run, effects, model } = planner(replies, settings);
  const { plan, verdict, guards } = await run();
  expect({ plan, verdict, effects, visited: Object.keys(guards) }).toEqual({
    verdict: "pending",
    effects: { installed: [], checked: [] },
    visited: ["planner"],
  });
  return { ...guards.planner, calls: model.prompts.length };
}

describe("nothing runs after", () => {
  test("a refusal", async () => {
    expect(await failedVisit([{ text: SOUND, finish: "refusal" }])).toMatchObject({
      status: "refused",
      calls: 1,
    });
  });

  test.each([
    ["a cut-off reply", SOUND.slice(0, -2), "truncated"],
    ["a whole plan that hit the length limit", { text: SOUND, finish: "length" }, "truncated"],
    ["malformed data", '{"tasks": [,]}', "syntax"],
    ["an unsupported field", planOf({ ...task("a"), sudo: true }), "schema"],
    ["a path that climbs out", planOf({ ...task("a"), paths: ["a", "../b"] }), "rule"],
    [
      "a check outside its task",
      planOf({ ...task("a"), checks: [{ kind: "lint", path: "ab/x.ts" }] }),
      "rule",
    ],
    ["an empty plan", "{}", "rule"],
  ])("%s, which is corrected up to the attempt limit", async (_, reply, failure) => {
    const visit = await failedVisit([...thrice(reply), SOUND]);
    expect([visit.status, failuresOf(visit), visit.calls]).toEqual(["exhausted", thrice(failure), 3]);
  });

  test("the time limit", async () => {
    expect(
      await failedVisit([() => new Promise(() => {}), SOUND], { options: { timeBudgetMs: 200 } }),
    ).toMatchObject({ status: "timeout", calls: 1 });
  });

  test("a blocking question, even beside sound tasks", async () => {
    const reply = JSON.stringify({
      tasks: [task("a")],
      questions: [{ text: "Which form?", blocking: true }],
    });
    expect(await failedVisit([reply])).toMatchObject({
      status: "clarify",
      calls: 1,
      attempts: [{ issues: [{ message: "Which form?" }] }],
    });
  });

  test("an access failure, which is not retried", async () => {
    const forbidden = Object.assign(new Error("403 Forbidden"), { status: 403 });
    const { run, effects, model, graph } = planner([forbidden, SOUND]);
    await expect(run()).rejects.toBe(forbidden);
    expect([model.prompts.length, effects.installed, (await graph.getState(thread())).values.guards]).toEqual(
      [1, [], {}],
    );
  });

  test("a change of the request since the plan was begun", async () => {
    const { run, graph, effects } = planner(["{}", SOUND], { interruptBefore: ["planner_retry"] });
    await run();
    await graph.updateState(thread(), { goal: "something else" });
    expect([(await graph.invoke(null, thread())).guards.install.status, effects.installed]).toEqual([
      "stale",
      [],
    ]);
  });
});

test("an optional question does not block", async () => {
  const { run, effects } = planner([
    JSON.stringify({ tasks: [task("a")], questions: [{ text: "Blue?", blocking: false }] }),
  ]);
  expect([(await run()).verdict, effects.installed.length]).toEqual(["passed", 1]);
});

test.each([
  ["duplicate-id", planOf(task("c"), task("d"), task("c"))],
  ["unknown-reference", planOf(task("c"), task("d", "e"))],
  ["cycle", planOf(task("c"), task("d", "e"), task("e", "d"))],
])("a plan with the fault %s is rejected whole, and the previous plan stays", async (code, reply) => {
  const { run, effects } = planner([SOUND, ...thrice(reply)]);
  const first = await run();
  const { plan, guards, verdict } = await run("r-2");
  expect([first.verdict, verdict]).toEqual(["passed", "pending"]);
  expect(guards.planner).toMatchObject({ status: "exhausted", attempts: thrice({ issues: [{ code }] }) });
  expect([plan, effects.installed]).toEqual([first.plan, [first.plan]]);
});

test("a request to verify again gives pending until the checks have run, and never passed", async () => {
  const replies = [
    planOf(task("a")),
    '{"action": "verify-again", "verdict": "passed"}',
    '{"action": "verify-again"}',
    '{"action": "give-up"}',
  ];
  const { run, graph, effects } = planner(replies, { passes: () => false, interruptBefore: ["verify"] });
  await run();
  const asked = await graph.invoke(null, thread());
  expect([asked.verdict, failuresOf(asked.guards.recover), effects.checked.length]).toEqual([
    "pending",
    ["schema", "ok"],
    1,
  ]);
  expect([(await graph.invoke(null, thread())).verdict, effects.checked.length]).toEqual(["failed", 2]);
});
