// A work planner. A reply is a plan or a blocking question, and only checks that really ran can pass it.
import { posix } from "node:path";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import {
  actionNode,
  addOutcomeEdges,
  addRetryEdges,
  GuardsValue,
  guardedNode,
  memoryLedger,
} from "guarded-node";
import {
  clarify,
  defineContract,
  knownReferences,
  noCycles,
  type RuleIssue,
  relativePaths,
  uniqueIds,
} from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt } from "./support/print-attempt.js";

const Check = z.strictObject({ kind: z.enum(["test", "lint"]), path: z.string() });
const Task = z.strictObject({
  id: z.string().min(1),
  dependsOn: z.array(z.string()).default([]),
  paths: z.array(z.string()).min(1),
  checks: z.array(Check).min(1),
});
const Plan = z.strictObject({
  tasks: z.array(Task).default([]),
  questions: z.array(z.strictObject({ text: z.string(), blocking: z.boolean() })).default([]),
});
type Plan = z.infer<typeof Plan>;

function checksStayInTheirTask({ tasks }: Plan): RuleIssue[] {
  const isInside = (folder: string, file: string) => posix.relative(folder, file).split("/")[0] !== "..";
  return tasks.flatMap(({ paths, checks }, task) =>
    checks.flatMap(({ path }, check) =>
      paths.some((folder) => isInside(folder, path))
        ? []
        : { path: ["tasks", task, "checks", check, "path"], message: `must be within ${paths.join(" or ")}` },
    ),
  );
}

export const plan = defineContract({
  name: "plan",
  schema: Plan,
  rules: [
    ({ questions }) => questions.filter(({ blocking }) => blocking).map(({ text }) => clarify(text)),
    ({ tasks }) => (tasks.length === 0 ? "give at least one task, or a blocking question" : undefined),
    uniqueIds("tasks[].id"),
    knownReferences("tasks[].dependsOn[]", "tasks[].id"),
    noCycles("tasks[].dependsOn[]", "tasks[].id"),
    relativePaths("tasks[].paths[]"),
    relativePaths("tasks[].checks[].path"),
    checksStayInTheirTask,
  ],
});

// There is no field in which the model could say "passed".
const Recovery = z.strictObject({ action: z.enum(["verify-again", "give-up"]) });
const MAX_VERIFICATIONS = 3;

const State = new StateSchema({
  requestId: z.string(),
  goal: z.string(),
  plan: Plan.optional(),
  verdict: z.enum(["pending", "passed", "failed"]).optional(),
  verifications: z.number().default(0),
  guards: GuardsValue,
});
type State = typeof State.State;

const versionOf = ({ requestId, goal }: State) => JSON.stringify([requestId, goal]);

export interface Workspace {
  install(plan: Plan): void;
  run(check: z.infer<typeof Check>): boolean;
}

export function plannerGraph(
  model: BaseChatModel,
  workspace: Workspace,
  { timeBudgetMs = 60_000, onAttempt = printAttempt } = {},
) {
  const planner = guardedNode(
    (state: State, { attempt }) =>
      model.invoke([`Plan this: ${state.goal}\n${plan.instructions()}`, ...attempt.messages]),
    { output: plan, into: "plan", version: versionOf, timeBudgetMs, onAttempt },
  );

  const install = actionNode(
    (_: State, { value }) => {
      workspace.install(value);
    },
    {
      after: "planner",
      value: (state: State) => state.plan,
      idempotencyKey: (state) => `install:${state.requestId}`,
      currentVersion: versionOf,
      ledger: memoryLedger(),
    },
  );

  function verify({ plan, verifications }: State) {
    const results = plan?.tasks.flatMap((task) => task.checks.map((check) => workspace.run(check))) ?? [
      false,
    ];
    return {
      verdict: results.every(Boolean) ? ("passed" as const) : ("failed" as const),
      verifications: verifications + 1,
    };
  }

  const recover = guardedNode(
    (_: State, { attempt }) =>
      model.invoke([`The checks failed. Reply {"action": "verify-again" | "give-up"}.`, ...attempt.messages]),
    {
      output: Recovery,
      into: ({ action }) => (action === "verify-again" ? { verdict: "pending" } : {}),
      onAttempt,
    },
  );

  const builder = new StateGraph(State)
    // An earlier request's verdict says nothing about this one.
    .addNode("begin", () => ({ verdict: "pending" as const, verifications: 0 }))
    .addNode("planner", planner)
    .addNode("install", install)
    .addNode("verify", verify)
    .addNode("recover", recover)
    .addEdge(START, "begin")
    .addEdge("begin", "planner")
    .addConditionalEdges(
      "verify",
      ({ verdict, verifications }) =>
        verdict === "failed" && verifications < MAX_VERIFICATIONS ? "recover" : END,
      ["recover", END],
    );
  addRetryEdges(builder, "planner", { ok: "install", failed: END });
  addOutcomeEdges(builder, "install", { ok: "verify", failed: END });
  return addRetryEdges(builder, "recover", {
    ok: { to: ["verify", END], choose: ({ verdict }) => (verdict === "pending" ? "verify" : END) },
    failed: END,
  });
}

const task = (id: string, dependsOn: string[], check: string) => ({
  id,
  dependsOn,
  paths: [`src/${id}`],
  checks: [{ kind: "test", path: check }],
});
const replies = [
  { tasks: [task("api", ["form"], "src/api/a.test.ts"), task("form", ["api"], "../secrets")] },
  {
    tasks: [task("api", [], "src/api/a.test.ts"), task("form", ["api"], "src/form/f.test.ts")],
    questions: [{ text: "Dark mode too?", blocking: false }],
  },
  { action: "verify-again" },
];
let runs = 0;
/** Its first check fails, as a flaky test would. */
const workspace: Workspace = {
  install: ({ tasks }) => console.log(`\nInstalled ${tasks.map(({ id }) => id).join(", ")}.`),
  run({ path }) {
    console.log(`Ran ${path}: ${++runs > 1 ? "passed" : "failed"}.`);
    return runs > 1;
  },
};
export const graph = plannerGraph(
  scriptedModel(replies.map((reply) => JSON.stringify(reply))),
  workspace,
).compile();

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const { verdict } = await graph.invoke({ requestId: "r-1", goal: "a sign-up form" });
  console.log(`\nThe verdict is "${verdict}".`);
}
