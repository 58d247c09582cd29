import { type } from "arktype";
import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";
import { createTarget } from "./create-target.js";

const fit = (schema, value, options?) => createTarget(schema, options).fit({ value }, () => undefined);

const ORDERS = {
  zod: z.object({
    buyer: z.string(),
    note: z.string().min(5),
    email: z.email(),
    qty: z.int(),
    price: z.number().gt(0),
    size: z.enum(["large", "small"]),
    gift: z.string().nullable(),
    tags: z.array(z.string()).max(1),
    due: z.date(),
    ship: z.union([z.object({ locker: z.number() }), z.object({ floor: z.number(), street: z.string() })]),
  }),
  "zod/mini": mini.object({
    buyer: mini.string(),
    note: mini.string().check(mini.minLength(5)),
    email: mini.email(),
    qty: mini.int(),
    price: mini.number().check(mini.gt(0)),
    size: mini.enum(["large", "small"]),
    gift: mini.nullable(mini.string()),
    tags: mini.array(mini.string()).check(mini.maxLength(1)),
    due: mini.date(),
    ship: mini.union([
      mini.object({ locker: mini.number() }),
      mini.object({ floor: mini.number(), street: mini.string() }),
    ]),
  }),
  "zod 3": z3.object({
    buyer: z3.string(),
    note: z3.string().min(5),
    email: z3.string().email(),
    qty: z3.number().int(),
    price: z3.number().gt(0),
    size: z3.enum(["large", "small"]),
    gift: z3.string().nullable(),
    tags: z3.array(z3.string()).max(1),
    due: z3.date(),
    ship: z3.union([
      z3.object({ locker: z3.number() }),
      z3.object({ floor: z3.number(), street: z3.string() }),
    ]),
  }),
  valibot: v.object({
    buyer: v.string(),
    note: v.pipe(v.string(), v.minLength(5)),
    email: v.pipe(v.string(), v.email()),
    qty: v.pipe(v.number(), v.integer()),
    price: v.pipe(v.number(), v.gtValue(0)),
    size: v.picklist(["large", "small"]),
    gift: v.nullable(v.string()),
    tags: v.pipe(v.array(v.string()), v.maxLength(1)),
    due: v.date(),
    ship: v.union([v.object({ locker: v.number() }), v.object({ floor: v.number(), street: v.string() })]),
  }),
  arktype: type({
    "+": "delete",
    buyer: "string",
    note: "string >= 5",
    email: "string.email",
    qty: "number.integer",
    price: "number > 0",
    size: "'large' | 'small'",
    gift: "string | null",
    tags: "string[] <= 1",
    due: "Date",
    ship: type({ locker: "number" }).or({ floor: "number", street: "string" }),
  }),
};

const good = {
  buyer: "Ines",
  note: "Ring twice",
  email: "ines@example.com",
  qty: 2,
  price: 9.5,
  size: "small",
  gift: null,
  tags: ["tea"],
  due: new Date("2025-03-01"),
  ship: { floor: 3, street: "Quay Road" },
};
const bad = {
  buyr: "Ines",
  note: "Hi",
  email: "ines",
  qty: 2.5,
  price: 0,
  size: "smal",
  gift: true,
  tags: ["tea", "jam"],
  due: "soon",
  ship: { floor: "top", street: "Quay Road" },
};
const byPath = (issues) => issues.toSorted((a, b) => String(a.path).localeCompare(String(b.path)));

describe.each(Object.entries(ORDERS))("%s", (_, schema) => {
  test("aligns, at once", () => {
    const written = { ...good, qty: "2", size: "Small", tags: "tea", due: "2025-03-01" };
    expect(fit(schema, written)).toMatchObject({ ok: true, value: good, warnings: [] });
  });

  test("words each fault as the others do", () => {
    const { issues } = fit(schema, bad);
    expect(issues).toHaveLength(10);
    expect(byPath(issues)).toEqual(byPath(fit(ORDERS.zod, bad).issues));
  });

  test("warns of a dropped key, or rejects it", () => {
    const dropped = [{ code: "unknown-key", path: ["coupon"] }];
    expect(fit(schema, { ...good, coupon: 1 })).toMatchObject({ ok: true, warnings: dropped });
    expect(fit(schema, { ...good, coupon: 1 }, { unknownKeys: "reject" })).toMatchObject({ issues: dropped });
  });

  test("knows its keys, kinds and shape", () => {
    const target = createTarget(schema);
    expect(target.keys).toEqual(new Set(Object.keys(good)));
    expect(target.kinds).toEqual(new Set(["object"]));
    expect(target.describe()).toContain("note: string; // at least 5 characters");
  });
});

test.each([
  [z.string().min(3, "Name the street")],
  [mini.string().check(mini.refine(() => false, "Name the street"))],
  [z3.string().min(3, "Name the street")],
  [v.pipe(v.string(), v.minLength(3, "Name the street"))],
  [type("string >= 3").configure({ message: "Name the street" })],
])("keeps the user's message in case %#", (schema) => {
  expect(fit(schema, "a").issues).toMatchObject([{ message: "Name the street" }]);
});

