import { type } from "arktype";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { defineContract } from "../contract/define-contract.js";

/** The verdict on a reply as text, which the same reply, already parsed, must get too. */
async function check(schema, reply, options = {}) {
  const contract = defineContract({ schema, ...options });
  const verdict = await contract.check(JSON.stringify(reply));
  const parsed = await contract.check(reply);
  expect([parsed.ok, parsed.value]).toEqual([verdict.ok, verdict.value]);
  return verdict;
}
const codes = (found) => found?.map(({ code }) => code);

const zodJob = (zod) =>
  zod.object({
    path: zod.string(),
    recipient: zod.string().optional(),
    region: zod.string().optional(),
    contact: zod.string().email().optional(),
    retries: zod.number().optional(),
    tags: zod.array(zod.string()).optional(),
    options: zod.object({ dryRun: zod.boolean().optional(), depth: zod.number().optional() }).optional(),
    rows: zod.array(zod.object({ id: zod.number() })).optional(),
  });
const jobs = {
  "zod 4": zodJob(z),
  "zod 3": zodJob(z3),
  valibot: v.object({
    path: v.string(),
    recipient: v.optional(v.string()),
    region: v.optional(v.string()),
    contact: v.optional(v.pipe(v.string(), v.email())),
    retries: v.optional(v.number()),
    tags: v.optional(v.array(v.string())),
    options: v.optional(v.object({ dryRun: v.optional(v.boolean()), depth: v.optional(v.number()) })),
    rows: v.optional(v.array(v.object({ id: v.number() }))),
  }),
  arktype: type({
    path: "string",
    "recipient?": "string",
    "region?": "string",
    "contact?": "string.email",
    "retries?": "number",
    "tags?": "string[]",
    "options?": { "dryRun?": "boolean", "depth?": "number" },
    "rows?": type({ id: "number" }).array(),
  }),
  "JSON Schema": JSON.parse(JSON.stringify(z.toJSONSchema(zodJob(z), { io: "input" }))),
};

describe.each(Object.entries(jobs))("with %s", (_, schema) => {
  const read = (rest, options?) => check(schema, { path: "a", ...rest }, options);

  test.each([
    [{ recipent: "bob" }, 'did you mean "recipient"?'],
    [{ reciepients: ["bob"] }, 'did you mean "recipient"?'],
    [{ tag: "x" }, 'did you mean "tags"?'],
    [{ retry: 2 }, 'did you mean "retries"?'],
    [{ région: "sud" }, 'did you mean "region"?'],
    [{ options: { depth: 1, is_dry_run: true } }, 'did you mean "dryRun"?'],
    [{ dry_run: true }, 'write "dryRun" at options.dryRun'],
    [{ options: { depth: 1, retries: 2 } }, 'write "retries" at retries'],
    [{ extra: { mail: { recipient: "bob" } } }, 'write "recipient" at recipient'],
    [{ rows: [{ id: 1, region: "sud" }] }, 'write "region" at region'],
    [{ "settings.depth": 1 }, 'write "depth" at options.depth'],
  ])("refuses the stray key in %j, unless that is allowed", async (rest, suggestion) => {
    expect((await read(rest)).issues).toMatchObject([{ code: "stray-key", suggestion }]);
    expect(codes((await read(rest, { allow: ["stray-key"] })).warnings)).toEqual(["stray-key"]);
  });

  test.each([
    { note: "Hope this helps" },
    { reason: "asked for", confidence: 0.9, comment: "none" },
    { recipient: "bob", recipent: "bob" },
    { recipent: null },
    { options: { depth: 1 }, depth: 1 },
    { meta: { model: "m", id: 1 } },
    { "Thanks. Bye": true },
  ])("passes the chatty key in %j", async (rest) => {
    expect((await read(rest)).ok).toBe(true);
  });

  test.each([
    [{ "options.depth": 2, "options.dry_run": true }, { options: { depth: 2, dryRun: true } }, "dotted-keys"],
    [
      { options: { depth: 2 }, "options[dryRun]": true },
      { options: { depth: 2, dryRun: true } },
      "dotted-keys",
    ],
    [{ "rows[1].id": 8, "rows.0.id": 7 }, { rows: [{ id: 7 }, { id: 8 }] }, "dotted-keys"],
    [{ retries: "", region: "" }, { region: "" }, "empty-to-absent"],
    [{ contact: "" }, {}, "empty-to-absent"],
    [{ tags: "" }, {}, "empty-to-absent"],
    [{ tags: { 1: "b", 0: "a" } }, { tags: ["a", "b"] }, "reshaped-list"],
    [{ tags: [["a", "b"]] }, { tags: ["a", "b"] }, "reshaped-list"],
    [{ rows: { item: [{ id: 1 }] } }, { rows: [{ id: 1 }] }, "reshaped-list"],
  ])("aligns %j", async (rest, value, code) => {
    const verdict = await read(rest);
    expect(verdict.value).toEqual({ path: "a", ...value });
    expect(codes(verdict.repairs)).toEqual([code]);
  });

  test.each([
    { options: { depth: 1 }, "options.depth": 2 },
    { options: null, "options.depth": 2 },
    { "rows[0].id": 1, "rows[2].id": 3 },
    { "rows[999999999].id": 1 },
    { tags: { 1: "a", 2: "b" } },
    { tags: {} },
    { tags: { item: ["a"], more: true } },
    { tags: { error: ["a"] } },
    { tags: [["a", "b"], ["c"]] },
  ])("refuses %j", async (rest) => {
    expect((await read(rest)).failure).toBe("schema");
  });
});

