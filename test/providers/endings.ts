import { parsePartialJson } from "@langchain/core/output_parsers";
import { tool as langChainTool } from "@langchain/core/tools";
import { expect, test } from "vitest";
import { z } from "zod";
import { Count } from "../support/graphs.js";
import { TOKENS, TOOL_NAME } from "./mocks/server.js";
import { CUT, keepingCalls, onPath, visit, WHOLE } from "./visit.js";

const NO = "I cannot help with that.";
/** Only its closer is missing, which a normal stop would let be added. */
const OPEN = '{"n": 12, "unit": "kg"';
const COMMON = [
  ["a complete reply", { text: WHOLE }, "ok"],
  ["the output limit", { text: OPEN, end: "length" }, "truncated"],
  ["an empty reply", {}, "empty"],
  ["reasoning that holds other JSON", { reasoning: '{"n": 1}', text: WHOLE }, "ok"],
  ["reasoning alone", { reasoning: WHOLE }, "empty"],
];
const UNDOCUMENTED = [
  ["closed JSON after an undocumented reason", { text: WHOLE, end: "evicted" }, "ok"],
  ["open JSON after an undocumented reason", { text: OPEN, end: "evicted" }, "truncated"],
];
const ended = (end, outcome) => [end, { text: WHOLE, end }, outcome];

const GEMINI_FAULTS = ["OTHER", "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS"];

/** Each provider's endings, with the outcome on every path, or on invoke, messages and v3. */
const TABLES = {
  "OpenAI chat": [
    ["a refusal", { refusal: NO }, ["empty", "empty", "refusal"]],
    ended("content_filter", "filter"),
    ended("eos", "ok"),
    ...["insufficient_system_resource", "abort", "repetition"].map((end) => ended(end, "truncated")),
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
    ...GEMINI_FAULTS.map((end) => ended(end, "truncated")),
  ],
  Google: [
    ["a blocked prompt", { blockReason: "OTHER" }, ["filter", "truncated", "truncated"]],
    ended("PROHIBITED_CONTENT", "refusal"),
    ended("SPII", "filter"),
    ...GEMINI_FAULTS.map((end) => ended(end, "truncated")),
  ],
  Bedrock: [
    ended("guardrail_intervened", "filter"),
    ended("content_filtered", "filter"),
    ["a context overflow", { text: CUT, end: "model_context_window_exceeded" }, "truncated"],
    ended("malformed_model_output", "truncated"),
  ],
  Ollama: [],
  Groq: [
    [
      "a call that Groq could not parse",
      { error: { code: "tool_use_failed", failed_generation: WHOLE } },
      "syntax",
    ],
    [
      "JSON that Groq could not parse",
      { error: { code: "json_validate_failed", failed_generation: "" } },
      "syntax",
    ],
  ],
  Mistral: [ended("model_length", "truncated"), ended("error", "truncated")],
  Cohere: [
    ["a tool call", { calls: [WHOLE] }, ["ok", "no-json", "no-json"]],
    ended("length", "truncated"),
    ended("ERROR_TOXIC", "filter"),
    ...["ERROR", "ERROR_LIMIT", "TIMEOUT", "USER_CANCEL"].map((end) => ended(end, "truncated")),
  ],
};

