import { AIMessage } from "@langchain/core/messages";
import {
  CommaSeparatedListOutputParser,
  JsonOutputParser,
  StructuredOutputParser,
} from "@langchain/core/output_parsers";
import { reply } from "guarded-node/core";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { collect, Count } from "../support/graphs.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { serve, TOKENS } from "./mocks/server.js";
import { CUT, visit, WHOLE } from "./visit.js";

// OpenAI chat under "messages" is the hardest case: its message holds no finish reason.
const mock = serve(openAiChat);
const run = (turns, ask, options = {}) => {
  const model = mock.model(turns);
  return visit("messages", (prompt) => ask(model, prompt), options);
};
const Cents = z.object({ n: z.number().transform((euros) => euros * 100) });

describe("a function that makes two calls, the first cut off", () => {
  test.each([
    ["the first message", (first) => first, "truncated"],
    ["the first text", (first) => first.text, "truncated"],
    ["the first value", (first) => JSON.parse(first.text), "truncated"],
    ["a new message with the first text", (first) => new AIMessage(first.text), "truncated"],
    ["a value made of both", (first, second) => ({ n: first.text.length + second.text.length }), "truncated"],
    ["the second message", (_, second) => second, "ok"],
    ["the second text", (_, second) => second.text, "ok"],
    ["the second value", (_, second) => JSON.parse(second.text), "truncated"],
    ["a reply that it vouches for", (first) => reply(first.text, { finish: "stop" }), "ok"],
  ])("returns %s", async (_, pick, expected) => {
    const turns = [{ text: '{"n": 1}', end: "length" }, { text: WHOLE }];
    const { outcome, attempts } = await run(turns, async (model, prompt) =>
      pick(await model.invoke(prompt), await model.invoke(prompt)),
    );
    expect([outcome, attempts[0].tokens]).toEqual([expected, 2 * TOKENS.total]);
  });

  test("a call made with callbacks: [] is left out", async () => {
    const { outcome, attempts } = await run(
      [{ text: "Y", end: "length" }, { text: "12" }],
      async (model, prompt) => {
        await model.invoke(prompt, { callbacks: [] });
        return { n: Number((await model.invoke(prompt)).text) };
      },
    );
    expect([outcome, attempts[0].tokens]).toEqual(["ok", TOKENS.total]);
  });
});

test("a later call that is cut off does not spoil the answer", async () => {
  const { value } = await run([{ text: WHOLE }, { text: "A summ", end: "length" }], async (model, prompt) => {
    const answer = await model.withStructuredOutput(Count).invoke(prompt);
    await model.invoke(prompt);
    return answer;
  });
  expect(value).toEqual({ n: 12 });
});

test("a function may gather several tool calls itself", async () => {
  const { value } = await run([{ calls: [WHOLE, '{"n": 3}'] }], async (model, prompt) => ({
    n: (await model.invoke(prompt)).tool_calls.reduce((sum, { args }) => sum + args.n, 0),
  }));
  expect(value).toEqual({ n: 15 });
});

test.each([
  ["joins the chunks", (model) => model, (chunks) => chunks.reduce((all, chunk) => all.concat(chunk))],
  ["keeps a parser's last guess", (model) => model.pipe(new JsonOutputParser()), (values) => values.at(-1)],
])("a function that streams and %s cannot hide a cut", async (_, chain, pick) => {
  const ask = async (model, prompt) => pick(await collect(chain(model).stream(prompt)));
  const turns = [{ text: CUT, end: "length" }, { text: CUT, dropped: true }, { text: WHOLE }];
  expect((await run(turns, ask, { maxAttempts: 3 })).outcomes).toEqual(["truncated", "truncated", "ok"]);
});

describe("a parser's output", () => {
  test("is checked as the function left it, if the function changed it", async () => {
    const { value } = await run([{ text: WHOLE }], async (model, prompt) =>
      Object.assign(await model.withStructuredOutput(Count).invoke(prompt), { n: 10 }),
    );
    expect(value).toEqual({ n: 10 });
  });

  test("is checked in place of the reply, if the function copied it", async () => {
    const ask = async (model, prompt) => ({ ...(await model.withStructuredOutput(Cents).invoke(prompt)) });
    expect((await run([{ text: WHOLE }], ask)).value).toEqual({ n: 1200 });
  });

  test("is not transformed by the contract once copied, since the client may have done that", async () => {
    // The spread drops the hidden validator that zod attaches, which the client would run.
    const schema = { ...z.toJSONSchema(Cents, { io: "input" }) };
    const ask = async (model, prompt) => ({ ...(await model.withStructuredOutput(schema).invoke(prompt)) });
    await expect(run([{ text: WHOLE }], ask, { output: Cents })).rejects.toThrow("message or its text");
  });

  test("is transformed once when it is a list", async () => {
    const output = z.array(Cents);
    const ask = (model, prompt) => model.pipe(new StructuredOutputParser(output)).invoke(prompt);
    expect((await run([{ text: `[${WHOLE}]` }], ask, { output })).value).toEqual([{ n: 1200 }]);
  });

  test('may be picked from, even at a key named "output"', async () => {
    const ask = async (model, prompt) => (await model.pipe(new JsonOutputParser()).invoke(prompt)).output;
    const { attempts } = await run([{ text: `{"output": ${WHOLE}}` }], ask);
    expect([attempts[0].value, attempts[0].repairs]).toEqual([{ n: 12 }, []]);
  });

  test("is the value when the parser reads something other than JSON", async () => {
    const ask = (model, prompt) => model.pipe(new CommaSeparatedListOutputParser()).invoke(prompt);
    expect((await run([{ text: "a, b" }], ask, { output: z.array(z.string()) })).value).toEqual(["a", "b"]);
  });
});

test("a parser's error about text that the function edited is a bad reply", async () => {
  const ask = (model, prompt) =>
    model
      .pipe((message) => message.text.slice(1))
      .pipe(new JsonOutputParser())
      .invoke(prompt);
  expect((await run([{ text: WHOLE }], ask)).outcome).toBe("syntax");
});

test.each([
  ["SyntaxError", () => JSON.parse("{")],
  ["ZodError", () => Count.parse({})],
])("the function's own %s after a structured call is thrown as it is", async (name, fail) => {
  const ask = (model, prompt) => model.withStructuredOutput(Count).invoke(prompt).then(fail);
  await expect(run([{ text: WHOLE }], ask)).rejects.toMatchObject({ name });
});