test("never drops a dotted key, and leaves one that the schema keeps", async () => {
  expect(codes((await check(jobs["zod 4"], { path: "a", "options.speed": 1 })).issues)).toEqual([
    "stray-key",
  ]);
  const kept = { path: "a", "index.html": 1, recipent: "bob" };
  expect((await check(jobs["zod 4"].loose(), kept)).value).toEqual(kept);
});

test("nests __proto__ as a key", async () => {
  const schema = z.object({ a: z.record(z.string(), z.record(z.string(), z.number())) });
  await check(schema, { "a.__proto__.admin": 1 });
  expect({}.admin).toBeUndefined();
});

test("keeps a list of lists", async () => {
  expect((await check(z.array(z.array(z.number())), [["1", "2"]])).value).toEqual([[1, 2]]);
});

describe.each([
  ["zod 4", z.union([z.object({ id: z.string(), amount: z.number().min(1) }), z.object({ id: z.string() })])],
  ["zod 3", z3.object({ id: z3.string(), amount: z3.number().min(1) }).or(z3.object({ id: z3.string() }))],
  [
    "valibot",
    v.union([
      v.object({ id: v.string(), amount: v.pipe(v.number(), v.minValue(1)) }),
      v.object({ id: v.string() }),
    ]),
  ],
])("a union in %s", (_, schema) => {
  test.each(["half", -5])("does not lose the amount %j to another branch", async (amount) => {
    expect((await check(schema, { id: "a", amount })).issues).toMatchObject([
      { code: "stray-key", path: ["amount"] },
    ]);
  });

  test.each([
    [{ amount: 5 }, { amount: 5 }],
    [{ amount: "5" }, { amount: 5 }],
    [{ amount: null }, {}],
    [{ note: "in full" }, {}],
  ])("reads %j", async (rest, value) => {
    expect((await check(schema, { id: "a", ...rest })).value).toEqual({ id: "a", ...value });
  });
});

test("does not take a union's transform for a loss", async () => {
  const union = z.union([z.object({ id: z.string(), amount: z.number() }), z.object({ id: z.string() })]);
  const schema = union.transform(({ id, amount }) => ({ id, cents: amount * 100 }));
  expect((await check(schema, { id: "a", amount: 5 })).value).toEqual({ id: "a", cents: 500 });
});

