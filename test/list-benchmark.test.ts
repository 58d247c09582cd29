// The benchmark is fair only if every arm that can finish does so on a model that makes no mistake.
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { ARMS } from "../bench/lists/arms.js";
import { makeDocument } from "../bench/lists/documents.js";
import { judge } from "../bench/lists/trial.js";
import { project } from "./cli/project.js";
import { openAiChat } from "./providers/mocks/openai-chat.js";
import { serve } from "./providers/mocks/server.js";
import { runBenchmark } from "./support/run-benchmark.js";

/** It has room for about six rows. Told to continue, it first repeats the last one. */
function flawless({ truth }) {
  const answer = (messages) => {
    const [text, told] = [messages[1].text.split("Text:")[1], messages.at(-1).text];
    const shown = truth.rows.filter(({ item }) => new RegExp(`\\b${item}\\b`).test(text));
    const last = shown.findIndex((row) => told.includes(`was ${JSON.stringify(row)}`));
    const rows = told.includes("read separately") ? [] : shown.slice(Math.max(last, 0));
    const whole = `\`\`\`json\n${JSON.stringify({ ...truth, rows })}\n\`\`\``;
    return { text: whole.slice(0, 220), finish: whole.length > 220 ? "length" : "stop" };
  };
  return scriptedModel(Array(30).fill(answer));
}

test.each([
  ["retry", "failed"],
  ["continue", "right"],
  ["list", "right"],
])("with a flawless model, every layout under %s ends %s", async (arm, result) => {
  for (const document of [0, 1, 2, 3, 4].map(makeDocument)) {
    const value = await ARMS[arm](document, flawless(document));
    expect(judge(value, document.truth)).toEqual({ result, hasWrongField: false });
  }
});

test("a gap, a double or another order makes a list wrong", () => {
  const { truth } = makeDocument(1);
  const lists = [truth.rows.slice(1), [truth.rows[0], ...truth.rows], truth.rows.toReversed()];
  expect(lists.map((rows) => judge({ ...truth, rows }, truth).result)).toEqual(["wrong", "wrong", "wrong"]);
  expect(judge({ ...truth, total: 0 }, truth)).toEqual({ result: "right", hasWrongField: true });
});

describe("on a mock endpoint", { timeout: 120_000 }, () => {
  const endpoint = serve(openAiChat);

  test("the arms share a reply and each pays; the result is recomputed with no model", async () => {
    const { cwd } = project();
    const bench = (...args) =>
      runBenchmark("lists", cwd, "--documents", "1", "--replies", "r.jsonl", ...args);
    endpoint.model([{ text: JSON.stringify(makeDocument(0).truth) }]);

    const printed = await bench("--base-url", endpoint.url);
    expect(printed.split("\n").slice(2, 5)).toEqual(
      ["retry", "continue", "list"].map((arm) => `| ${arm} | 1 | 0 | 0 | 0 | 1.0 | 7 | 5 |`),
    );
    expect(endpoint.requests).toHaveLength(1);
    expect(await bench()).toBe(printed);
  });
});
