import { describe, expect, it } from "vitest";
import { z } from "zod";
import { defineContract } from "../contract/define-contract.js";
import { parseJson } from "./parse-json.js";
import { toolCalledIn } from "./text-calls.js";

const schema = z.object({ pier: z.string(), nights: z.int() });
const moor = defineContract({ name: "moor", schema });
const value = { pier: "007", nights: 2 };
const ARGS = JSON.stringify(value);
const QWEN = "<parameter=pier>\n007\n</parameter>\n<parameter=nights>\n2\n</parameter>\n";
const dsml = (key: string, isText: boolean, text: string) =>
  `<｜DSML｜parameter name="${key}" string="${isText}">${text}</｜DSML｜parameter>\n`;

const CALLS = [
  `{"name": "TOOL", "arguments": ${ARGS}}`,
  `{"type": "function", "name": "TOOL", "parameters": ${ARGS}}`,
  `{"type": "tool_use", "id": "t1", "name": "TOOL", "input": ${ARGS}}`,
  `{"action": "TOOL", "action_input": ${ARGS}}`,
  `{'tool': 'TOOL', 'args': ${ARGS},}`,
  `{"functionCall": {"name": "TOOL", "args": ${ARGS}}}`,
  `{"content": null, "tool_calls": [{"id": "1", "function": {"name": "TOOL", "arguments": ${JSON.stringify(ARGS)}}}]}`,
  `{"tool_uses": [{"recipient_name": "functions.TOOL", "parameters": ${ARGS}}]}`,
  `{"tool": "TOOL", "pier": "007", "nights": 2}`,
  `\`\`\`json\n[{"name": "TOOL", "arguments": ${ARGS}}]\n\`\`\``,
  `<|python_tag|>{"name": "TOOL", "parameters": ${ARGS}}<|eom_id|>`,
  `[TOOL_CALLS][{"name": "TOOL", "arguments": ${ARGS}}]`,
  `[TOOL_CALLS]TOOL[ARGS]${ARGS}`,
  `<function=TOOL>${ARGS}</function>`,
  `<tool_call name="TOOL">${ARGS}</tool_call>`,
  `<tool_call>\n<name>TOOL</name>\n<arguments>${ARGS}</arguments>\n</tool_call>`,
  `<tool_call>\n<function=TOOL>\n${QWEN}</function>\n</tool_call>`,
  `\`\`\`xml\n<function=TOOL>\n${QWEN}</function>\n\`\`\``.replaceAll("\n", "\r\n"),
  `<think>Or <function=sail><parameter=x>1?</think>\n<function=TOOL>\n${QWEN}</function>`,
  `Or <function=sail><parameter=x>1?\n</think>\n<function=TOOL>\n${QWEN}</function>`,
  `<invoke name="TOOL">\n  <parameter name="pier">\n    007\n  </parameter>\n  <parameter name="nights">2</parameter>\n</invoke>`,
  "<tool_call>TOOL\n<arg_key>pier</arg_key>\n<arg_value>007</arg_value>\n<arg_key>nights</arg_key><arg_value>2</arg_value>\n</tool_call>",
  `<｜DSML｜function_calls>\n<｜DSML｜invoke name="TOOL">\n${dsml("pier", true, "007")}${dsml("nights", false, "2")}</｜DSML｜invoke>\n</｜DSML｜function_calls>`,
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>TOOL\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>TOOL<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  `<|tool_calls_section_begin|><|tool_call_begin|>functions.TOOL:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|>`,
  `<|channel|>commentary to=functions.TOOL <|constrain|>json<|message|>${ARGS}<|call|>`,
];
const CALLS_IN_PROSE = [
  `I'll book it.\n\n<function=TOOL>\n${QWEN}</function>`,
  `Thought: a berth is needed.\nAction: TOOL\nAction Input: ${ARGS}`,
  `**Tool:** \`TOOL\`\n**Arguments:**\n\`\`\`json\n${ARGS}\n\`\`\``,
  `TOOL(${ARGS})`,
];

