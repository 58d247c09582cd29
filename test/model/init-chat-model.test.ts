// A model from initChatModel, which makes its clients as it is called.
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { guardedModel } from "guarded-node";
import { anthropicPromptCachingMiddleware, createAgent, initChatModel } from "langchain";
import { beforeEach, describe, expect, test } from "vitest";
import { anthropic } from "../providers/mocks/anthropic.js";
import { openAiChat } from "../providers/mocks/openai-chat.js";
import { isOlder } from "../support/features.js";
import { BAD, Count, collect, GOOD, thread } from "../support/graphs.js";
import { argsOf, count } from "./support.js";
import { serveTurns } from "./wire.js";

const openAi = serveTurns(openAiChat);
const claude = serveTurns(anthropic);
const counting = (args) => ({ tool: "count", calls: [args] });

/** Either provider's client finds its own mock in these. */
function init(name, turns, fields = {}) {
  for (const mock of [openAi, claude]) mock.model(turns);
  const urls = { configuration: { baseURL: openAi.url }, anthropicApiUrl: claude.url };
  return initChatModel(name, { apiKey: "dummy", maxRetries: 0, maxTokens: 2048, ...urls, ...fields });
}

const OTHER = { configurable: { model: "claude-sonnet-4-5", modelProvider: "anthropic" } };

describe.each([
  ["fixed, OpenAI", "openai:gpt-4o", {}, {}, openAi],
  ["fixed, Anthropic", "anthropic:claude-sonnet-4-5", {}, {}, claude],
  ["fixed, with a config that it ignores", "openai:gpt-4o", {}, OTHER, openAi],
  ["configurable", "openai:gpt-4o", { configurableFields: ["model", "modelProvider"] }, OTHER, claude],
  ["configurable in any field", "openai:gpt-4o", { configurableFields: "any" }, OTHER, claude],
  [
    "configurable under a prefix",
    "openai:gpt-4o",
    { configurableFields: "any", configPrefix: "router" },
    { configurable: { router_temperature: 0.3, model: "not-this" } },
    openAi,
  ],
])("%s", (_, name, fields, config, mock) => {
  beforeEach(async ({ skip }) => {
    if (!isOlder || config !== OTHER || mock !== openAi) return;
    const isObeyed = "model" in (await init(name, [], fields))._modelParams(config);
    skip(isObeyed, "this version of the bare model does not ignore the config");
  });

  test.each([
    ["before", (model) => guardedModel(model.bindTools([count], { tool_choice: "count" }))],
    ["after", (model) => guardedModel(model).bindTools([count], { tool_choice: "count" })],
  ])("checks tools that are bound %s wrapping", async (_when, guard) => {
    await (await init(name, [counting(GOOD)], fields))
      .bindTools([count], { tool_choice: "count" })
      .invoke("?", config);
    const [bare] = mock.requests;
    const model = guard(await init(name, [{ text: "One." }, counting(BAD), counting('{"n": "2"}')], fields));
    expect(argsOf(await model.invoke("?", config))).toEqual([{ n: 2 }]);
    expect([mock.requests[0], mock.requests.length]).toEqual([bare, 3]);
  });

  test("checks structured output", async () => {
    const answer = (text) => (mock === claude ? { calls: [text] } : { text });
    await (await init(name, [answer(GOOD)], fields)).withStructuredOutput(Count).invoke("?", config);
    const [bare] = mock.requests;
    const model = guardedModel(await init(name, [answer(BAD), answer(GOOD)], fields));
    expect(await model.withStructuredOutput(Count).invoke("?", config)).toEqual({ n: 1 });
    expect([mock.requests[0], mock.requests.length]).toEqual([bare, 2]);
  });

  test("streams text, with the config bound inside", async () => {
    const model = guardedModel((await init(name, [{}, { text: "Hello there." }], fields)).withConfig(config));
    expect((await collect(model.stream("?"))).map(({ text }) => text).join("")).toBe("Hello there.");
    expect(mock.requests).toHaveLength(2);
  });
});

test.each([
  ["openai:gpt-4o", openAi, { responseFormat: Count }, "response_format"],
  [
    "anthropic:claude-sonnet-4-5",
    claude,
    { middleware: [anthropicPromptCachingMiddleware({ minMessagesToCache: 1 })] },
    "cache_control",
  ],
])("createAgent treats %s as it does the bare model", async (name, mock, options, sign) => {
  const run = (model) => createAgent({ model, tools: [count], ...options }).invoke({ messages: ["?"] });
  await run(await init(name, [{ text: GOOD }]));
  const [bare] = mock.requests;
  await run(guardedModel(await init(name, [{}, { text: GOOD }])));
  expect([mock.requests[0], mock.requests.length]).toEqual([bare, 2]);
  expect(JSON.stringify(bare)).toContain(sign);
});

test.skipIf(isOlder)("the model's own streamEvents asks the model that the config chooses", async () => {
  const fields = { configurableFields: ["model"] };
  const model = guardedModel(await init("openai:gpt-4o", [{ text: "Hello." }], fields));
  const message = await model.streamEvents("?", { configurable: { model: "gpt-4o-mini" } });
  expect([message.text, openAi.requests[0].model]).toEqual(["Hello.", "gpt-4o-mini"]);
});

describe("what is retained", () => {
  /** Runs a graph whose node passes its config on, and gives the number of clients that the model then holds. */
  async function clientsAfter(runs, fields, guard, configOf) {
    const bare = await init("openai:gpt-4o", Array(runs).fill({ text: "Hello." }), fields);
    const model = guard(bare);
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("ask", async ({ messages }, config) => ({ messages: [await model.invoke(messages, config)] }))
      .addEdge(START, "ask")
      .compile({ checkpointer: new MemorySaver() });
    for (let run = 0; run < runs; run++) await graph.invoke({ messages: ["?"] }, configOf(String(run)));
    return bare._modelInstanceCache.size;
  }

  test("the bare model keeps a client for each call", async () => {
    expect(await clientsAfter(20, {}, (model) => model, thread)).toBe(21);
  });

  test.each([
    [1000, {}],
    [20, { configurableFields: ["model"] }],
    [20, { configurableFields: "any" }],
  ])("a guarded one keeps one client over %i calls, given %j", async (runs, fields) => {
    expect(await clientsAfter(runs, fields, guardedModel, thread)).toBe(1);
  });

  test("and a bounded number, when any field counts and each run has a value of its own", async () => {
    const configOf = (id) => ({ configurable: { thread_id: id, request_id: id } });
    const after = (runs) => clientsAfter(runs, { configurableFields: "any" }, guardedModel, configOf);
    expect(await after(80)).toBe(await after(40));
  });
});
