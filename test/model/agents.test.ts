// A guarded model in each kind of agent, on real clients.
import { AIMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createReactAgent, ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { createDeepAgent } from "deepagents";
import { guardedModel } from "guarded-node";
import { guardMiddleware } from "guarded-node/agent";
import { defineContract } from "guarded-node/core";
import { anthropicPromptCachingMiddleware, createAgent, providerStrategy, toolStrategy } from "langchain";
import { beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { anthropic } from "../providers/mocks/anthropic.js";
import { has, isOlder } from "../support/features.js";
import { BAD, Count, collect, failuresOf, GOOD } from "../support/graphs.js";
import { CLIENTS, serveTurns } from "./wire.js";

const input = { messages: [{ role: "user", content: "Pay Ana." }] };
const Payment = z.object({ to: z.string(), euros: z.number() });
const paying = (args, more = {}) => ({ tool: "pay", calls: [args].flat(), ...more });
// Short, so that a mock streams it in one piece. No issue quotes it, so it is found only where a call is shown.
const MARK = "§";
const WRONG = paying([`{"to": "${MARK}", "euros": 1}`, `{"to": "${MARK}", "euros": "lots"}`]);
/** What a client makes of it fits the schema. */
const CUT = paying(`{"to": "${MARK}", "euros": 1`, { end: "length" });
const RIGHT = paying('{"to": "Ana", "euros": "12"}', { text: "Paying." });
const DONE = { text: "Paid." };

function payTool() {
  const paid = [];
  const pay = tool((args) => `payment ${paid.push(args)}`, {
    name: "pay",
    description: "Pays.",
    schema: Payment,
  });
  return { tools: [pay], paid };
}

function byHand(model, tools) {
  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await model.bindTools(tools).invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition)
    .addEdge("tools", "agent")
    .compile();
}

const withMiddleware = (model, tools) => createAgent({ model, tools, middleware: [guardMiddleware()] });
const AGENTS = [
  ["a hand-built agent", byHand, guardedModel],
  ["createAgent", (model, tools) => createAgent({ model, tools }), guardedModel],
  ["createReactAgent", (llm, tools) => createReactAgent({ llm, tools }), guardedModel],
  ["a deep agent", (model, tools) => createDeepAgent({ model, tools }), guardedModel],
  ["guardMiddleware with a guarded model", withMiddleware, guardedModel],
  ["guardMiddleware with a bare model", withMiddleware, (model) => model],
];

/** Each gives all that its stream showed, and the calls that a front end would put together from it. */
beforeEach(({ task, skip }) => skip(task.name.endsWith("streamEvents v3") && !has.streamEventsV3));

const STREAMS = {
  async "messages, custom and updates"(agent) {
    const streamMode = ["messages", "custom", "updates"];
    const shown = await collect(agent.stream(input, { streamMode, subgraphs: true }));
    return { shown, calls: callsIn(shown.flatMap(([, mode, data]) => (mode === "messages" ? data[0] : []))) };
  },
  async "streamEvents v2"(agent) {
    const events = await collect(agent.streamEvents(input, { version: "v2" }));
    // A retry's prompt quotes the reply that it corrects.
    const shown = events.map((each) =>
      each.event.startsWith("on_chat_model") ? { ...each.data, input: undefined } : each,
    );
    const chunks = events.flatMap(({ event, data }) => (event === "on_chat_model_stream" ? data.chunk : []));
    return { shown, calls: callsIn(chunks) };
  },
  async "streamEvents v3"(agent) {
    const shown = await collect(agent.streamEvents(input, { version: "v3" }));
    const blocks = shown.flatMap(({ params: { data } }) =>
      data?.event === "content-block-finish" ? data.content : [],
    );
    return { shown, calls: blocks.flatMap((block) => (block.type === "tool_call" ? block.args : [])) };
  },
};

function callsIn(chunks) {
  const byId = new Map();
  for (const chunk of chunks.filter((each) => AIMessage.isInstance(each)))
    byId.set(chunk.id, byId.get(chunk.id)?.concat(chunk) ?? chunk);
  return [...byId.values()].flatMap(({ tool_calls }) => tool_calls.map(({ args }) => args));
}

describe.each(CLIENTS)("$name", (provider) => {
  // The last request of createReactAgent ends with the model's own turn, bare or guarded.
  const complaint = (body) =>
    provider.complaint(body)?.replace("the last turn must be the user's", "") || undefined;
  const mock = serveTurns({ ...provider, complaint });

  /** The requests of one conversation, with ids left out. */
  async function requestsOf(turns, agentOf, guard) {
    await agentOf(guard(mock.model(turns))).invoke(input);
    return JSON.parse(JSON.stringify(mock.requests).replace(/(call|toolu)_[\d_]+/g, "id"));
  }
  async function expectBareRequests(turns, agentOf) {
    const bare = await requestsOf(turns, agentOf, (model) => model);
    expect(await requestsOf(turns, agentOf, guardedModel)).toEqual(bare);
  }

  describe.each(AGENTS)("%s", (_, agentOf, guard) => {
    test("runs only the accepted call, and keeps only that in the conversation", async () => {
      const { tools, paid } = payTool();
      const { messages } = await agentOf(guard(mock.model([WRONG, CUT, RIGHT, DONE])), tools).invoke(input);
      expect(paid).toEqual([{ to: "Ana", euros: 12 }]);
      expect(messages.map(({ text }) => text)).toEqual(["Pay Ana.", "Paying.", "payment 1", "Paid."]);
      expect(mock.requests).toHaveLength(4);
      const replayed = JSON.stringify(mock.requests[3].messages);
      expect(replayed).toMatch(/euros\\?":12/);
      expect(replayed).not.toContain(MARK);
    });

    test("runs nothing when attempts run out", async () => {
      const { tools, paid } = payTool();
      const run = agentOf(guard(mock.model([WRONG, CUT, WRONG, RIGHT])), tools).invoke(input);
      await expect(run).rejects.toMatchObject({ name: "GuardError" });
      expect([paid, mock.requests.length]).toEqual([[], 3]);
    });

    test("sends what the bare model sends while replies are good", async () => {
      const turns = [paying('{"to":"Ana","euros":12}', { text: "Paying." }), DONE];
      await expectBareRequests(turns, (model) => agentOf(model, payTool().tools));
      expect(mock.requests).toHaveLength(2);
    });

    test.each(Object.keys(STREAMS))("shows the accepted call once, and no other, in %s", async (name) => {
      const { tools, paid } = payTool();
      const { shown, calls } = await STREAMS[name](
        agentOf(guard(mock.model([WRONG, CUT, RIGHT, DONE])), tools),
      );
      expect([calls, paid]).toEqual([[{ to: "Ana", euros: 12 }], [{ to: "Ana", euros: 12 }]]);
      expect(shown.map((each) => JSON.stringify(each)).filter((each) => each.includes(MARK))).toEqual([]);
      expect(mock.requests).toHaveLength(4);
    });
  });

  test.each(Object.keys(STREAMS))("a bare model's bad call is found in %s", async (name) => {
    const { shown } = await STREAMS[name](byHand(mock.model([CUT, DONE]), payTool().tools));
    expect(JSON.stringify(shown)).toContain(MARK);
  });

  describe("responseFormat", () => {
    const Named = Count.meta({ title: "count" });
    const answering = (args) => ({ tool: "count", calls: [args] });
    const asText = (text) => ({ text });

    test.each([
      ["the provider strategy", () => providerStrategy(Count), asText],
      [
        "the strategy that the model's profile picks",
        () => Named,
        provider === anthropic ? answering : asText,
      ],
      ["the tool strategy", () => toolStrategy(Named), answering],
    ])("of createAgent, by %s", async (_, format, answer) => {
      const { tools, paid } = payTool();
      const agentOf = (model) => createAgent({ model, tools, responseFormat: format() });
      const turns = [RIGHT, answer(BAD), { ...answer('{"n": 1'), end: "length" }, answer('{"n": "12"}')];
      for (const streamMode of [["values"], ["values", "messages"]]) {
        const shown = await collect(agentOf(guardedModel(mock.model(turns))).stream(input, { streamMode }));
        const [, { structuredResponse, messages }] = shown.findLast(([mode]) => mode === "values");
        expect([structuredResponse, mock.requests.length]).toEqual([{ n: 12 }, 4]);
        expect(JSON.stringify(messages)).not.toContain("many");
      }
      expect(paid).toHaveLength(2);
      await expectBareRequests([answer(GOOD)], agentOf);
    });

    test("of createReactAgent", async () => {
      const agentOf = (llm) => createReactAgent({ llm, tools: payTool().tools, responseFormat: Count });
      const answer = provider === anthropic ? (args) => ({ calls: [args] }) : asText;
      const model = guardedModel(mock.model([RIGHT, DONE, answer(BAD), answer('{"n": "12"}')]));
      expect((await agentOf(model).invoke(input)).structuredResponse).toEqual({ n: 12 });
      await expectBareRequests([DONE, answer(GOOD)], agentOf);
    });
  });

  describe("guardMiddleware around a guarded model", () => {
    test("adds its own rules and its answer", async () => {
      const { tools, paid } = payTool();
      const pay = defineContract({
        schema: Payment,
        rules: [({ euros }) => (euros > 50 ? "at most 50" : undefined)],
      });
      const tooMuch = paying(`{"to": "${MARK}", "euros": 99}`);
      const model = guardedModel(mock.model([WRONG, tooMuch, RIGHT, { text: BAD }, { text: GOOD }]));
      const agent = createAgent({
        model,
        tools,
        middleware: [guardMiddleware({ tools: { pay }, output: Count })],
      });
      const shown = await collect(agent.stream(input, { streamMode: ["messages", "custom", "values"] }));
      const [, { answer, guards }] = shown.findLast(([mode]) => mode === "values");
      expect([paid.length, answer, failuresOf(guards.agent)]).toEqual([1, { n: 1 }, ["schema", "ok"]]);
      expect(JSON.stringify(shown)).not.toContain(MARK);
    });

    test.each(Object.keys(STREAMS))("keeps a call that only its rule refuses out of %s", async (name) => {
      const pay = defineContract({
        schema: Payment,
        rules: [({ euros }) => (euros > 50 ? "at most 50" : undefined)],
      });
      const model = guardedModel(mock.model([paying(`{"to": "${MARK}", "euros": 99}`), RIGHT, DONE]));
      const middleware = [guardMiddleware({ tools: { pay } })];
      const { shown, calls } = await STREAMS[name](
        createAgent({ model, tools: payTool().tools, middleware }),
      );
      expect(calls).toEqual([{ to: "Ana", euros: 12 }]);
      expect(shown.map((each) => JSON.stringify(each)).filter((each) => each.includes(MARK))).toEqual([]);
    });

    test("gives the model's failure to onFail, and does not multiply attempts", async () => {
      const middleware = [guardMiddleware({ onFail: ({ status }) => `Sorry: ${status}.` })];
      const model = guardedModel(mock.model([WRONG, WRONG, RIGHT]), { maxAttempts: 2 });
      const { messages } = await createAgent({ model, tools: payTool().tools, middleware }).invoke(input);
      expect([messages.at(-1).text, mock.requests.length]).toEqual(["Sorry: exhausted.", 2]);
    });
  });

  describe("a deep agent's subagent", () => {
    const delegating = {
      tool: "task",
      calls: ['{"description": "Write it.", "subagent_type": "general-purpose"}'],
    };
    const cut = {
      tool: "write_file",
      calls: [`{"file_path": "/cut.md", "content": "${MARK} and`],
      end: "length",
    };
    const whole = { tool: "write_file", calls: ['{"file_path": "/whole.md", "content": "All of it."}'] };
    const turns = [delegating, cut, whole, { text: "Written." }, DONE];
    async function filesOf(model) {
      const shown = await collect(
        createDeepAgent({ model }).stream(input, { streamMode: ["messages", "values"] }),
      );
      return Object.keys(shown.findLast(([mode]) => mode === "values")[1].files);
    }

    test("writes a cut file on a bare model, and never on a guarded one", async () => {
      expect(await filesOf(mock.model(turns))).toEqual(["/cut.md", "/whole.md"]);
      expect(await filesOf(guardedModel(mock.model(turns)))).toEqual(["/whole.md"]);
      const { files } = await createDeepAgent({ model: guardedModel(mock.model(turns)) }).invoke(input);
      expect(Object.keys(files)).toEqual(["/whole.md"]);
    });

    test("ends the whole run with GuardError when its attempts run out", async () => {
      const model = guardedModel(mock.model([delegating, cut, cut, cut, DONE]));
      let error = await createDeepAgent({ model })
        .invoke(input)
        .catch((thrown) => thrown);
      // An older agent wraps an error in each middleware that it passes.
      while (isOlder && error.cause && !error.status) error = error.cause;
      expect(error).toMatchObject({ status: "exhausted" });
      expect(mock.requests).toHaveLength(4);
    });

    test.each(Object.keys(STREAMS))("shows no cut call in %s", async (name) => {
      const { shown, calls } = await STREAMS[name](
        createDeepAgent({ model: guardedModel(mock.model(turns)) }),
      );
      expect(calls.flatMap(({ file_path }) => file_path ?? [])).toEqual(["/whole.md"]);
      expect(JSON.stringify(shown)).not.toContain(MARK);
    });
  });
});

describe("Anthropic's prompt caching", () => {
  const mock = serveTurns(anthropic);

  test("knows the guarded model, and marks each attempt", async () => {
    const middleware = [
      anthropicPromptCachingMiddleware({ minMessagesToCache: 1, unsupportedModelBehavior: "raise" }),
    ];
    const agentOf = (model) => createAgent({ model, tools: payTool().tools, middleware });
    await agentOf(mock.model([DONE])).invoke(input);
    const [bare] = mock.requests;
    await agentOf(guardedModel(mock.model([WRONG, RIGHT, DONE]))).invoke(input);
    expect(mock.requests[0]).toEqual(bare);
    expect(mock.requests.map((body) => JSON.stringify(body).includes("cache_control"))).toEqual([
      true,
      true,
      true,
    ]);
  });
});
