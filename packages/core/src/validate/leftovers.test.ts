import { expect, it } from "vitest";
import { z } from "zod";
import { defineContract } from "../contract/define-contract.js";

const anything = defineContract({ schema: z.unknown() });
const codesOf = async (value: unknown) => {
  const verdict = await anything.check(JSON.stringify(value));
  return verdict.ok ? [] : verdict.issues.map(({ code }) => code);
};

it.each([
  "___",
  " <ship name> ",
  "<name>",
  "<ship_name>",
  "<a short summary>",
  "<1-2 sentences>",
  "<Name des Schiffs>",
  "<船名>",
  "<<SHIP>>",
  "{{ ship }}",
  "{ship}",
  "[Ship Name]",
  "[Insert name here]",
  "YOUR_SHIP",
  ["Ada", "Bea", "..."],
  ["港", "…"],
  ["Ada", "... (12 more)"],
  { port: "...", flag: "..." },
])("refuses the placeholder %j", async (ship) => {
  expect(new Set(await codesOf({ ship }))).toEqual(new Set(["placeholder"]));
});

it.each([
  "Ada</parameter>",
  "Ada\n</parameter>\n<parameter=port>\nOslo",
  'Ada</ship>\n<parameter name="port">Oslo',
  'Ada</ship>\n<parameter name="port">Oslo</parameter>',
  "Ada</arg_value><arg_key>port</arg_key><arg_value>Oslo",
  "<arg_value>Ada",
  "Ada\n</invoke>",
  "Ada</tool_call>",
  "Ada</｜DSML｜parameter>",
  "Ada<｜tool▁call▁end｜>",
  "Ada<|im_end|>",
])("refuses the markup in %j", async (ship) => expect(await codesOf({ ship })).toEqual(["leaked-markup"]));

it.each([
  "Dear {{name}},",
  "{{first}} {{last}}",
  "{{ .Values.ship }}",
  "${SHIP}",
  "The ___ is blue.",
  "__init__",
  "<hr>",
  "<br />",
  "</div>",
  "<input disabled>",
  '<a href="/">',
  "<b>Ada</b>",
  "<ShipCard>",
  "<ada@example.com>",
  "<https://example.com>",
  "<stdio.h>",
  "<class 'int'>",
  "<3",
  "[inaudible]",
  "[1, 2]",
  "...",
  ["..."],
  [".", ",", "..."],
  ["Well...", "no"],
  ["Ada", "...", "Bea"],
  { tag: "<ship-card>", token: "<unk>", stop: "</tool_call>" },
  '<test><parameter name="a">1</parameter><parameter name="b" value="2"/></test>',
  '<parameter id="a">1</parameter>',
  "<function>sum</function>",
  "End it with </parameter> and go on.",
  'stop = ["<|im_end|>"]',
])("passes %j", async (ship) => expect(await codesOf({ ship })).toEqual([]));

it("finds markup whose brackets are escaped", async () => {
  expect(await anything.check('{"ship": "Ada\\u003c/parameter\\u003e"}')).toMatchObject({
    issues: [{ code: "leaked-markup" }],
  });
});

it("holds parsed values and prose to the same, and warns of what is allowed", async () => {
  const schema = z.object({ crew: z.array(z.string()), log: z.string() });
  const value = { crew: ["Ada", "<name>"], log: "calm</parameter>" };
  const issues = [
    { code: "leaked-markup", path: ["log"] },
    { code: "placeholder", path: ["crew", 1] },
  ];
  expect(await defineContract({ schema }).check(value)).toMatchObject({ failure: "schema", issues });
  expect(await defineContract({ schema, allow: ["placeholder"] }).check(value)).toMatchObject({
    issues: [issues[0]],
  });
  expect(
    await defineContract({ schema, allow: ["placeholder", "leaked-markup"] }).check(value),
  ).toMatchObject({
    value,
    warnings: issues,
  });
  expect(await defineContract({ schema: z.string(), format: "text" }).check("<your answer>")).toMatchObject({
    issues: [{ code: "placeholder", path: [] }],
  });
});

it("passes a slot that an enum names, or whose key is dropped", async () => {
  const contract = defineContract({ schema: z.object({ flag: z.enum(["<unknown>", "NO"]) }) });
  expect(await contract.check('{"flag": "<unknown>", "remark": "<any remark>"}')).toMatchObject({ ok: true });
});

const Day = z.string().nullable();

it.each([
  [z.object({ day: Day }), '{"day": "null"}'],
  [z.object({ day: Day }), "{day: 'null',}"],
  [z.object({ at: z.object({ day: z.string().nullish() }) }), '{"at": {"day": "null"}}'],
  [z.array(Day), '["Monday", "null"]'],
])("refuses null in quotes where both text and null are taken: %#", async (schema, reply) => {
  expect(await defineContract({ schema }).check(reply)).toMatchObject({
    issues: [{ code: "placeholder", suggestion: "if the source gives none, write null without quotes" }],
  });
});

it.each([
  [z.string(), "null"],
  [z.unknown(), "null"],
  [z.any().nullable(), "null"],
  [z.json(), { type: ["string", "null"] }],
  [z.enum(["null", "text"]).nullable(), "null"],
  [Day, "Null"],
  [Day, "null pointer"],
  [Day, null],
])("takes what reads one way: %#", async (field, word) => {
  const verdict = await defineContract({ schema: z.object({ word: field }) }).check(JSON.stringify({ word }));
  expect(verdict).toMatchObject({ value: { word }, warnings: [] });
});

it("takes null in quotes in a branch that has no null, and where the contract allows it", async () => {
  const schema = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("keyword"), word: z.string() }),
    z.object({ kind: z.literal("remark"), word: Day }),
  ]);
  const [keyword, remark] = ["keyword", "remark"].map((kind) => JSON.stringify({ kind, word: "null" }));
  expect(await defineContract({ schema }).check(keyword)).toMatchObject({ ok: true, warnings: [] });
  expect(await defineContract({ schema }).check(remark)).toMatchObject({ ok: false });
  expect(await defineContract({ schema, allow: ["placeholder"] }).check(remark)).toMatchObject({
    value: { word: "null" },
    warnings: [{ code: "placeholder" }],
  });
});

const toNull = (word) => (word === "null" ? null : word);

it.each([z.preprocess(toNull, Day), Day.transform(toNull)])(
  "takes it where the schema makes null of it: %#",
  async (day) => {
    const verdict = await defineContract({ schema: z.object({ day }) }).check('{"day": "null"}');
    expect(verdict).toMatchObject({ value: { day: null }, warnings: [] });
  },
);
