import { AIMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import { guardMiddleware } from "guarded-node/agent";
import { defineContract, deny, GuardError } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import {
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  modelRetryMiddleware,
  piiMiddleware,
  toolRetryMiddleware,
  tool,
} from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { has } from "./support/features.js";
import { BAD, Count, collect, failuresOf, GOOD, thread } from "./support/graphs.js";

const Refund = z.object({ amount: z.number().transform((amount) => amount * 100) });

/** A turn whose calls hold this argument text, as a client would give it. */
function calling(...texts) {
  const calls = texts.map((args, index) => ({ id: `call-${index}`, name: "refund", args }));
  return new AIMessage({ content: "", invalid_tool_calls: calls });
}

function agentOf(replies, options = {}, { inner = [], outer = [], ...agentOptions } = {}) {
  const model = scriptedModel(replies);
  const ran = [];
  const refund = tool((args) => `done ${ran.push(args)}`, {
    name: "refund",
    description: "Refunds.",
    schema: Refund,
  });
  const middleware = [...outer, guardMiddleware(options), ...inner];
  const agent = createAgent({
    model,
    tools: [refund],
    middleware,
    checkpointer: new MemorySaver(),
    ...agentOptions,
  });
  const input = { messages: ["Refund me."] };
  const stored = async () => (await agent.graph.getState(thread())).values;
  const modes = {
    invoke: () => agent.invoke(input, thread()),
    stream: () => collect(agent.stream(input, { ...thread(), streamMode: ["messages", "custom"] })),
  };
  return { ...modes, agent, model, ran, stored };
}

const transcript = ({ messages }) => messages.map((message) => `${message.type}: ${message.text}`);

describe.each(["invoke", "stream"])("under %s", (mode) => {
  test("the final answer is repaired or retried, and rejected ones stay out of the transcript", async () => {
    const agent = agentOf([BAD, "Sure: {n: 1}"], { output: Count });
    await agent[mode]();
    const state = await agent.stored();
    expect([state.answer, failuresOf(state.guards.agent)]).toEqual([{ n: 1 }, ["schema", "ok"]]);
    expect(transcript(state)).toEqual(["human: Refund me.", "ai: Sure: {n: 1}"]);
    expect(agent.model.prompts[1].at(-1).text).toContain("n: expected an integer");
  });

  test("a tool runs once on repaired arguments, which the transcript then holds", async () => {
    const agent = agentOf([calling("{amount: '5',}"), "Done."]);
    await agent[mode]();
    expect(agent.ran).toEqual([{ amount: 500 }]);
    expect((await agent.stored()).messages[1]).toMatchObject({
      tool_calls: [{ id: "call-0", args: { amount: 5 } }],
      invalid_tool_calls: [],
    });
  });

  test.each([
    ["cut off", calling('{"amount": 12')],
    [
      "whole but ended by the length limit",
      new AIMessage({
        content: "",
        tool_calls: [{ id: "a", name: "refund", args: { amount: 12 } }],
        response_metadata: { finish_reason: "length" },
      }),
    ],
    ["wrong in one call of two", calling('{"amount": 1}', '{"amount": "all"}')],
    [
      "meant for no tool",
      new AIMessage({ content: "", tool_calls: [{ id: "a", name: "refnd", args: { amount: 1 } }] }),
    ],
    [
      "a shape that LangGraph would revive",
      calling('{"amount": 1, "x": {"lc": 1, "type": "constructor", "id": ["no"]}}'),
    ],
  ])("no tool runs on arguments that are %s", async (_, turn) => {
    const agent = agentOf([turn, calling('{"amount": 2}', '{"amount": 3}'), "Done."]);
    await agent[mode]();
    expect(agent.ran).toEqual([{ amount: 200 }, { amount: 300 }]);
    expect(agent.model.prompts[1].at(-1).text).toContain("Make the call again");
    expect((await agent.stored()).messages.map(({ type }) => type)).toEqual([
      "human",
      "ai",
      "tool",
      "tool",
      "ai",
    ]);
  });

  test("a rule can deny a call, and onFail closes the conversation", async () => {
    const refund = defineContract({
      schema: Refund,
      rules: [({ amount }, { limit }) => (amount > limit ? deny("too much") : undefined)],
    });
    const agent = agentOf([calling('{"amount": 90}')], {
      tools: { refund },
      context: () => ({ limit: 5000 }),
      onFail: (error) => `Stopped: ${error.issues[0].message}`,
    });
    await agent[mode]();
    const state = await agent.stored();
    expect([agent.ran, state.guards.agent.status, transcript(state)]).toEqual([
      [],
      "denied",
      ["human: Refund me.", "ai: Stopped: too much"],
    ]);
    expect(state.messages[1]).toMatchObject({ tool_calls: [], invalid_tool_calls: [] });
  });
});

test("attempts are bounded, and the error holds the history", async () => {
  const agent = agentOf(Array(9).fill(BAD), { output: Count, name: "support" });
  const error = await agent.invoke().catch((e) => e);
  expect(error.cause).toBeInstanceOf(GuardError);
  expect(error.cause).toMatchObject({ node: "support", status: "exhausted" });
  expect([agent.model.prompts.length, transcript(await agent.stored())]).toEqual([3, ["human: Refund me."]]);
});

test("time running out before any reply still closes through onFail", async () => {
  const agent = agentOf([() => new Promise(() => {})], { timeBudgetMs: 10, onFail: (error) => error.status });
  expect(transcript(await agent.invoke())).toEqual(["human: Refund me.", "ai: timeout"]);
});

test("tokens carry the id of their attempt", async () => {
  const chunks = await agentOf([BAD, GOOD], { output: Count }).stream();
  const { attemptId } = chunks.find(([, chunk]) => chunk.type === "guard:rejected")[1];
  const tokens = chunks.filter(
    ([mode, chunk]) => mode === "messages" && chunk[1].guard_attempt_id === attemptId,
  );
  expect(tokens.map(([, [message]]) => message.text).join("")).toBe(BAD);
});

test("a tool with a JSON Schema is checked by it", async () => {
  const ran = [];
  const schema = { type: "object", properties: { amount: { type: "number" } }, required: ["amount"] };
  const tools = [tool((args) => String(ran.push(args)), { name: "refund", description: "Refunds.", schema })];
  await agentOf([calling("{}"), calling('{"amount": "4"}'), "Done."], {}, { tools }).invoke();
  expect(ran).toEqual([{ amount: 4 }]);
});

test("responseFormat beside it names the fix", async () => {
  await expect(agentOf([GOOD], {}, { responseFormat: Count }).invoke()).rejects.toThrow(
    "Give that schema as its output",
  );
});

test("a contract under a name that no tool has is misuse", async () => {
  await expect(agentOf([GOOD], { tools: { refnud: Refund } }).invoke()).rejects.toThrow(
    'a contract for "refnud"',
  );
});

test("a keyword that zod lacks is checked too", async () => {
  const ran = [];
  const schema = { type: "object", not: { required: ["force"] } };
  const tools = [tool((args) => String(ran.push(args)), { name: "refund", description: "Refunds.", schema })];
  await agentOf([calling("{force: true}"), calling(""), "Done."], {}, { tools }).invoke();
  expect(ran).toEqual([{}]);
});

test("answer holds the latest turn's alone", async () => {
  const agent = agentOf([GOOD, BAD], { output: Count, maxAttempts: 1, onFail: () => "Sorry." });
  expect([(await agent.invoke()).answer, (await agent.invoke()).answer]).toEqual([{ n: 1 }, undefined]);
});

test("arguments stopped at a limit are not taken for an answer", async () => {
  const agent = agentOf([calling(`{"amount": ${"[".repeat(300)}`), "Done."]);
  await agent.stream();
  expect(failuresOf((await agent.stored()).guards.agent)).toEqual(["too-large", "ok"]);
});

describe("beside other middleware", () => {
  test("a reply that arrives as time runs out is not used", async () => {
    const wrapModelCall = async (request, handler) => handler(request).then(() => new Promise(() => {}));
    const agent = agentOf(
      [calling('{"amount": 900}')],
      { timeBudgetMs: 100, onFail: () => "Late." },
      { inner: [createMiddleware({ name: "slow", wrapModelCall })] },
    );
    expect([transcript(await agent.invoke()), agent.ran]).toEqual([["human: Refund me.", "ai: Late."], []]);
  });

  test("a model that is swapped in is watched too", async () => {
    const model = scriptedModel([{ text: BAD, tokens: 7 }, GOOD]);
    const swap = createMiddleware({
      name: "swap",
      wrapModelCall: (request, handler) => handler({ ...request, model }),
    });
    const chunks = await agentOf([], { output: Count }, { inner: [swap] }).stream();
    expect(chunks.filter(([, chunk]) => chunk.type === "guard:partial").at(-1)[1].value).toEqual({ n: 1 });
  });

  test("a transport error that is turned into a message stays an error", async () => {
    const inner = [modelRetryMiddleware({ maxRetries: 0 })];
    await expect(agentOf([new Error("503")], {}, { inner }).invoke()).rejects.toThrow("503");
  });

  test("a person may reject a checked call", async () => {
    const inner = [humanInTheLoopMiddleware({ interruptOn: { refund: true } })];
    const { agent, invoke, ran } = agentOf([calling('{"amount": 5}'), "Very well."], {}, { inner });
    await invoke();
    const { answer } = await agent.invoke(
      new Command({ resume: { decisions: [{ type: "reject" }] } }),
      thread(),
    );
    expect([answer, ran]).toEqual(["Very well.", []]);
  });
});

describe("a tool in a provider's format", () => {
  const name = "refund";
  const schema = { type: "object", properties: { amount: { type: "number", maximum: 50 } } };
  const inCapitals = { type: "OBJECT", properties: { amount: { type: "INTEGER", enum: ["5", "10"] } } };

  test.each([
    ["OpenAI chat", { type: "function", function: { name, parameters: schema } }],
    ["OpenAI Responses", { type: "function", name, parameters: schema }],
    ["Anthropic", { name, input_schema: schema }],
    ["Gemini", { functionDeclarations: [{ name: "other" }, { name, parameters: inCapitals }] }],
    ["Gemini with JSON Schema", { functionDeclarations: [{ name, parametersJsonSchema: schema }] }],
    ["Bedrock", { toolSpec: { name, inputSchema: { json: schema } } }],
  ])("is checked by its schema: %s", async (_, declared) => {
    const agent = agentOf([calling("{amount: 90}"), calling('{amount: "5"}')], {}, { tools: [declared] });
    const { messages, guards } = await agent.invoke();
    expect([messages[1].tool_calls[0].args, failuresOf(guards.agent)]).toEqual([
      { amount: 5 },
      ["schema", "ok"],
    ]);
  });

  test.each([
    [{ type: "bash_20250124", name }],
    [{ type: "custom", name }],
    [{ type: "custom", custom: { name } }],
  ])("passes as it is when built in or free text: %j", async (declared) => {
    const { messages } = await agentOf([calling('{"input": "5"}')], {}, { tools: [declared] }).invoke();
    expect(messages[1].tool_calls[0].args).toEqual({ input: "5" });
  });

  test("is misuse when its schema is broken", async () => {
    const tools = [{ name, input_schema: { type: "dict" } }];
    await expect(agentOf([calling("{}")], {}, { tools }).invoke()).rejects.toThrow("#/type must be");
  });
});

describe.each(["outer", "inner"])("with %s middleware", (side) => {
  const limited = (seen = []) => ({
    tools: {
      refund: defineContract({
        schema: z.object({ amount: z.number() }),
        rules: [({ amount }) => (seen.push(amount) && amount > 50 ? "at most 50" : undefined)],
      }),
    },
  });
  const replies = () => [calling('{"amount": 5}'), "Done."];
  const changingTo = (amount) =>
    createMiddleware({
      name: "change",
      wrapToolCall: (request, handler) =>
        handler({ ...request, toolCall: { ...request.toolCall, args: { amount } } }),
    });
  const cases = [
    [900, []],
    [7, [{ amount: 700 }]],
  ];

  test.each(cases)("a person's edit to %d meets the contract", async (amount, ran) => {
    const asking = humanInTheLoopMiddleware({ interruptOn: { refund: true } });
    const agent = agentOf(replies(), limited(), { [side]: [asking] });
    await agent.invoke();
    const decisions = [{ type: "edit", editedAction: { name: "refund", args: { amount } } }];
    await agent.agent.invoke(new Command({ resume: { decisions } }), thread());
    expect(agent.ran).toEqual(ran);
  });

  test.each(cases)("a change to %d meets the contract, and the model hears why not", async (amount, ran) => {
    const agent = agentOf(replies(), limited(), { [side]: [changingTo(amount)] });
    const { messages } = await agent.invoke();
    expect([agent.ran, messages[2].text.includes("at most 50")]).toEqual([ran, ran.length === 0]);
  });

  test("rules run once for a call that stays as it was", async () => {
    const seen = [];
    await agentOf(replies(), limited(seen), { [side]: [changingTo(5)] }).invoke();
    expect(seen).toEqual([5]);
  });

  test("a tool's error reaches middleware that retries it, or else the model", async () => {
    let runs = 0;
    const failing = () => Promise.reject(new RangeError(`down ${++runs}`));
    const tools = [tool(failing, { name: "refund", description: "Refunds.", schema: Refund })];
    const { messages } = await agentOf(replies(), limited(), { tools }).invoke();
    expect(messages[2]).toMatchObject({ status: "error", content: "down 1" });
    const retry = toolRetryMiddleware({ maxRetries: 1, initialDelayMs: 0, retryOn: [RangeError] });
    await agentOf(replies(), limited(), { tools, [side]: [retry] }).invoke();
    // An older agent cannot let the error out of the guard and still tell the model.
    expect(runs).toBe(has.toolErrorBrand || side === "inner" ? 3 : 2);
  });

  const hiding = () => ({ [side]: [piiMiddleware("email", { strategy: "redact", applyToOutput: true })] });
  const Contact = z.strictObject({ to: z.string(), n: z.number() });
  const leaky = '{"to": 1, "n": "bo@example.com", "bo@example.com": 1}';

  test("the answer is read from the redacted message, and history quotes no reply", async () => {
    const agent = agentOf([leaky, '{"to": "bo@example.com", "n": 1}'], { output: Contact }, hiding());
    expect((await agent.invoke()).answer).toEqual({ to: "[REDACTED_EMAIL]", n: 1 });
    const { messages, ...rest } = await agent.stored();
    expect(JSON.stringify([messages.map(({ text }) => text), rest])).not.toContain("bo@");
  });

  test("a redacted answer that the contract refuses is absent", async () => {
    const agent = agentOf(['{"to": "bo@example.com"}'], { output: z.object({ to: z.email() }) }, hiding());
    expect((await agent.invoke()).answer).toBeUndefined();
  });

  test("an error says what was expected, and quotes no reply", async () => {
    const { cause } = await agentOf([leaky], { output: Contact, maxAttempts: 1 }, hiding())
      .invoke()
      .catch((e) => e);
    expect(cause.message).toContain("n: expected a number");
    expect(JSON.stringify([cause, cause.partial])).not.toContain("bo@");
  });
});

test("an untouched answer is transformed once, and redact brings replies back to history", async () => {
  let runs = 0;
  const output = Count.transform(() => ++runs);
  const { answer, guards } = await agentOf([GOOD], { output, redact: (text) => text }).invoke();
  expect([answer, guards.agent.attempts[0].reply]).toEqual([1, GOOD]);
});

describe("a contract that converts euros to cents", () => {
  const tools = { refund: defineContract({ schema: Refund }) };
  function agentWith(schema, first, outer = []) {
    const ran = [];
    const refund = tool(({ amount }) => String(ran.push(amount)), {
      name: "refund",
      description: "Refunds.",
      schema,
    });
    const model = scriptedModel([calling(`{"amount": ${first}}`), "Done."]);
    const agent = createAgent({ model, tools: [refund], middleware: [...outer, guardMiddleware({ tools })] });
    return { ran, run: () => agent.invoke({ messages: ["Refund me."] }) };
  }
  const Plain = z.object({ amount: z.number() });

  test.each([
    ["zod", Plain],
    ["JSON Schema", { type: "object", properties: { amount: { type: "number" } } }],
  ])("is an error beside a tool in %s that does not", async (_, schema) => {
    const { ran, run } = agentWith(schema, 12);
    await expect(run()).rejects.toThrow('The contract of the tool "refund" converts amount');
    expect(ran).toEqual([]);
  });

  test("does not let such a tool run after an edit", async () => {
    const edit = createMiddleware({
      name: "edit",
      wrapToolCall: (request, handler) =>
        handler({ ...request, toolCall: { ...request.toolCall, args: { amount: 12 } } }),
    });
    const { ran, run } = agentWith(Plain, 0, [edit]);
    await expect(run()).rejects.toThrow("converts amount");
    expect(ran).toEqual([]);
  });

  test("serves a tool that converts too, by a schema of its own", async () => {
    const { ran, run } = agentWith(Refund.extend({}), 12);
    await run();
    expect(ran).toEqual([1200]);
  });
});
