import { expect, test } from "vitest";
import { z } from "zod";
import { TOKENS } from "./mocks/server.js";
import { CUT, onPath, visit, WHOLE } from "./visit.js";

const NO = "I cannot help with that.";
const COMMON = [
  ["a complete reply", { text: WHOLE }, "ok"],
  ["the output limit, even after whole JSON", { text: WHOLE, end: "length" }, "truncated"],
  ["an empty reply", {}, "empty"],
  ["reasoning that holds other JSON", { reasoning: '{"n": 1}', text: WHOLE }, "ok"],
  ["reasoning alone", { reasoning: WHOLE }, "empty"],
];
const ended = (end, outcome) => [end, { text: WHOLE, end }, outcome];

/** Each provider's endings, with the outcome on every path, or on invoke, messages and v3. */
const TABLES = {
  "OpenAI chat": [
    ["a refusal", { refusal: NO }, ["empty", "empty", "refusal"]],
    ended("content_filter", "filter"),
    ["a repeated finish chunk", { text: WHOLE, end: "length", finishChunks: 2 }, "truncated"],
  ],
  "OpenAI Responses": [
    ["a refusal", { refusal: NO }, "refusal"],
    ended("filter", ["filter", "filter", "truncated"]),
    ["commentary that holds other JSON", { commentary: '{"n": 1}', text: WHOLE }, "ok"],
    ["commentary alone", { commentary: WHOLE }, "empty"],
    ["a failed response", { text: CUT, end: "failed" }, "truncated"],
  ],
  Anthropic: [
    ["a refusal", { refusal: NO, end: "refusal" }, "refusal"],
    ended("refusal", "refusal"),
    ended("stop_sequence", "ok"),
    ended("model_context_window_exceeded", "truncated"),
    ended("pause_turn", "truncated"),
    ended("schema_enforcement_failed", "truncated"),
  ],
  Gemini: [
    ["a safety block", { end: "refusal" }, ["refusal", "empty", "refusal"]],
    ["a block after some text", { text: WHOLE, end: "filter" }, ["filter", "truncated", "filter"]],
    ["a blocked prompt", { blockReason: "OTHER" }, ["filter", "empty", "truncated"]],
    ended("PROHIBITED_CONTENT", "refusal"),
    ended("SPII", "filter"),
    ended("MALFORMED_FUNCTION_CALL", "truncated"),
  ],
  Bedrock: [
    ended("guardrail_intervened", "filter"),
    ended("content_filtered", "filter"),
    ["a context overflow", { text: CUT, end: "model_context_window_exceeded" }, "truncated"],
    ended("malformed_model_output", ["truncated", "truncated", "ok"]),
  ],
  Ollama: [],
};

export function endings({ name }, mock, path) {
  test.each([...COMMON, ...TABLES[name]])("%s", async (_, turn, outcomes) => {
    const expected = onPath(path, outcomes);
    const { outcome, value } = await visit(path, mock.model([turn]));
    expect({ outcome, value }).toEqual({
      outcome: expected,
      value: expected === "ok" ? { n: 12 } : undefined,
    });
  });

  const lostOnThisPath = TABLES[name].filter(
    ([, , all]) => name !== "OpenAI chat" && onPath(path, all) !== onPath("invoke", all),
  );
  test.each(lostOnThisPath)("disableStreaming restores %s", async (_, turn, [restored]) => {
    // Only OpenAI's client takes this in its constructor.
    const model = Object.assign(mock.model([turn]), { disableStreaming: true });
    expect((await visit(path, model)).outcome).toBe(restored);
  });

  test('outputVersion "v1" changes no outcome', async () => {
    const turns = [
      { text: WHOLE, end: "length" },
      { calls: [WHOLE, '{"n": 3}'] },
      { reasoning: '{"n": 1}', calls: [WHOLE] },
    ];
    const { outcomes, value } = await visit(path, mock.model(turns, { outputVersion: "v1" }), {
      maxAttempts: 3,
    });
    expect({ outcomes, value }).toEqual({ outcomes: ["truncated", "ambiguous", "ok"], value: { n: 12 } });
  });

  test("the tokens of rejected and accepted replies are counted", async () => {
    const model = mock.model([{ text: CUT, end: "length" }, { text: WHOLE }]);
    const { attempts } = await visit(path, model, { maxAttempts: 2 });
    expect(attempts.map(({ tokens }) => tokens)).toEqual([TOKENS.total, TOKENS.total]);
  });

  test.each([
    ["its text", (message) => message.text],
    ["a value parsed from it", (message) => JSON.parse(message.text)],
  ])("the output limit is seen when the function returns %s", async (_, pick) => {
    const model = mock.model([{ text: WHOLE, end: "length" }, { text: WHOLE }]);
    const { outcomes } = await visit(path, async (prompt) => pick(await model.invoke(prompt)), {
      maxAttempts: 2,
    });
    expect(outcomes).toEqual(["truncated", "ok"]);
  });

  if (path === "invoke") return;
  test("prose whose stream closes early is never accepted", async () => {
    const model = mock.model([{ text: "Once upon a", dropped: true }]);
    const ask = async (prompt) => ({ story: (await model.invoke(prompt)).text });
    const ending = await visit(path, ask, { output: z.object({ story: z.string() }) }).then(
      ({ outcome }) => outcome,
      () => "the client's error",
    );
    expect(ending).toBe(name === "Ollama" ? "the client's error" : "truncated");
  });

  if (path !== "messages") return;
  test("the finish reason is read while the tokens still stream", async () => {
    const { outcome, tokens } = await visit(path, mock.model([{ text: WHOLE, end: "length" }]));
    expect({ outcome, tokens }).toEqual({ outcome: "truncated", tokens: ['{"n":', " 12}"] });
  });
}