describe.each([...CALLS, ...CALLS_IN_PROSE])("%s", (call) => {
  it("gives its arguments to the contract that it names", async () => {
    const verdict = await moor.check(call.replace(/TOOL(?!_)/, "moor"));
    expect(verdict).toMatchObject({ ok: true, value });
    expect(verdict.repairs).toContainEqual(expect.objectContaining({ code: "text-call" }));
  });

  it("is refused by another, and tells which tool it calls", async () => {
    const text = call.replace(/TOOL(?!_)/, "sail");
    expect(await moor.check(text)).toMatchObject({
      issues: [{ code: "other-tool", received: 'a call to "sail"' }],
    });
    expect(toolCalledIn(text)).toBe(CALLS.includes(call) ? "sail" : undefined);
  });

  it("gives no other value when it is cut", async () => {
    const text = call.replace(/TOOL(?!_)/, "moor");
    for (let length = 0; length < text.length; length++) {
      const verdict = await moor.check(text.slice(0, length));
      expect(verdict.ok ? verdict.value : value).toEqual(value);
    }
  });
});

it.each([
  [`<function=moor>\n${QWEN}`, "open-call"],
  [`<function=moor>\n${QWEN.replace("</parameter>", "")}</function>`, "unclear-call"],
  [`<function=moor>\n${QWEN}and more</function>`, "unclear-call"],
  [`<function=moor>\n${QWEN}</function></parameter></function>`, "unclear-call"],
  [`<parameter=stay>${ARGS}</parameter>`, "unclear-call"],
  [`<function=moor>\n${QWEN}<parameter=nights>3</parameter></function>`, "repeated-key"],
  [`<function=moor>\n${QWEN.replace("2", "1,250")}</function>`, "wrong-type"],
  [`<function=moor>{"pier": "1"}</function><function=moor>${ARGS}</function>`, "several-values"],
  [`${ARGS}\n<function=moor>`, "open-call"],
  [`{"name": "sail", "arguments": {}}\n{"name": "moor", "arguments": ${ARGS}}`, "other-tool"],
  [`<function=sail>{"name": "moor", "arguments": ${ARGS}}</function>`, "other-tool"],
  [`For example:\n<function=moor>\n${QWEN}</function>`, "no-json"],
  [{ name: "sail", arguments: value }, "other-tool"],
])("refuses %j", async (reply, code) => {
  expect(await moor.check(reply)).toMatchObject({ issues: [{ code }] });
});

it.each([
  [z.string(), '{"a": 1}', '{"a": 1}'],
  [z.string(), "  if (a < b) {\n    go();\n", "  if (a < b) {\n    go();\n"],
  [z.string(), "null", "null"],
  [z.string().nullable(), "null", null],
  [z.string().nullable(), "None", "None"],
  [z.number().nullable(), "None", null],
  [z.boolean(), "False", false],
  [z.bigint(), "9007199254740993", 9007199254740993n],
  [z.array(z.string()), "['a', 1.50]", ["a", "1.50"]],
  [z.array(z.string()), '["a", "b"', undefined],
  [z.number(), "9007199254740993", undefined],
])("types a tagged argument by the schema: %#", async (field, written, expected) => {
  const contract = defineContract({ name: "set", schema: z.object({ x: field }) });
  const verdict = await contract.check(
    `<function=set>\n<parameter=x>\n${written}\n</parameter>\n</function>`,
  );
  expect(verdict.ok ? verdict.value.x : undefined).toEqual(expected);
});

it("leaves alone what only looks like a call", async () => {
  const call = { name: "sail", arguments: value };
  const text = JSON.stringify(call);
  expect(parseJson(text)).toMatchObject({ value: call });
  for (const takesCalls of [
    z.object({ name: z.string(), arguments: schema }),
    z.record(z.string(), z.unknown()),
  ])
    expect(await defineContract({ name: "moor", schema: takesCalls }).check(text)).toMatchObject({
      value: call,
    });
  for (const reply of [
    `I did not use \`<function=sail>\`.\n${ARGS}`,
    `{"pier": "<function=sail>", "nights": 2}`,
  ])
    expect(await moor.check(reply)).toMatchObject({ ok: true });
  expect(toolCalledIn(ARGS)).toBeUndefined();
});

it("takes no call for a contract without a name", async () => {
  expect(await defineContract({ schema }).check(`<function=moor>${ARGS}</function>`)).toMatchObject({
    issues: [{ code: "other-tool" }],
  });
});
