import { type } from "arktype";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";
import { defineContract } from "../index.js";

/** What the issues offer, by their place. */
async function offers(schema, reply) {
  const { issues } = await defineContract({ schema }).check(reply);
  return Object.fromEntries(
    issues.map(({ path, suggestion = "" }) => [
      path.join("."),
      /gives none, (.*) is the right answer$/.exec(suggestion)?.[1] ??
        (/null/.test(suggestion) ? suggestion : "-"),
    ]),
  );
}

const text = { type: "string", minLength: 2 };
const inZod = (lib) => {
  const word = lib.string().min(2);
  return lib.array(lib.object({ must: word, nil: word.nullable(), may: word.optional() }));
};
const inMini = mini.string().check(mini.minLength(2));
const inValibot = v.pipe(v.string(), v.minLength(2));

describe.each([
  ["zod", inZod(z)],
  ["zod 3", inZod(z3)],
  [
    "zod/mini",
    mini.array(mini.object({ must: inMini, nil: mini.nullable(inMini), may: mini.optional(inMini) })),
  ],
  ["valibot", v.array(v.object({ must: inValibot, nil: v.nullable(inValibot), may: v.optional(inValibot) }))],
  ["arktype", type({ must: "string >= 2", nil: "string >= 2 | null", "may?": "string >= 2" }).array()],
  [
    "JSON Schema",
    {
      type: "array",
      items: {
        type: "object",
        properties: { must: text, nil: { ...text, type: ["string", "null"] }, may: text },
        required: ["must", "nil"],
      },
    },
  ],
])("%s", (_, schema) => {
  test("a missing field", async () => {
    expect(await offers(schema, "[{}]")).toEqual({ "0.must": "-", "0.nil": "null" });
  });

  test.each([{ a: 1 }, "x", "<your answer>"])("the value %j", async (value) => {
    expect(await offers(schema, JSON.stringify([{ must: value, nil: value, may: value }]))).toEqual({
      "0.must": "-",
      "0.nil": "null",
      "0.may": "leaving it out",
    });
  });

  test.each(["", "<name>"])("the unreadable value %j", async (value) => {
    const offered = (key) => offers(schema, `[{"${key}": ${value}, "other": 1}]`);
    expect({ ...(await offered("must")), ...(await offered("nil")), ...(await offered("may")) }).toEqual({
      "0.must": "-",
      "0.nil": "null",
      "0.may": "leaving it out",
    });
  });
});

test("the offer follows the suggestion, or stands alone", async () => {
  const schema = z.object({
    due: z.iso.date().nullable(),
    size: z.enum(["large", "small"]).optional(),
    code: z
      .string()
      .refine(() => false)
      .nullish(),
  });
  const { issues } = await defineContract({ schema }).check({ size: "smal", code: "x" });
  expect(issues.map(({ suggestion }) => suggestion)).toEqual([
    'add "due"; if the source gives none, null is the right answer',
    'did you mean "small"? If the source gives none, leaving it out is the right answer',
    "if the source gives none, null is the right answer",
  ]);
});

test("a union is judged by the branch that was meant", async () => {
  const schema = z.discriminatedUnion("by", [
    z.object({ by: z.literal("post"), to: z.string() }),
    z.object({ by: z.literal("hand"), to: z.string().nullable() }),
  ]);
  expect(await offers(schema, { by: "post" })).toEqual({ to: "-" });
  expect(await offers(schema, { by: "hand" })).toEqual({ to: "null" });
});

test.each([
  ["a refinement has refused null", z.object({ a: z.string().nullish().refine(Boolean) }), { a: null }],
  ["a key is wrong", z.record(z.string().min(2), z.string().nullable()), { a: "b" }],
  ["dots stand for items", z.array(z.string().nullable()), '["Ada", "Bea", "..."]'],
  [
    "an enum lacks null",
    { type: "object", properties: { a: { type: ["string", "null"], enum: ["b"] } }, required: ["a"] },
    {},
  ],
])("nothing is offered where %s", async (_, schema, reply) => {
  expect(Object.values(await offers(schema, reply))).toEqual(["-"]);
});
