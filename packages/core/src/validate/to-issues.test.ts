import { expect, test } from "vitest";
import * as z from "zod";
import { createTarget } from "../target/create-target.js";
import { formatPath } from "../json/paths.js";

const issuesOf = (schema, value) => createTarget(schema).fit({ value }, () => undefined).issues;
const wording = (schema, value) =>
  issuesOf(schema, value)
    .map(
      ({ code, path, message, suggestion }) =>
        `${code} at ${formatPath(path) || "top"}: ${message} → ${suggestion}`,
    )
    .join("\n");

test("an issue has all its parts", () => {
  expect(issuesOf(z.object({ draft: z.string().min(100) }), { draft: "Too short" })).toStrictEqual([
    {
      code: "too-small",
      path: ["draft"],
      message: 'expected at least 100 characters, received "Too short" (9)',
      expected: "at least 100 characters",
      received: '"Too short" (9)',
      suggestion: 'make "draft" longer',
    },
  ]);
});

test("fields", () => {
  const schema = z.strictObject({
    title: z.string(),
    author: z.string(),
    year: z.int().max(2030),
    pages: z.int(),
    price: z.number().multipleOf(5),
    isbn: z.string().regex(/^\d{13}$/),
    shelf: z.enum(["poetry", "history", "travel"]),
    cover: z.enum(["hard", "soft"]),
    topics: z.array(z.string()).min(1),
    printed: z.date().min(new Date("1450-01-01")),
    blurb: z.string().refine(() => false),
    stock: z.record(z.string().length(2), z.number()),
  });
  const book = {
    titel: "Dunes",
    year: 3020,
    pages: "about 300",
    price: 7,
    isbn: "12-3",
    shelf: "histroy",
    cover: "leather",
    topics: [],
    printed: "1300-01-01",
    blurb: "Sand",
    stock: { Spain: 1 },
  };
  expect(wording(schema, book)).toMatchInlineSnapshot(`
    "missing at title: missing, expected a string → did you mean "title"? You wrote "titel"
    missing at author: missing, expected a string → add "author"
    too-big at year: expected at most 2030, received 3020 → make "year" smaller
    wrong-type at pages: expected an integer, received "about 300" → write "pages" as one plain number, without quotes, units or separators
    not-a-multiple at price: expected a multiple of 5, received 7 → make "price" a multiple of 5
    wrong-format at isbn: expected a string that matches /^\\d{13}$/, received "12-3" → write "isbn" as a string that matches /^\\d{13}$/
    not-an-option at shelf: expected one of "poetry", "history", "travel", received "histroy" → did you mean "history"?
    not-an-option at cover: expected "hard" or "soft", received "leather" → pick an allowed value for "cover"
    too-small at topics: expected at least 1 item, received an empty list → add items to "topics"
    too-small at printed: expected on or after 1450-01-01T00:00:00.000Z, received 1300-01-01T00:00:00.000Z → make "printed" later
    invalid at blurb: expected a value that passes the schema's own check, received "Sand" → undefined
    too-big at stock.Spain: expected exactly 2 characters, received the key "Spain" (5) → make this key shorter
    unknown-key at titel: unknown key "titel" → did you mean "title"?"
  `);
});

const branches = [
  z.object({ by: z.literal("post"), street: z.string().min(5), floor: z.number() }),
  z.object({ by: z.literal("hand"), desk: z.number() }),
];

test.each([[z.union(branches)], [z.discriminatedUnion("by", branches)]])(
  "a union names its nearest branch",
  (union) => {
    const written = [{ by: "post", street: "A", floor: {} }, { by: "psot", street: "A" }, {}, 4];
    expect(wording(z.array(union), written).split("\n")).toEqual([
      'too-small at [0].street: expected at least 5 characters, received "A" (1) → make "street" longer',
      'wrong-type at [0].floor: expected a number, received an empty object → make "floor" a number',
      'not-an-option at [1].by: expected "post" or "hand", received "psot" → did you mean "post"?',
      'missing at [2].by: missing, expected "post" or "hand" → add "by"',
      "wrong-type at [3]: expected an object, received 4 → make this item an object",
    ]);
  },
);

test("a recursive union names the one field that is wrong", () => {
  const link = (key) => z.object({ [key]: z.number(), next: z.lazy(() => Chain).optional() });
  const Chain = z.union([link("left"), link("right")]);
  let chain = { right: "far" };
  for (let level = 0; level < 8; level++) chain = { right: 1, next: chain };
  expect(issuesOf(Chain, chain)).toMatchObject([{ path: [...Array(8).fill("next"), "right"] }]);
});

test("a refinement that points at a field shows that field", () => {
  const stay = z.object({ from: z.number(), to: z.number() });
  const schema = stay.refine(({ from, to }) => from < to, { path: ["to"], message: "must be after from" });
  expect(issuesOf(schema, { from: 5, to: 2 })).toStrictEqual([
    { code: "invalid", path: ["to"], message: "must be after from", received: "2" },
  ]);
});

test("losses that the schema would let through", () => {
  const schema = z.object({ city: z.string().optional() });
  const echo = { type: "object", properties: { city: { type: "string" } } };
  const replies = [{ town: "Ayr" }, { city: "Ayr", City: "Oban" }, echo];
  expect(replies.map((reply) => wording(schema, reply)).join("\n")).toMatchInlineSnapshot(`
    "no-known-key at top: expected an object with any of "city", received an object with "town" → use the schema's keys
    conflicting-keys at city: expected one value, received different values under "city" and "City" → write "city" once
    schema-echo at top: expected a value that fits the schema, received the schema itself → write the data that the schema describes, not the schema"
  `);
});

test("an issue is small and plain, whatever the value", () => {
  const long = "\u001b[2J".repeat(10_000);
  const issues = issuesOf(z.strictObject({ n: z.bigint().max(1n), s: z.number() }), {
    n: 5n,
    s: long,
    [long]: 1,
  });
  expect(issues).toHaveLength(3);
  expect(JSON.stringify(issues).length).toBeLessThan(4000);
  expect(issues.map((issue) => issue.message).join()).not.toContain("\u001b");
});

test("like issues can be folded", () => {
  const rows = Array.from({ length: 1000 }, (_, index) => ({ qty: `${index} boxes` }));
  const issues = issuesOf(z.array(z.object({ qty: z.number() })), rows);
  expect(issues).toHaveLength(rows.length);
  expect(new Set(issues.map(({ code, expected }) => `${code} ${expected}`))).toEqual(
    new Set(["wrong-type a number"]),
  );
});

test("a doubled letter does not hide a near miss", () => {
  expect(issuesOf(z.enum(["too", "never"]), "zoo")[0].suggestion).toBe('did you mean "too"?');
});
