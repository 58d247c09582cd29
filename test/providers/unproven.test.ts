import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { guardedNode } from "guarded-node";
import { defineContract, reply } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { aloneGraph, Count, thread } from "../support/graphs.js";
import { anthropic } from "./mocks/anthropic.js";
import { cohere } from "./mocks/cohere.js";
import { gemini } from "./mocks/gemini.js";
import { google } from "./mocks/google.js";
import { groq } from "./mocks/groq.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { serve } from "./mocks/server.js";
import { visit, WHOLE } from "./visit.js";

const prose = { output: defineContract({ format: "text", schema: z.string() }) };
const OPEN = '{"n": 12, "unit": "kg"';
const ending = (content, finish_reason) => new AIMessage({ content, response_metadata: { finish_reason } });

test.each([
  [`Here it is:\n\`\`\`json\n${WHOLE}\n\`\`\``, "evicted", {}, "ok"],
  [`\`\`\`json\n${OPEN}\n\`\`\``, "evicted", {}, "truncated"],
  [`${WHOLE} was a draft, and the real`, "evicted", {}, "truncated"],
  ["Stir well, as in [1]", "evicted", prose, "truncated"],
  ["Stir well.", "stop_sequence", prose, "ok"],
  ["Stir well.", undefined, prose, "ok"],
  ["Stir well.", "stopstop", prose, "ok"],
  ["Stir well.", "lengthstop", prose, "truncated"],
  ["Stir well.", "stopped_early", prose, "truncated"],
])("%j, ended by %s", async (text, reason, options, expected) => {
  expect((await visit("invoke", scriptedModel([ending(text, reason)]), options)).outcome).toBe(expected);
});

describe.each([
  [openAiChat, "truncated"],
  [gemini, "truncated"],
  [anthropic, "ok"],
])("a stop sequence that is set on the client", (provider, expected) => {
  const mock = serve(provider);
  test(`${provider.name}: open JSON after a plain stop is ${expected}, and prose passes`, async () => {
    const model = mock.model([{ text: OPEN }, { text: "Stir well." }], { stopSequences: ["END"] });
    expect((await visit("invoke", model)).outcome).toBe(expected);
    expect((await visit("invoke", model, prose)).outcome).toBe("ok");
  });
});

describe("Cohere", () => {
  const mock = serve(cohere);
  test("streamUsage: false drops the reason, and does not fail the reply", async () => {
    const model = mock.model([{ text: "Stir well." }], { streamUsage: false });
    expect((await visit("messages", model, prose)).outcome).toBe("ok");
  });

  test("v3: cut prose is retried, and both replies reach the stream", async () => {
    const model = mock.model([{ text: "Stir", end: "length" }, { text: "Stir well." }]);
    const node = guardedNode((_, runtime) => model.invoke("Cook.", runtime), { ...prose, into: "ended" });
    const run = await aloneGraph(node).streamEvents({}, { ...thread(), version: "v3" });
    const texts = [];
    for await (const message of run.messages) texts.push(await message.text);
    expect([texts, (await run.output).ended]).toEqual([["Stir", "Stir well."], "Stir well."]);
  });
});

describe("Groq", () => {
  const mock = serve(groq);
  test.each(["invoke", "messages", "v3"])(
    "%s: an error that is not about the reply escapes",
    async (path) => {
      const model = mock.model([{ error: { code: "model_not_found" } }]);
      await expect(visit(path, model)).rejects.toThrow("The request failed.");
    },
  );
});

test.each([
  [{ message: "Finish reason: SAFETY" }, "refusal"],
  [{ message: "Finish reason: OTHER" }, "truncated"],
  [{ message: "Prompt blocked: OTHER" }, "filter"],
  [{ name: "NoCandidatesError" }, "empty"],
  [{ message: "Error reading response: invalid structured output JSON." }, "syntax"],
])("%j is a bad reply from a client, and an error from anywhere else", async (fields, expected) => {
  const error = Object.assign(new Error(), fields);
  expect((await visit("invoke", scriptedModel([error]))).outcome).toBe(expected);
  await expect(visit("invoke", () => Promise.reject(error))).rejects.toBe(error);
});

describe("a scripted call to a tool that is not offered", () => {
  const calling = (name) => new AIMessage({ content: "", tool_calls: [{ id: name, name, args: { n: 12 } }] });
  const offering = (replies) => scriptedModel(replies).bindTools([{ name: "count", schema: Count }]);

  test("earns a retry", async () => {
    const model = offering([calling("weigh"), calling("count")]);
    expect((await visit("invoke", model, { maxAttempts: 2 })).outcomes).toEqual(["schema", "ok"]);
  });

  test("does no harm once the function's own loop has answered it", async () => {
    const model = offering([calling("weigh"), "It is 12."]);
    const loop = async (prompt) => {
      const turn = await model.invoke(prompt);
      const result = new ToolMessage({ tool_call_id: "weigh", content: "There is no such tool." });
      return { n: Number(/\d+/.exec((await model.invoke([...prompt, turn, result])).text)) };
    };
    expect((await visit("invoke", loop)).value).toEqual({ n: 12 });
  });
});

test.each([
  ["Stir well.", "all_done", prose],
  [OPEN, "stop_sequence", {}],
])("reply() vouches for %j, ended by %s", async (text, reason, options) => {
  const model = scriptedModel([ending(text, reason)]);
  const ask = async (prompt) => reply((await model.invoke(prompt)).text, { finish: "stop" });
  expect((await visit("invoke", ask, options)).outcome).toBe("ok");
});

describe("Google's structured output", () => {
  const mock = serve(google);
  test.each([
    [{ end: "length" }, "truncated"],
    [{ end: "PROHIBITED_CONTENT" }, "refusal"],
    [{ text: OPEN, end: "length" }, "truncated"],
    [{ text: "Twelve." }, "no-json"],
  ])("with plain JSON Schema, %j is %s", async (turn, expected) => {
    const shape = { type: "object", properties: { n: { type: "number" } } };
    const model = mock.model([turn]).withStructuredOutput(shape, { method: "jsonSchema" });
    expect((await visit("invoke", model)).outcome).toBe(expected);
  });
});

describe("a function that is piped after Google's client", () => {
  const mock = serve(google);
  test("keeps its own SyntaxError", async () => {
    const chain = mock.model([{ text: WHOLE }]).pipe(() => JSON.parse("{"));
    await expect(visit("invoke", chain)).rejects.toThrow(SyntaxError);
  });
});
