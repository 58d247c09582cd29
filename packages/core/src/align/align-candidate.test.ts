import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { createTarget } from "../target/create-target.js";
import { SpelledNumber } from "../types/target.js";

function readNested(text: string) {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

function deepFreeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The input is frozen, so every case also shows that it is not changed in place. */
const fit = async (schema, value, options?) =>
  createTarget(schema, options).fit({ value: deepFreeze(value) }, readNested);

const Size = z.enum(["SMALL", "EXTRA_LARGE"]);
const Crate = z.object({ fruit: z.string(), kg: z.number() });
const Note = z.object({ memo: z.string().optional() });
const Pet = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("hen"), eggs: z.int() }),
  z.object({ kind: z.literal("goat"), milked: z.boolean() }),
]);
const Tree = z.object({
  height: z.number(),
  get shoots() {
    return z.array(Tree).optional();
  },
});
const crate = { fruit: "fig", kg: 2 };

test.each([
  [z.string().min(7).nullable(), "null", null, ["quoted-null"]],
  [z.object({ on: z.iso.date().nullable() }), { on: "NULL" }, { on: null }, ["quoted-null"]],
  [z.string().regex(/^\d+$/).nullable(), "null", null, ["quoted-null"]],
  [
    z
      .string()
      .regex(/^[A-Z]+$/i)
      .nullable(),
    "null",
    "null",
    [],
  ],
  [z.string().min(2).nullable(), "null", "null", []],
  [z.number(), " -4.5 ", -4.5, ["quoted-number"]],
  [z.number(), "1,284,500", 1284500, ["number-separators"]],
  [z.number(), "1.284,5", 1284.5, ["number-separators"]],
  [z.number(), "0,75", 0.75, ["number-separators"]],
  [z.number(), '"42"', 42, ["json-in-string", "quoted-number"]],
  [z.literal([1, 2]), "2", 2, ["quoted-number"]],
  [z.boolean(), "False", false, ["quoted-boolean"]],
  [z.boolean(), "ON", true, ["boolean-word"]],
  [Crate.nullable(), "null", null, ["quoted-null"]],
  [z.bigint(), "90071992547409931", 90071992547409931n, ["to-bigint"]],
  [z.date(), "2024-02-29T08:00:00+01:00", new Date("2024-02-29T07:00:00Z"), ["to-date"]],
  [Size, "  extra large ", "EXTRA_LARGE", ["enum-spelling"]],
  [Size, ["SMALL"], "SMALL", ["list-to-item"]],
  [z.array(z.string()), "ripe figs", ["ripe figs"], ["item-to-list"]],
  [z.array(Crate), crate, [crate], ["item-to-list"]],
  [z.array(Crate), { items: [crate] }, [crate], ["envelope"]],
  [Crate, { properties: crate }, crate, ["envelope"]],
  [Crate, { name: "crate", arguments: crate }, crate, ["envelope"]],
  [Crate, JSON.stringify({ Crate: crate }), crate, ["json-in-string", "envelope"]],
  [Note, { result: { memo: "hi" } }, { memo: "hi" }, ["envelope"]],
  [Note, { Memo: "hi" }, { memo: "hi" }, ["key-spelling"]],
  [Note, { memo: null }, {}, ["null-to-absent"]],
  [z.object({ n: z.number().default(3) }), { n: null }, { n: 3 }, ["null-to-absent"]],
  [z.number().transform((n) => n * 2), "4", 8, ["quoted-number"]],
  [z.record(Size, z.number()), { small: 1, EXTRA_LARGE: 2 }, { SMALL: 1, EXTRA_LARGE: 2 }, ["key-spelling"]],
  [z.record(z.string(), z.boolean()), { a: "no" }, { a: false }, ["boolean-word"]],
  [z.tuple([z.string()], z.number()), ["1", "2"], ["1", 2], ["quoted-number"]],
  [Pet.and(Note), { kind: "Hen", eggs: "3" }, { kind: "hen", eggs: 3 }, ["enum-spelling", "quoted-number"]],
  [z.union([z.array(z.number()), z.number()]), "5", 5, ["quoted-number"]],
  [z.union([z.array(z.string()), z.array(z.number())]), "[1]", [1], ["json-in-string"]],
])("aligns case %#", async (schema, written, value, codes) => {
  const result = await fit(schema, written, { name: "crate" });
  expect(result).toMatchObject({ ok: true, warnings: [] });
  expect(result.value).toStrictEqual(value);
  expect(result.repairs.map((repair) => repair.code)).toEqual(codes);
});

test.each([
  // Parsed, so the reply may have had 1.10 or 7.0.
  [z.string(), [1.1, 7]],
  [z.number(), ["1,250", "1,2,3", "12 kg", "3/4", "2-3", "", "0x10", "007", "NaN", "1e999", "1e-999", true]],
  [z.number(), ["9007199254740993", "50%", "$5", "1.234.5", [1, 2]]],
  [z.int(), ["12.7", 12.7, "2.000", "10,00"]],
  [z.union([z.number(), z.array(z.number())]), ["1,2"]],
  [z.boolean(), [1, "0", "not true"]],
  [z.string(), [true, null, {}, 2 ** 60]],
  [z.bigint(), [1.5, "1e3", 2 ** 60]],
  [z.date(), ["2023-02-29", "2024-05-01T10:00:00", "05/01/2024", "2024-05-01T10:00:00.1234Z", 0]],
  [Size, ["not small", "SMAL", ["SMALL", "EXTRA_LARGE"], []]],
  [z.enum(["A", "12", "on", "ON"]), ["A-", "-12", "1-2", "On"]],
  [z.array(z.string()), ['["a", "b', "a, b", "- a", "a]", "", "None", null, { a: "b" }]],
  [
    z.array(z.number()),
    [
      [1, null],
      [1, "two"],
    ],
  ],
  [z.array(Note), [{}, { notes: [{ memo: "hi" }] }, { memo: "all", notes: [{ memo: "hi" }] }]],
  [
    Crate,
    [{ error: crate }, { example: crate }, { result: crate, error: "stale" }, { data: { data: crate } }],
  ],
  [Note, [{ error: { memo: "hi" } }, { memo: "a", MEMO: "b" }, { Memo: "a", MEMO: "b" }]],
  [z.union([z.number(), z.array(z.string())]), ["42"]],
  [z.union([z.boolean(), z.literal("YES")]), ["yes"]],
  [z.union([Note, Crate]), [crate]],
])("refuses to guess in case %#", async (schema, values) => {
  const results = await Promise.all(values.map((value) => fit(schema, value)));
  expect(values.filter((_, index) => results[index].ok)).toEqual([]);
});

