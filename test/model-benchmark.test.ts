import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { defineContract } from "guarded-node/core";
import { ARMS } from "../bench/model/arms.js";
import { estimate, MEASURES } from "../bench/model/measures.js";
import { ReplyStore } from "../bench/model/reply-store.js";
import { runTrials } from "../bench/model/run-trials.js";
import { isRight, TASKS } from "../bench/model/tasks/index.js";
import { project } from "./cli/project.js";
import { openAiChat } from "./providers/mocks/openai-chat.js";
import { failure, serve, TOKENS } from "./providers/mocks/server.js";
import { root } from "./support/snippets.js";

test("30 of the tasks are held out, no question comes twice, and each answer passes its contract", async () => {
  expect([TASKS.length, TASKS.filter(({ set }) => set === "held-out").length]).toEqual([75, 30]);
  expect(new Set(TASKS.map(({ question }) => question)).size).toBe(75);
  for (const { id, schema, rules, answer } of TASKS) {
    expect(await defineContract({ schema, rules }).check(answer), id).toMatchObject({
      ok: true,
      value: answer,
      repairs: [],
    });
  }
});

test("a right answer may differ in case and order, and in nothing else", () => {
  const answers = [
    { b: [2, 1], a: "X" },
    { a: "x", b: [1] },
    { a: "x", b: [1, "2"] },
    { a: "x", b: [1, 2, 2] },
  ];
  expect(answers.map((value) => isRight(value, { answer: { a: "x", b: [1, 2] } }))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("an interval resamples templates, so repeating their runs does not narrow it", () => {
  const once = Array.from({ length: 20 }, (_, task) => ({
    template: String(task),
    result: task % 2 ? "right" : "none",
  }));
  expect(estimate(MEASURES.right, once)).toEqual({
    value: 0.5,
    low: expect.closeTo(0.28, 1),
    high: expect.closeTo(0.72, 1),
  });
  expect(estimate(MEASURES.right, [...once, ...once])).toEqual(estimate(MEASURES.right, once));
});

describe("against an endpoint", () => {
  const mock = serve(openAiChat);
  const task = TASKS.find(({ id }) => id === "ticket-1");
  const [right, wrong, invalid] = [{}, { order: 1 }, { team: "?" }].map((change) => ({
    text: JSON.stringify({ ...task.answer, ...change }),
  }));

  async function run(file, names, turns?) {
    mock.model(turns ?? []);
    const store = new ReplyStore(file, turns && { baseUrl: mock.url, apiKey: "dummy" });
    const arms = Object.fromEntries(names.map((name) => [name, ARMS[name]]));
    const { outcomes, leftOut } = await runTrials({
      arms,
      tasks: [task],
      seeds: 1,
      model: "m",
      store,
      parallel: 1,
      onProgress() {},
    });
    return {
      summary: outcomes.map(({ result, calls, input }) => [result, calls, input / TOKENS.input]),
      leftOut,
    };
  }

  test("the arms share a first call and each pays for it; a run resumes, and is recomputed with no model", async () => {
    const file = `${project().cwd}/replies.jsonl`;
    const arms = ["parser, blind retry", "jsonrepair, error text", "guarded, no retry", "guarded, feedback"];
    await expect(run(file, arms, [invalid, wrong, failure(500, "down")])).rejects.toThrow("500");
    const { summary } = await run(file, arms, [invalid, invalid, right]);
    expect(summary).toEqual([
      ["wrong", 2, 2],
      ["none", 3, 3],
      ["none", 1, 1],
      ["right", 2, 2],
    ]);
    expect(mock.requests.map(({ seed }) => seed)).toEqual([101, 102, 101]);
    expect((await run(file, arms)).summary).toEqual(summary);
    const reworded = await new ReplyStore(file, undefined).replyTo(
      "other words",
      task.id,
      "ticket-1/guarded, feedback/1/2",
    );
    expect(reworded.text).toBe(right.text);
    await expect(run(file, ["guarded, patches"])).rejects.toThrow("has no reply");
  });

  test("arms that need constrained decoding are left out where there is none", async () => {
    const { summary, leftOut } = await run(
      `${project().cwd}/replies.jsonl`,
      ["constrained", "guarded, constrained", "guarded, feedback"],
      [failure(400, "no response_format"), right],
    );
    expect([summary, [...leftOut.keys()]]).toEqual([
      [["right", 1, 1]],
      ["constrained", "guarded, constrained"],
    ]);
  });
});

test("the published tables follow from the stored replies", () => {
  const env = { ...process.env, OPENAI_BASE_URL: "", OPENAI_MODEL: undefined };
  const print = (set) =>
    execFileSync(process.execPath, ["--import", "tsx", "bench/model/run.ts", "--set", set], {
      cwd: root,
      env,
      encoding: "utf8",
    });
  const rowsOf = (text) =>
    text
      .split("\n")
      .filter((line) => /^\|.*\(\S+ to \S+\)/.test(line))
      .map((line) => line.replace(/ +/g, " "));
  const published = rowsOf(readFileSync(new URL("docs/model-benchmark.md", root), "utf8"));
  expect(published.length).toBeGreaterThan(20);
  expect(rowsOf(print("held-out") + print("development"))).toEqual(expect.arrayContaining(published));
});
