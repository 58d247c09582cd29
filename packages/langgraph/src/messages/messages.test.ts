import { AIMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineContract } from "#core";
import { compileContract, evaluate } from "#engine";
import { replyOfCalls } from "./read-tool-calls.js";
import { withAcceptedCall, withText } from "./rebuild-message.js";

const calling = (args, fields = {}) =>
  new AIMessage({ content: "", tool_calls: [{ id: "a", name: "pay", args }], ...fields });
const sent = (text) => ({
  additional_kwargs: { tool_calls: [{ id: "a", function: { name: "pay", arguments: text } }] },
});

async function accept(message, schema, rules = []) {
  const contract = compileContract(defineContract({ schema, rules }), "output");
  const verdict = await evaluate(replyOfCalls(message), contract, { context: () => ({}), keepAligned: true });
  expect(verdict.ok).toBe(true);
  return withAcceptedCall(message, verdict, contract);
}

describe("reading a call", () => {
  test("gives the model's text, or says that only an object was kept", () => {
    expect(replyOfCalls(calling({ v: 1.1 }, sent('{"v": 1.10}')))).toEqual({ text: '{"v": 1.10}' });
    expect(replyOfCalls(calling({ v: 1.1 }))).toEqual({
      text: '{"v":1.1}',
      parsed: { value: { v: 1.1 }, isVerbatim: false },
    });
  });

  test("takes arguments that the application has changed over the text that was sent", () => {
    expect(replyOfCalls(calling({ v: 2 }, sent('{"v": 1}'))).text).toBe('{"v":2}');
  });
});

describe("the stored arguments", () => {
  const cap = z.number().transform((n) => Math.min(n, 9));
  const cents = z.number().transform((n) => n * 100);
  const length = z.string().transform((text) => text.length);
  const host = z.string().transform((url) => new URL(url).host);

  test.each([
    ["a cap", { a: cap }, { a: 70 }, { a: 9 }],
    ["a cap in a list", { a: z.array(cap) }, { a: [1, 70] }, { a: [1, 9] }],
    ["a cap on a coerced string", { a: z.coerce.number().pipe(cap) }, { a: "70" }, { a: 9 }],
    ["a conversion", { a: cents }, { a: 7, extra: 1 }, { a: 7 }],
    ["a cap beside a conversion", { a: cap, b: cents }, { a: 70, b: 7 }, { a: 9, b: 7 }],
    ["a cap beside a change of type", { a: cap, b: length }, { a: 70, b: "xy" }, { a: 9, b: "xy" }],
    ["a date", { a: z.coerce.date() }, { a: "2020-01-02" }, { a: "2020-01-02" }],
    ["a transform that throws on its output", { a: host }, { a: "http://x.test" }, { a: "http://x.test" }],
    ["a nested unknown key", { a: z.object({ b: z.number() }) }, { a: { b: "1", c: 2 } }, { a: { b: 1 } }],
  ])("under %s", async (_, shape, written, stored) => {
    expect((await accept(calling(written), z.object(shape))).tool_calls[0].args).toStrictEqual(stored);
  });

  test("have a default only if a rule saw it", async () => {
    const schema = z.object({ a: z.number(), dryRun: z.boolean().default(true) });
    const argsUnder = async (rules) => (await accept(calling({ a: 1 }), schema, rules)).tool_calls[0].args;
    expect(await argsUnder([])).toEqual({ a: 1 });
    expect(await argsUnder([() => undefined])).toEqual({ a: 1, dryRun: true });
  });
});

test("a repeated, repaired call is stored once, beside the provider's other items", async () => {
  const call = (call_id, text) => ({ type: "function_call", call_id, name: "pay", arguments: text });
  const others = [{ type: "mcp_approval_request", id: "m", name: "pay", arguments: "{a: 1}" }];
  const image = { type: "image", id: "a", data: "AA==" };
  const message = new AIMessage({
    content: [image],
    invalid_tool_calls: ["a", "b"].map((id) => ({ id, name: "pay", args: "{a: 1}", error: "bad" })),
    response_metadata: { output: [...others, call("a", "{a: 1}"), call("b", "{a: 1}")] },
  });
  const stored = await accept(message, z.object({ a: z.number() }));
  expect(stored.tool_calls).toEqual([{ type: "tool_call", id: "a", name: "pay", args: { a: 1 } }]);
  expect([stored.invalid_tool_calls, stored.content]).toEqual([[], [image]]);
  expect(stored.response_metadata.output).toEqual([...others, call("a", '{"a":1}')]);
});

describe("withText", () => {
  test("replaces the answer in blocks and items, and keeps reasoning and signatures", () => {
    const said = (text) => ({
      type: "message",
      id: "m",
      role: "assistant",
      content: [{ type: "output_text", text, annotations: [] }],
    });
    const reasoning = { type: "reasoning", id: "r" };
    const original = new AIMessage({
      content: [reasoning, { type: "text", text: "ol", thoughtSignature: "s" }, { type: "text", text: "d" }],
      response_metadata: { output: [reasoning, said("old")] },
    });
    const message = withText(original, "new");
    expect(message.content).toEqual([reasoning, { type: "text", text: "new", thoughtSignature: "s" }]);
    expect(message.response_metadata.output).toEqual([reasoning, said("new")]);
    expect(original.text).toBe("old");
  });

  test("takes the place of a call", () => {
    const output = [{ type: "function_call", call_id: "a", name: "pay", arguments: "{}" }];
    const message = withText(calling({}, { ...sent("{}"), response_metadata: { output } }), "new");
    expect([message.text, message.tool_calls, message.additional_kwargs]).toEqual(["new", [], {}]);
    expect(message.response_metadata.output).toMatchObject([{ type: "message", content: [{ text: "new" }] }]);
  });
});