test.each([
  [z.union([z.number(), z.string()]), "42", "42"],
  [z.string().nullable(), "null", "null"],
  [z.object({ memo: z.string().nullish() }), { memo: null }, { memo: null }],
  [z.coerce.number(), "5", 5],
  [z.preprocess((text) => String(text).split("+"), z.array(z.string())), "a+b", ["a", "b"]],
  [z.object({ data: Note }), { data: { memo: "hi" } }, { data: { memo: "hi" } }],
  [z.object({ meta: Note.loose() }), { meta: { a: 1 } }, { meta: { a: 1 } }],
  [Note, {}, {}],
])("leaves alone what the schema takes, in case %#", async (schema, written, value) => {
  expect(await fit(schema, written)).toEqual({
    ok: true,
    value,
    aligned: written,
    repairs: [],
    warnings: [],
  });
});

test("gives each repair its path, through recursion", async () => {
  const { repairs } = await fit(Tree, { height: 1, shoots: [{ height: 2, shoots: { Height: "3" } }] });
  expect(repairs).toEqual([
    { code: "item-to-list", path: ["shoots", 0, "shoots"] },
    { code: "key-spelling", path: ["shoots", 0, "shoots", 0, "height"] },
    { code: "quoted-number", path: ["shoots", 0, "shoots", 0, "height"] },
  ]);
});

test("reports only what alignment could not mend", async () => {
  const { issues } = await fit(Pet, { result: { kind: "GOAT", milked: "twice" } });
  expect(issues.map((issue) => issue.path)).toEqual([["milked"]]);
});

test("meets each level of a recursive union once", async () => {
  const branch = (key) => ({
    properties: { next: { $ref: "#" }, [key]: { type: "number" } },
    required: [key],
  });
  const jsonSchema = { anyOf: [branch("left"), branch("right")] };
  let chain = { right: "0" };
  for (let level = 0; level < 200; level++) chain = { next: chain, right: "1" };
  expect((await fit(z.any(), chain, { jsonSchema })).repairs.at(-1)).toMatchObject({ count: 101 });
});

test("does not wrap a value for ever in a list of lists", async () => {
  const Nest = z.array(z.lazy(() => Nest));
  expect((await fit(Nest, "a")).ok).toBe(false);
});

test("leaves an instance of a class alone", async () => {
  class Box {
    kg = "2";
  }
  const box = new Box();
  const result = await fit(z.object({ box: z.instanceof(Box), n: z.number() }), { box, n: "1" });
  expect(result.value.box).toBe(box);
  expect((await fit(z.object({ kg: z.number() }), box)).ok).toBe(false);
});

test("treats __proto__ as a key", async () => {
  const result = await fit(Crate, JSON.parse('{"fruit":"fig","kg":"2","__proto__":{"admin":true}}'));
  expect(Object.keys(result.aligned)).toEqual(["fruit", "kg", "__proto__"]);
  expect(result.aligned.admin).toBeUndefined();
  expect(result.warnings).toMatchObject([{ code: "unknown-key", path: ["__proto__"] }]);
});

describe("a number's spelling", () => {
  const digits = "12345678901234567891";
  const lossy = {
    value: { id: Number(digits) },
    lossy: true,
    spelled: () => ({ id: new SpelledNumber(Number(digits), digits, true) }),
  };
  const fitId = (id) => createTarget(z.object({ id })).fit(lossy, readNested);

  test.each([
    [z.string(), digits],
    [z.coerce.string(), digits],
    [z.union([z.number(), z.string()]), digits],
    [z.bigint(), BigInt(digits)],
    [z.coerce.bigint(), BigInt(digits)],
  ])("keeps the digits of a lossy integer in case %#", (schema, id) => {
    expect(fitId(schema).value).toEqual({ id });
  });

  test.each([[z.number()], [z.int()], [z.unknown()], [z.coerce.number()]])(
    "refuses it in case %#",
    (schema) => {
      expect(fitId(schema).issues).toMatchObject([{ code: "lossy-number", path: ["id"], received: digits }]);
    },
  );

  test("is fetched only for a string field", () => {
    const spelled = vi.fn<() => unknown>(() => [
      new SpelledNumber(1.5, "1.50", false),
      new SpelledNumber(2, "2.0", false),
    ]);
    const candidate = { value: [1.5, 2], spelled };
    expect(createTarget(z.array(z.number())).fit(candidate, readNested).ok).toBe(true);
    expect(spelled).not.toHaveBeenCalled();
    expect(createTarget(z.tuple([z.string(), z.number()])).fit(candidate, readNested).value).toEqual([
      "1.50",
      2,
    ]);
  });
});