describe.each([
  ["zod 4", z],
  ["zod 3", z3],
])("coerce in %s", (_, zod) => {
  const read = (kind, value, options?) =>
    check(zod.object({ value: zod.coerce[kind]() }), value === undefined ? {} : { value }, options);

  test.each([
    ["boolean", ["0", "maybe", "", null, 2, [], {}, undefined]],
    ["number", [null, "", " ", true, [], "9007199254740993", "12 kg", undefined]],
    ["string", [null, { a: 1 }, ["a", "b"], undefined]],
    ["bigint", ["", true, []]],
    [
      "date",
      [null, true, 2031, 1_900_000_000, "2031-02-30", "Feb 30, 2031", "05/04/2031", "Room 12", "May 4"],
    ],
  ])("refuses what a cast to %s would garble", async (kind, values) => {
    for (const value of values) expect([value, (await read(kind, value)).issues?.length]).toEqual([value, 1]);
  });

  test.each([
    ["boolean", "false", false],
    ["boolean", "No", false],
    ["boolean", ["off"], false],
    ["number", "1,284,500", 1284500],
  ])("aligns for %s the value %j", async (kind, value, meant) => {
    expect((await read(kind, value)).value).toEqual({ value: meant });
  });

  test.each([
    ["boolean", ["true", 0, 1, false]],
    ["number", ["12", " -1.5e3 ", "007"]],
    ["string", [12, true, ""]],
    ["bigint", [12, "9007199254740993"]],
    ["date", ["2031-05-04", "2031-05-04T10:00", "May 4, 2031", "Sun, 04 May 2031 23:30:00 -0900", 1.9e12]],
  ])("leaves a sound cast to %s to the schema", async (kind, values) => {
    for (const value of values) {
      const verdict = await read(kind, value, { tolerance: "strict" });
      expect(verdict.value).toEqual({ value: zod.coerce[kind]().parse(value) });
    }
  });

  test("keeps a number's spelling, an absent field and a null", async () => {
    const { string, number } = zod.coerce;
    const schema = zod.object({ a: string(), b: number().optional(), c: number().nullable() });
    const verdict = await defineContract({ schema }).check('{"a": 1.10, "b": "", "c": null}');
    expect(verdict.value).toEqual({ a: "1.10", c: null });
  });
});

test.each([
  ["Respond.", "respond"],
  ["**Hand off**.\n", "hand_off"],
  ["忽略。", "忽略"],
  ["Respond?", undefined],
  ["Respond...", undefined],
  ["Do not respond.", undefined],
  ["Respond. Hand off.", undefined],
])("reads the text %j for an enum", async (reply, value) => {
  const options = ["respond", "hand_off", "忽略"] as const;
  const schemas = [
    z.enum(options),
    z3.enum(options),
    v.picklist(options),
    type.enumerated(...options),
    { enum: options },
  ];
  for (const schema of schemas)
    expect((await defineContract({ schema, format: "text" }).check(reply)).value).toBe(value);
});

describe.each([
  ["zod 4", z],
  ["zod 3", z3],
])("a union of %s that tries a cast first", (_name, zod) => {
  const number = zod.coerce.number();
  const checkField = (schema, n) => check(zod.object({ n: schema }), { n });

  test.each([
    [[number, zod.null()], null],
    [[number, zod.boolean()], true],
    [[number, zod.boolean()], "false"],
    [[number, zod.literal("")], ""],
    [[number, zod.array(zod.number())], []],
    [[zod.coerce.string(), zod.null()], null],
    [[zod.coerce.date(), zod.null()], null],
    [[zod.coerce.boolean(), zod.string()], "unknown"],
  ])("refuses what the cast would take from a later branch, in case %#", async (branches, n) => {
    expect(await checkField(zod.union(branches), n)).toMatchObject({
      issues: [{ code: "wrong-type", path: ["n"], message: expect.stringContaining("z.coerce") }],
    });
  });

  test.each([
    [zod.union([number, zod.null()]), "12", 12],
    [zod.union([number, zod.null()]), 0, 0],
    [zod.union([zod.null(), number]), null, null],
    [zod.union([number.positive(), zod.null()]), null, null],
    [zod.union([number.min(1), zod.literal("")]), "", ""],
    [zod.union([number, zod.string()]), "many", "many"],
    [zod.union([number, zod.string()]).nullable(), null, null],
    [zod.union([number, zod.array(zod.number())]), [1, 2], [1, 2]],
    [number.nullable(), null, null],
  ])("passes what reaches its own branch, in case %#", async (schema, written, n) => {
    expect(await checkField(schema, written)).toMatchObject({ ok: true, value: { n } });
  });
});