test("aligns through the recursion of zod 3, valibot and arktype", () => {
  const Z3 = z3.lazy(() => z3.object({ n: z3.number(), next: Z3.optional() }));
  const V = v.object({ n: v.number(), next: v.optional(v.lazy(() => V)) });
  const A = type.module({ link: { n: "number", "next?": "link" } }).link;
  for (const schema of [Z3, V, A]) {
    expect(fit(schema, { n: 1, next: { n: "2", next: null } }).value).toEqual({ n: 1, next: { n: 2 } });
  }
});

test("says nothing of keys that the schema keeps", () => {
  for (const schema of [z.looseObject({ a: z.number() }), type({ a: "number" })]) {
    expect(fit(schema, { a: 1, b: 2 }, { unknownKeys: "reject" })).toMatchObject({ ok: true, warnings: [] });
  }
});

test("does not let a tuple drop an item", () => {
  expect(fit(v.tuple([v.number()]), [1, 2]).issues).toMatchObject([{ code: "too-big" }]);
});

test("does not let a list pass for an object", () => {
  const schemas = [
    v.object({ a: v.optional(v.number()) }),
    v.record(v.string(), v.number()),
    type({ "a?": "number" }),
    z.object({ a: z.number() }),
  ];
  for (const schema of schemas) {
    expect(fit(schema, [1, 2]).issues).toMatchObject([
      { message: "expected an object, received a list of 2 items" },
    ]);
  }
});

describe("the user's code", () => {
  const refined = {
    zod: (check) => z.object({ n: z.number(), id: z.lazy(() => z.string().refine(check)).optional() }),
    "zod/mini": (check) => mini.object({ n: mini.number(), id: mini.string().check(mini.refine(check)) }),
    "zod 3": (check) => z3.object({ n: z3.number(), id: z3.string().refine(check) }),
    valibot: (check) => v.objectAsync({ n: v.number(), id: v.pipeAsync(v.string(), v.checkAsync(check)) }),
  };

  test.each(Object.entries(refined))("runs once in %s, even beside a repair", async (_, build) => {
    const check = vi.fn<() => Promise<boolean>>(() => Promise.resolve(true));
    expect((await fit(build(check), { n: "1", id: "a" })).ok).toBe(true);
    expect(check).toHaveBeenCalledTimes(1);
  });

  test.each(Object.entries(refined))("rejects the promise in %s", async (_, build) => {
    const schema = build(() => Promise.reject(new Error("database is down")));
    await expect(fit(schema, { n: 1, id: "a" })).rejects.toThrow("database is down");
  });

  test("may be an async transform", async () => {
    const later = async (text) => text.length;
    for (const schema of [z.string().transform(later), mini.pipe(mini.string(), mini.transform(later))]) {
      expect((await fit(schema, "abc")).value).toBe(3);
    }
  });

  test("makes no promise if it is synchronous", () => {
    const schema = z.string().refine(Boolean).transform(Number);
    expect(fit(schema, "3").value).toBe(3);
  });
});

describe("a library that we do not know", () => {
  const schema = {
    "~standard": {
      version: 1,
      vendor: "home-made",
      validate: ({ n }) =>
        typeof n === "number"
          ? { value: { n } }
          : { issues: [{ message: "not a number", path: [{ key: "n" }] }] },
    },
  };

  test("validates, and tells of dropped keys", () => {
    expect(fit(schema, { n: "1" }).issues).toEqual([
      { code: "invalid", path: ["n"], message: "not a number", received: '"1"' },
    ]);
    expect(fit(schema, { n: 1, m: 2 }).warnings).toMatchObject([{ path: ["m"] }]);
    expect(createTarget(schema).keys).toBeUndefined();
    expect(() => createTarget(schema).describe()).toThrow(/`jsonSchema` option/);
  });

  test("aligns once it has a JSON Schema", () => {
    const jsonSchema = { type: "object", properties: { n: { type: "number" } } };
    expect(fit(schema, { n: "1" }, { jsonSchema }).value).toEqual({ n: 1 });
  });
});

test("validate neither aligns nor minds unknown keys", () => {
  const target = createTarget(z.object({ n: z.number() }), { unknownKeys: "reject" });
  expect(target.validate({ n: "1" }).ok).toBe(false);
  expect(target.validate({ n: 1, m: 2 })).toMatchObject({ ok: true, value: { n: 1 }, warnings: [] });
});

test("misuse is a TypeError", () => {
  for (const schema of [undefined, null, { name: "string" }]) {
    expect(() => createTarget(schema)).toThrow(/Standard Schema/);
  }
  expect(() => createTarget(z.string(), { unknownKeys: "strip" })).toThrow(TypeError);
});
