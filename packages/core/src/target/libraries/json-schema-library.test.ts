import { expect, test } from "vitest";
import * as z from "zod";
import { Gate } from "../../tooling/gate.js";
import { defineContract, guard } from "../../index.js";

const check = (schema, value) => defineContract({ schema }).check(JSON.stringify(value));
const holding = (x) => ({ type: "object", properties: { x }, required: ["x"] });
const byPath = (issues) => issues.toSorted((a, b) => String(a.path).localeCompare(String(b.path)));

const Order = z.strictObject({
  buyer: z.string(),
  note: z.string().min(5),
  email: z.email(),
  qty: z.int(),
  price: z.number().gt(0),
  size: z.enum(["large", "small"]),
  gift: z.string().nullable(),
  "a/b é": z.array(z.string().regex(/^t/)),
  tags: z.array(z.string()).max(1),
  ship: z.union([z.strictObject({ locker: z.number() }), z.strictObject({ floor: z.number().max(9) })]),
});
const plainOrder = JSON.parse(JSON.stringify(z.toJSONSchema(Order)));

test("words each fault, and describes the shape, as zod's twin does", async () => {
  const bad = {
    buyr: "I",
    note: "Hi",
    email: "i",
    qty: 2.5,
    price: 0,
    size: "smal",
    gift: true,
    "a/b é": ["tea", "jam"],
    tags: ["a", "b"],
    ship: { floor: 12 },
  };
  const { issues } = await check(plainOrder, bad);
  expect(issues).toHaveLength(11);
  expect(byPath(issues)).toEqual(byPath((await check(Order, bad)).issues));
  expect(defineContract({ schema: plainOrder }).instructions()).toBe(
    defineContract({ schema: Order }).instructions(),
  );
});

test("aligns, keeps unnamed keys, fills no default and leaves the schema alone", async () => {
  const schema = Object.freeze({ properties: { n: { type: "integer" }, unit: { default: "kg" } } });
  const verdict = await check(schema, { N: "2", more: 1 });
  expect([verdict.value, verdict.warnings]).toEqual([{ n: 2, more: 1 }, []]);
});

test.each([
  [{ not: { const: "all" } }, "one", "all", "invalid"],
  [{ enum: [{ a: 1 }, [2]] }, [2], [3], "invalid"],
  [{ maximum: 3 }, 3, 4, "too-big"],
  [{ type: "number", minimum: 0, exclusiveMinimum: true }, 1, 0, "too-small"],
  [{ dependentRequired: { from: ["to"] } }, { from: 1, to: 2 }, { from: 1 }, "missing"],
  [JSON.parse('{"if": {"minimum": 10}, "then": {"multipleOf": 5}}'), 7, 12, "not-a-multiple"],
  [{ oneOf: [{ minimum: 1 }, { maximum: 5 }] }, 9, 3, "invalid"],
  [{ type: "array", contains: { const: 1 } }, [2, 1], [2], "invalid"],
  [{ type: "array", uniqueItems: true }, [1, 2], [1, 1], "invalid"],
  [{ propertyNames: { maxLength: 2 } }, { ab: 1 }, { abc: 1 }, "too-big"],
  [
    { allOf: [{ properties: { a: {} } }], unevaluatedProperties: false },
    { a: 1 },
    { a: 1, b: 1 },
    "unknown-key",
  ],
  [{ type: "string", pattern: "^[\\w-.]+\\_\\d{2}$" }, "a-b_12", "a b_12", "wrong-format"],
  [{ type: "string", enum: ["a"], nullable: true }, null, "b", "not-an-option"],
  [{ allOf: [{ type: "number" }], nullable: true }, null, "b", "wrong-type"],
])("%j takes %j and refuses %j", async (x, good, bad, code) => {
  expect((await check(holding(x), { x: good })).value).toEqual({ x: good });
  expect((await check(holding(x), { x: bad })).issues).toMatchObject([{ code }]);
});

test.each([
  [{ type: "text" }, "#/type must be one of"],
  [holding("string"), "#/properties must be an object of schemas"],
  [holding({ maximum: "5" }), "#/properties/x/maximum must be a number"],
  [holding(z.string()), "another library's schema"],
  [holding({ pattern: "(" }), "not a regular expression"],
  [holding({ $ref: "#/$defs/gone" }), "leads to nothing"],
  [{ anyOf: [{ $ref: "#" }] }, "leads back to itself"],
  [{ $dynamicRef: "#node" }, "$dynamicRef"],
  [{ title: z.string() }, "Expected a JSON Schema"],
  [{ name: "order", schema: { type: "object" } }, "Expected a JSON Schema"],
])("case %# is a TypeError at once", (schema, words) => {
  expect(() => defineContract({ schema })).toThrow(TypeError);
  expect(() => defineContract({ schema })).toThrow(words);
});

test("a value that the validator cannot get through is refused, not thrown", async () => {
  const schema = { type: "object", additionalProperties: { type: "number" } };
  expect((await defineContract({ schema }).check('{"\\ud800": 1}')).ok).toBe(false);
  expect((await check({ items: { type: "boolean" }, type: "array" }, Array(100_000).fill(7))).ok).toBe(false);
});

test("serves as an input, where an undefined key is absent", async () => {
  const input = { ...holding({ type: "number" }), additionalProperties: false };
  const run = guard(() => "3", { input, output: { type: "integer" } });
  expect(await run({ x: 1, y: undefined })).toBe(3);
  await expect(run({ x: "1" })).rejects.toMatchObject({ status: "invalid-input" });
});

test("a fixture's schema fills defaults and knows zod's formats", async () => {
  const gate = new Gate({});
  const schema = {
    type: "array",
    items: holding({ type: "string", format: "e164", default: "+4712345678" }),
  };
  expect((await gate.check({ raw: "[{}]", schema })).value).toEqual([{ x: "+4712345678" }]);
  expect((await gate.check({ raw: '[{"x": "call me"}]', schema })).failure).toBe("schema");
});