export function endings({ name }, mock, path) {
  // A Responses reply has a status, from a closed list, in place of a reason.
  const hasReason = name !== "OpenAI Responses";
  test.each([...COMMON, ...(hasReason ? UNDOCUMENTED : []), ...TABLES[name]])(
    "%s",
    async (_, turn, outcomes) => {
      const expected = onPath(path, outcomes);
      const { outcome, value } = await visit(path, mock.model([turn]));
      expect({ outcome, value }).toEqual({
        outcome: expected,
        value: expected === "ok" ? { n: 12 } : undefined,
      });
    },
  );

  const lostOnThisPath = TABLES[name].filter(
    ([, , all]) => name !== "OpenAI chat" && onPath(path, all) !== onPath("invoke", all),
  );
  test.each(lostOnThisPath)("disableStreaming restores %s", async (_, turn, [restored]) => {
    // Only OpenAI's client takes this in its constructor.
    const model = Object.assign(mock.model([turn]), { disableStreaming: true });
    expect((await visit(path, model)).outcome).toBe(restored);
  });

  test("an open bracket is closed after a stop that the provider reported", async () => {
    expect((await visit(path, mock.model([{ text: OPEN }]))).outcome).toBe("ok");
  });

  test.skipIf(!hasReason)("a value made of prose is rejected after an undocumented reason", async () => {
    const model = mock.model([{ text: "It is 12, see [1]", end: "evicted" }, { text: "It is 12." }]);
    const ask = async (prompt) => ({ n: Number(/\d+/.exec((await model.invoke(prompt)).text)) });
    expect((await visit(path, ask, { maxAttempts: 2 })).outcomes).toEqual(["truncated", "ok"]);
  });

  test("a stop sequence gets no bracket closed, by the node or by a parser", async () => {
    const end = ["Anthropic", "Bedrock"].includes(name) ? "stop_sequence" : "stop";
    const model = mock.model([OPEN, OPEN, WHOLE].map((text) => ({ text, end })));
    const picks = [(message) => message, ({ text }) => parsePartialJson(text), (message) => message];
    const ask = async (prompt) => picks.shift()(await model.invoke(prompt, { stop: ["END"] }));
    expect((await visit(path, ask, { maxAttempts: 3 })).outcomes).toEqual(["truncated", "truncated", "ok"]);
  });

  test.each([
    ["the message", (message) => message],
    ["its arguments", (message) => ({ ...message.tool_calls[0]?.args })],
  ])("a call to a tool that is not offered is rejected when the function returns %s", async (_, pick) => {
    const model = keepingCalls({ name }, mock).model([{ calls: [WHOLE] }, { calls: [WHOLE] }]);
    const offers = ["count", TOOL_NAME].map((tool) =>
      model.bindTools([langChainTool(() => "", { name: tool, description: "Counts.", schema: Count })]),
    );
    const ask = async (prompt) => pick(await offers.shift().invoke(prompt));
    const { outcomes } = await visit(path, ask, { maxAttempts: 2 });
    expect(outcomes).toEqual(["schema", "ok"]);
    expect(JSON.stringify(mock.requests[1])).toMatch(/count.*received a call to.*extract/);
  });

  test("the function sees the answer without the reasoning", async () => {
    const model = mock.model([{ reasoning: "Hmm.", text: WHOLE }]);
    const ask = async (prompt) => JSON.parse((await model.invoke(prompt)).text);
    expect((await visit(path, ask)).value).toEqual({ n: 12 });
  });

  test('outputVersion "v1" changes no outcome', async () => {
    const turns = [
      { text: WHOLE, end: "length" },
      { calls: [WHOLE, '{"n": 3}'] },
      { reasoning: '{"n": 1}', calls: [WHOLE] },
    ];
    const { outcomes, value } = await visit(
      path,
      keepingCalls({ name }, mock).model(turns, { outputVersion: "v1" }),
      {
        maxAttempts: 3,
      },
    );
    expect({ outcomes, value }).toEqual({ outcomes: ["truncated", "ambiguous", "ok"], value: { n: 12 } });
  });

  test("the tokens of rejected and accepted replies are counted", async () => {
    const model = mock.model([{ text: CUT, end: "length" }, { text: WHOLE }]);
    const { attempts } = await visit(path, model, { maxAttempts: 2 });
    expect(attempts.map(({ tokens }) => tokens)).toEqual([TOKENS.total, TOKENS.total]);
  });

  test.each([
    ["the message", (message) => message],
    ["its text", (message) => message.text],
    ["a value parsed from it", (message) => JSON.parse(message.text)],
  ])("the output limit is seen when the function returns %s", async (_, pick) => {
    const model = mock.model([{ text: WHOLE, end: "length" }, { text: WHOLE }]);
    const { outcomes } = await visit(path, async (prompt) => pick(await model.invoke(prompt)), {
      maxAttempts: 2,
    });
    expect(outcomes).toEqual(["truncated", "ok"]);
  });

  test.runIf(name === "Mistral")("with streamUsage: false, the ending of a whole reply is lost", async () => {
    expect((await visit(path, mock.model([{ text: WHOLE }], { streamUsage: false }))).outcome).toBe(
      onPath(path, ["truncated", "truncated", "ok"]),
    );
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
