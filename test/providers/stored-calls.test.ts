import { ChatGoogle } from "@langchain/google";
import { customTool } from "@langchain/openai";
import { guardMiddleware } from "guarded-node/agent";
import { defineContract } from "guarded-node/core";
import { createAgent, tool } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { collect } from "../support/graphs.js";
import { anthropic } from "./mocks/anthropic.js";
import { bedrock } from "./mocks/bedrock.js";
import { gemini } from "./mocks/gemini.js";
import { ollama } from "./mocks/ollama.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { openAiResponses } from "./mocks/openai-responses.js";
import { serve } from "./mocks/server.js";
import { PATHS, visit } from "./visit.js";

/** The provider, with these replacements in what it sends. The rules of a sound conversation are off. */
const altered = (provider, ...replacements) => ({
  ...provider,
  complaint: () => undefined,
  respond(...request) {
    const { type, chunks } = provider.respond(...request);
    const alter = (chunk) => replacements.reduce((text, [from, to]) => text.replaceAll(from, to), chunk);
    return { type, chunks: chunks.map(alter) };
  },
});

const counter = (ran) =>
  tool(({ n }) => String(ran.push(n)), {
    name: "extract",
    description: "Counts.",
    schema: z.object({ n: z.number() }),
  });

async function converse(path, mock, turn, { makeTool = counter, ...options } = {}) {
  const ran = [];
  const agent = createAgent({
    model: mock.model([turn, { text: "Done." }]),
    tools: [makeTool(ran)],
    middleware: [guardMiddleware({ maxAttempts: 1, onFail: () => "Gave up.", ...options })],
  });
  const input = { messages: ["Count."] };
  if (path === "v3") await (await agent.streamEvents(input, { version: "v3" })).output;
  else if (path === "messages") await collect(agent.stream(input, { streamMode: "messages" }));
  else await agent.invoke(input);
  const replayed = JSON.stringify(mock.requests[1] ?? {}).replaceAll("\\", "");
  return { ran, replayed, counts: replayed.match(/\{"n": ?[\d"][^}]*\}/g) };
}

describe.each([openAiChat, openAiResponses, anthropic, bedrock, gemini, ollama])("$name", (provider) => {
  const mock = serve(provider);

  // Unguarded under v3, Gemini's client replays a call twice, and Ollama's not at all.
  test.each(PATHS)("%s: a repaired call runs, and is replayed once", async (path) => {
    const { ran, counts } = await converse(path, mock, { calls: ['{"n": "12", "by": "me"}'] });
    expect({ ran, counts }).toEqual({ ran: [12], counts: ['{"n":12}'] });
  });
});

describe.each([openAiChat, openAiResponses, anthropic])("$name, with one id for two calls", (provider) => {
  const mock = serve(altered(provider, [/\b(call|toolu)_1\b/g, "$1_0"]));

  test.each(PATHS)("%s: each keeps its own arguments and its place", async (path) => {
    const first = provider === anthropic ? '{"n": "1"}' : "{n: 1}";
    const { ran, counts } = await converse(path, mock, { calls: [first, '{"n": 2}'] });
    expect({ ran, counts }).toEqual({ ran: [1, 2], counts: ['{"n":1}', '{"n":2}'] });
  });

  test.each(["messages", "v3"])("%s: none runs if one is cut", async (path) => {
    expect((await converse(path, mock, { calls: ['{"n": 1}', '{"n": 2'] })).ran).toEqual([]);
  });
});

describe("a signed call", () => {
  const client = (endpoint) =>
    new ChatGoogle({ model: "gemini-3-pro-preview", apiKey: "dummy", maxRetries: 0, endpoint });
  const mock = serve(altered({ ...gemini, client }, ['"functionCall"', '"thoughtSignature":"c2ln",$&']));

  test.each(PATHS)("%s: keeps its signature when it is repaired", async (path) => {
    const { replayed, counts } = await converse(path, mock, { calls: ['{"n": "3"}'] });
    expect(counts).toEqual(['{"n":3}']);
    expect(replayed).toContain('"thoughtSignature":"c2ln"');
  });
});

describe("a tool that Anthropic runs", () => {
  const mock = serve(
    altered(anthropic, ['"type":"tool_use","id":"toolu_0"', '"type":"server_tool_use","id":"srv"']),
  );

  test.each(PATHS)("%s: is not a node's reply", async (path) => {
    const model = mock.model([{ text: '{"n": 12}', calls: ['{"n": 1}'], end: "stop" }]);
    expect((await visit(path, model)).value).toEqual({ n: 12 });
  });

  test.each(PATHS)("%s: does not run beside the agent's own call", async (path) => {
    expect((await converse(path, mock, { calls: ['{"n": 1}', '{"n": "2"}'] })).ran).toEqual([2]);
  });
});

describe("a free-text tool", () => {
  const mock = serve(
    altered(
      openAiResponses,
      ["function_call_arguments", "custom_tool_call_input"],
      ['"function_call"', '"custom_tool_call"'],
      ['"arguments"', '"input"'],
    ),
  );
  const makeTool = (ran) => customTool(async (text) => String(ran.push(text)), { name: "extract" });
  const texts = ["ls -l", 'echo {"input": "x"} > out', '{"input": "x"}', "print([1, 2", '{"a": 1.10}', "42"];

  describe.each(PATHS)("%s", (path) => {
    test.each(texts)("gets %s as written", async (text) => {
      const { ran, replayed } = await converse(path, mock, { calls: [text] }, { makeTool });
      expect(ran).toEqual([text]);
      expect(replayed).toContain(`"input":"${text}"`);
    });

    test("meets its contract", async () => {
      const tools = { extract: defineContract({ format: "text", schema: z.string().startsWith("ls") }) };
      const ranOn = async (text) => (await converse(path, mock, { calls: [text] }, { makeTool, tools })).ran;
      expect([await ranOn("ls -l"), await ranOn("pwd")]).toEqual([["ls -l"], []]);
    });
  });
});
