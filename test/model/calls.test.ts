// The four kinds of call, outside any graph.
import { AIMessage, AIMessageChunk, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { guardedModel } from "guarded-node";
import { defineContract, GuardError } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { aloneGraph, BAD, Count, collect, failuresOf, GOOD, thread } from "../support/graphs.js";
import { argsOf, calling, count, guarding } from "./support.js";

const CUT = { text: "Once upon a", finish: "length" };

describe("text", () => {
  test.each(["Hello.", "N/A", "TODO", "...", "I can't say for sure.", "Close it with </parameter>."])(
    "%j is handed on as it is",
    async (text) => {
      expect((await guarding([text]).model.invoke("Hi")).text).toBe(text);
    },
  );

  test("a cut or empty reply is asked for again, and a refusal stops", async () => {
    const { model, prompts } = guarding([CUT, "", "The end.", { text: "No.", finish: "refusal" }]);
    expect((await model.invoke("Tell a tale.")).text).toBe("The end.");
    expect(prompts[1].at(-1).text).toMatch(/cut off/);
    await expect(model.invoke("Again.")).rejects.toMatchObject({ status: "refused" });
    expect(prompts).toHaveLength(4);
  });

  test("an image is an answer, and so is silence after a tool's result", async () => {
    const image = new AIMessage({ content: [{ type: "image", data: "AAAA", mimeType: "image/png" }] });
    const { model, prompts } = guarding([image, ""]);
    expect(await model.invoke("Draw.")).toBe(image);
    const result = new ToolMessage({ content: "done", tool_call_id: "1" });
    expect((await model.invoke([new HumanMessage("Go."), result])).text).toBe("");
    expect(prompts).toHaveLength(2);
  });

  test("pipe, batch, withConfig, withFallbacks and generate are guarded", async () => {
    const prompt = ChatPromptTemplate.fromMessages([["user", "{q}"]]);
    const { model } = guarding([CUT, "a", CUT, "b", CUT, "c", CUT, CUT], { maxAttempts: 2 });
    expect(await prompt.pipe(model).pipe(new StringOutputParser()).invoke({ q: "?" })).toBe("a");
    expect((await model.withConfig({ tags: ["x"] }).batch(["?"]))[0].text).toBe("b");
    expect((await model.generate([["?"]])).generations[0][0].text).toBe("c");
    expect((await model.withFallbacks([scriptedModel(["d"])]).invoke("?")).text).toBe("d");
  });

  test("JSON under a response_format is checked, and handed on clean", async () => {
    const schema = z.toJSONSchema(Count);
    const response_format = { type: "json_schema", json_schema: { name: "count", schema } };
    const { model } = guarding([BAD, "Here: {n: '2',}"]);
    expect((await model.invoke("?", { response_format })).text).toBe('{"n":2}');
  });
});

describe("withStructuredOutput", () => {
  test.each([
    ["zod", Count],
    ["valibot", v.object({ n: v.number() })],
    ["a contract", defineContract({ schema: Count })],
    ["a JSON Schema", z.toJSONSchema(Count)],
    ["a tool's declaration", { name: "count", description: "", parameters: z.toJSONSchema(Count) }],
  ])("repairs and retries under %s", async (_, schema) => {
    const { model, prompts } = guarding([BAD, "Sure! {n: 2,}"]);
    expect(await model.withStructuredOutput(schema).invoke("?")).toEqual({ n: 2 });
    expect(prompts[1].map(({ text }) => text)).toEqual([
      "?",
      '{"n":"many"}',
      expect.stringMatching(/- n: .*"many"/),
    ]);
  });

  test("transforms once", async () => {
    const Cents = z.object({ n: z.number().transform((euros) => euros * 100) });
    expect(await guarding([GOOD]).model.withStructuredOutput(Cents).invoke("?")).toEqual({ n: 100 });
  });

  test("when attempts run out, invoke throws, includeRaw gives null and safe gives the error", async () => {
    const { model } = guarding([BAD, BAD, BAD], { maxAttempts: 1 });
    await expect(model.withStructuredOutput(Count).invoke("?")).rejects.toBeInstanceOf(GuardError);
    expect(await model.withStructuredOutput(Count, { includeRaw: true }).invoke("?")).toMatchObject({
      raw: { text: BAD },
      parsed: null,
    });
    const result = await model.withStructuredOutput(Count).safe("?");
    expect(result).toMatchObject({ status: "exhausted", update: {}, error: { status: "exhausted" } });
    expect(failuresOf(result)).toEqual(["schema"]);
  });

  test("the method prompt describes the shape in the user's turn", async () => {
    const { model, prompts } = guarding([GOOD]);
    await model.withStructuredOutput(Count, { method: "prompt" }).invoke("Count.");
    expect(prompts[0].map(({ text }) => text)).toEqual([
      `Count.\n\n${defineContract({ schema: Count }).instructions()}`,
    ]);
  });

  test("rules get the messages, or what context makes of them", async () => {
    const seen = [];
    const contract = defineContract({ schema: Count, rules: [(_, context) => void seen.push(context)] });
    const { model } = guarding([GOOD, GOOD]);
    await model.withStructuredOutput(contract).invoke("one");
    const context = ([first], { configurable }) => `${first.text} ${configurable.user}`;
    await model.withStructuredOutput(contract, { context }).invoke("two", { configurable: { user: "ana" } });
    expect([seen[0][0].text, seen[1]]).toEqual(["one", "two ana"]);
  });

  test("retryWith serves attempts 2 and later, the last one repeating", async () => {
    const [second, third] = [scriptedModel([BAD]), scriptedModel([BAD, GOOD])];
    const { model, prompts } = guarding([BAD], { retryWith: [guardedModel(second), third], maxAttempts: 4 });
    expect(await model.withStructuredOutput(Count).invoke("?")).toEqual({ n: 1 });
    expect([prompts, second.prompts, third.prompts].map(({ length }) => length)).toEqual([1, 1, 2]);
  });

  test("a guarded model with bound options serves retryWith with one request for each attempt", async () => {
    const second = guarding([BAD, GOOD]);
    const { model } = guarding([BAD], { retryWith: second.model.withConfig({ tags: ["second"] }) });
    const result = await model.withStructuredOutput(Count).safe("?");
    expect(failuresOf(result)).toEqual(["schema", "schema", "ok"]);
  });

  test("an option that is undefined leaves the model's own in force", async () => {
    const redact = (text) => text.replaceAll("many", "***");
    const { model, prompts } = guarding([BAD, BAD], { redact, maxAttempts: 1 });
    const unset = { redact: undefined, maxAttempts: undefined };
    const { error } = await model.withStructuredOutput(Count, unset).safe("?");
    const node = model.withStructuredOutput(Count).asNode({ prompt: () => "?", ...unset });
    const thrown = await aloneGraph(node)
      .invoke({}, thread())
      .catch((each) => each);
    expect([error.status, thrown.status]).toEqual(["exhausted", "exhausted"]);
    expect(error.message + thrown.message).not.toContain("many");
    expect(prompts).toHaveLength(2);
  });

  test("a patch gives the whole value, and its message holds that value", async () => {
    const { model } = guarding([BAD, '[{"op": "replace", "path": "/n", "value": 4}]'], {
      correction: "patch",
    });
    const { value, message } = await model.withStructuredOutput(Count).safe("?");
    expect([value, message.text]).toEqual([{ n: 4 }, '{"n":4}']);
  });

  test("a stream yields the accepted value once, and streamEvents has the partial ones", async () => {
    const structured = guarding([BAD, GOOD, BAD, GOOD]).model.withStructuredOutput(Count);
    expect(await collect(structured.stream("?"))).toEqual([{ n: 1 }]);
    const events = await collect(structured.streamEvents("?", { version: "v2" }));
    const names = events.filter(({ event }) => event === "on_custom_event").map(({ name }) => name);
    expect([...new Set(names)]).toEqual(["guard:start", "guard:partial", "guard:rejected", "guard:accepted"]);
  });

  test("serves a model whose own withStructuredOutput is one function", async () => {
    const model = guardedModel(new FakeListChatModel({ responses: [BAD, GOOD] }));
    expect(await model.withStructuredOutput(Count).invoke("?")).toEqual({ n: 1 });
  });

  test("calls made at once see only their own replies", async () => {
    const reply = async (prompt) => {
      const n = Number(prompt[0].text);
      await new Promise((resolve) => setTimeout(resolve, (n * 7) % 5));
      return prompt.length === 1 ? `{"n": "x${n}"}` : `{"n": ${/x(\d+)/.exec(prompt[1].text)[1]}}`;
    };
    const structured = guarding(Array(80).fill(reply)).model.withStructuredOutput(Count);
    const inputs = Array.from({ length: 20 }, (_, n) => String(n));
    const expected = inputs.map((n) => ({ n: Number(n) }));
    expect(await Promise.all(inputs.map((n) => structured.invoke(n)))).toEqual(expected);
    expect(await structured.batch(inputs)).toEqual(expected);
  });
});

describe("bindTools", () => {
  test("a turn is accepted whole, with its ids and repaired arguments", async () => {
    const { model } = guarding([calling([GOOD, BAD]), calling([GOOD, "{n: '2',}"])]);
    const message = await model.bindTools([count]).invoke("?");
    expect(message.tool_calls).toMatchObject([
      { id: "call_0", args: { n: 1 } },
      { id: "call_1", args: { n: 2 } },
    ]);
    expect(message.invalid_tool_calls).toEqual([]);
  });

  test("tools that were bound inside, or are given with the call, are checked too", async () => {
    const inside = guardedModel(scriptedModel([calling(BAD), calling(GOOD)]).bindTools([count]));
    expect(argsOf(await inside.invoke("?"))).toEqual([{ n: 1 }]);
    expect(
      argsOf(await guarding([calling(BAD), calling(GOOD)]).model.invoke("?", { tools: [count] })),
    ).toEqual([{ n: 1 }]);
  });

  test("a contract's rules apply where its tool is bound, and it is no fault elsewhere", async () => {
    const tools = {
      count: defineContract({ schema: Count, rules: [({ n }) => (n > 5 ? "at most 5" : undefined)] }),
    };
    const { model } = guarding([calling('{"n": 9}'), calling(GOOD), "Hello."], { tools });
    expect(argsOf(await model.bindTools([count]).invoke("?"))).toEqual([{ n: 1 }]);
    expect((await model.bindTools([{ name: "search", schema: Count }]).invoke("?")).text).toBe("Hello.");
  });

  test.each([
    "any",
    "required",
    "count",
    { type: "tool", name: "count" },
    { type: "function", function: { name: "count" } },
  ])("text is refused under the tool_choice %j", async (tool_choice) => {
    const { model, prompts } = guarding(["One.", calling(GOOD)]);
    expect(argsOf(await model.bindTools([count], { tool_choice }).invoke("?"))).toEqual([{ n: 1 }]);
    expect(prompts[1].at(-1).text).toMatch(/expected a call to "count"[^]*in the form that was asked for/);
  });

  test.each([
    ["auto", [count]],
    ["any", [count, { type: "web_search" }]],
  ])("text passes under %j, if no call of ours is owed", async (tool_choice, tools) => {
    expect((await guarding(["One."]).model.bindTools(tools, { tool_choice }).invoke("?")).text).toBe("One.");
  });

  test("a reply that is only a call written as text becomes that call, and a mention of one stays text", async () => {
    const written = '<tool_call>{"name": "count", "arguments": {"n": 3}}</tool_call>';
    const other = written.replace("count", "erase");
    const bound = guarding([written, `You would write ${written} for it.`, other]).model.bindTools([count]);
    expect(await bound.invoke("?")).toMatchObject({
      text: "",
      tool_calls: [{ name: "count", args: { n: 3 } }],
    });
    expect((await bound.invoke("?")).tool_calls).toEqual([]);
    expect((await bound.invoke("?")).text).toBe(other);
  });

  test("a call written as text after other words is asked for again, unless it is shown as code", async () => {
    const written = '<tool_call>\n{"name": "count", "arguments": {"n": 3}}\n</tool_call>';
    const shown = `Like this:\n\`\`\`\n${written}\n\`\`\``;
    const bound = guarding([`I will count now.\n${written}`, written, shown]).model.bindTools([count]);
    expect(await bound.safe("?")).toMatchObject({
      attempts: [{ issues: [{ code: "no-tool-call" }] }, { issues: [] }],
      value: { tool_calls: [{ name: "count", args: { n: 3 } }] },
    });
    expect((await bound.invoke("?")).text).toBe(shown);
  });

  test("safe hands on no call of a failed turn", async () => {
    const failed = new AIMessage({
      content: "Hm.",
      tool_calls: [{ id: "1", name: "count", args: { n: "x" } }],
    });
    const { status, message } = await guarding([failed], { maxAttempts: 1 })
      .model.bindTools([count])
      .safe("?");
    expect([status, message.text, message.tool_calls]).toEqual(["exhausted", "Hm.", []]);
  });
});

describe("stream", () => {
  const joined = (chunks) => chunks.reduce((all, chunk) => all.concat(chunk));

  test("after a rejected call the text stays, and the retry's calls follow it", async () => {
    const { model } = guarding([calling(BAD, "Let me count that."), calling(GOOD)]);
    const chunks = await collect(model.bindTools([count]).stream("?"));
    expect(JSON.stringify(chunks)).not.toContain("many");
    expect([joined(chunks).text, argsOf(joined(chunks))]).toEqual(["Let me count that.", [{ n: 1 }]]);
  });

  test("text that is rejected after it was handed on ends the stream with GuardError", async () => {
    const { model, prompts } = guarding([CUT, "The end."]);
    let text = "";
    const read = async () => {
      for await (const chunk of await model.stream("?")) text += chunk.text;
    };
    await expect(read()).rejects.toMatchObject({ status: "exhausted", issues: [{ code: "length-limit" }] });
    expect([text, prompts.length]).toEqual([CUT.text, 1]);
  });

  test.each(["", "\n\n"])("the empty reply %j is asked for again", async (empty) => {
    expect(joined(await collect(guarding([empty, "Hello."]).model.stream("?"))).text).toBe(`${empty}Hello.`);
  });

  test.each(["", "A", "Hello."])("a client that tells of its text %j alone loses no block", async (text) => {
    const image = { type: "image", data: "AAAA", mimeType: "image/png" };
    class Drawing extends FakeListChatModel {
      override async *_streamResponseChunks(...given) {
        yield* super._streamResponseChunks(...given);
        yield new ChatGenerationChunk({ text: "", message: new AIMessageChunk({ content: [image] }) });
      }
    }
    const message = joined(await collect(guardedModel(new Drawing({ responses: [text] })).stream("?")));
    expect([message.text, message.content.at(-1)]).toEqual([text, image]);
  });

  test("the model's own streamEvents has one run, and each chunk once", async () => {
    const bound = guarding([calling(BAD, "Counting."), calling(GOOD)]).model.bindTools([count]);
    const events = await collect(bound.streamEvents("?", { version: "v2" }));
    const message = joined(
      events.filter(({ event }) => event === "on_chat_model_stream").map(({ data }) => data.chunk),
    );
    expect([message.text, argsOf(message)]).toEqual(["Counting.", [{ n: 1 }]]);
    expect(events.map(({ event }) => event).filter((event) => !event.endsWith("stream"))).toEqual([
      "on_chat_model_start",
      "on_chat_model_end",
    ]);
    expect(JSON.stringify(events)).not.toContain("many");
  });
});

test.each([
  [
    "fallbacks inside",
    () => guardedModel(scriptedModel([]).withFallbacks([])),
    /Put any other wrapper outside/,
  ],
  ["retries inside", () => guardedModel(scriptedModel([]).withRetry()), /Put any other wrapper outside/],
  ["a parser inside", () => guardedModel(scriptedModel([]).withStructuredOutput(Count)), /outside/],
  ["a promise", () => guardedModel(Promise.resolve(scriptedModel([]))), /Await initChatModel/],
  ["two guards", () => guardedModel(guarding([]).model), /guarded already/],
  ["a guard behind bound options", () => guardedModel(guarding([]).model.withConfig({})), /guarded already/],
  ["an unknown option", () => guarding([], { maxAttempt: 2 }), /maxAttempt/],
  ["a bad option", () => guarding([], { maxAttempts: 0 }), /whole number from 1/],
  [
    "a misspelt option",
    () => guarding([]).model.withStructuredOutput(Count, { maxAtempts: 2 }),
    /"maxAttempts"/,
  ],
  ["no schema", () => guarding([]).model.withStructuredOutput("n"), /must be a schema/],
  ["a misspelt tool", () => guarding([], { tools: { cuont: Count } }).model.bindTools([count]), /"cuont"/],
  ["no prompt", () => guarding([]).model.withStructuredOutput(Count).asNode({ into: "n" }), /needs prompt/],
  [
    "tools that retryWith lacks",
    () => guardedModel(scriptedModel([]).bindTools([count]), { retryWith: scriptedModel([]) }),
    /Bind them outside/,
  ],
])("misuse names its fix: %s", (_, misuse, message) => {
  expect(misuse).toThrow(TypeError);
  expect(misuse).toThrow(message);
});
