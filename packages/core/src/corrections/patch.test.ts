import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineContract, guard, reply } from "../index.js";

const Order = z.object({
  rows: z.array(z.object({ sku: z.string(), qty: z.number() })),
  note: z.string().optional(),
});
const rowsOf = (...quantities) => quantities.map((qty, index) => ({ sku: `S-${index}`, qty }));
const order = (...quantities) => JSON.stringify({ rows: rowsOf(...quantities) });
const replace = (path, value) => ({ op: "replace", path, value });
const patch = (...operations) => JSON.stringify(operations);
const FIX = patch(replace("/rows/1/qty", 2));

async function run(replies, options = {}) {
  const seen = [];
  const ask = guard((_, { attempt }) => replies[seen.push(attempt) - 1], {
    output: Order,
    correction: "patch",
    maxAttempts: replies.length,
    ...options,
  });
  return { ...(await ask.safe()), seen, wanted: seen.map((attempt) => attempt.wantsPatch) };
}

test("the model gets its value and the issues by pointer", async () => {
  const { value, attempts, seen } = await run([`Sure! ${order(1, "two")}`, FIX]);
  expect(value).toEqual({ rows: rowsOf(1, 2) });
  expect(attempts).toMatchObject([{ patchable: true }, { form: "patch", reply: FIX }]);
  expect(seen[1].feedback).toMatchInlineSnapshot(`
    "Your last reply was:
    {"rows":[{"sku":"S-0","qty":1},{"sku":"S-1","qty":"two"}]}
    Your last reply does not have the required shape.
    - /rows/1/qty: expected a number, received "two"
      suggestion: make "qty" a number
    Do not write the JSON again. Fill in or change this JSON Patch, and reply with it alone:
    [{"op": "replace", "path": "/rows/1/qty", "value": <the right value>}]"
  `);
});

test("for one bad field in 200 items, the patch that is asked for is under a tenth of a rewrite", async () => {
  const quantities = Array.from({ length: 200 }, (_, index) => index);
  const whole = order(...quantities);
  const ask = guard(
    (_, { attempt }) =>
      attempt.isRetry
        ? /\[\{"op".*\}\]/.exec(attempt.feedback)[0].replace(/<.*>/, "137")
        : order(...quantities.with(137, "many")),
    { output: Order, correction: "patch" },
  );
  const { value, attempts } = await ask.safe();
  expect(value).toEqual(JSON.parse(whole));
  expect(attempts[1].reply.length).toBeLessThan(whole.length / 10);
});

test.each([
  ["chatter and broken syntax", "Here:\n```json\n[{op: 'replace', path: '/rows/1/qty', value: 2,}]\n```"],
  ["one bare operation", JSON.stringify(replace("/rows/1/qty", 2))],
  ["an envelope", `{"patch": ${FIX}}`],
  ["a value that needs aligning", patch(replace("/rows/1/qty", "2"))],
  ["a parsed value", JSON.parse(FIX)],
  ["the whole value in its place", order(1, 2)],
])("takes %s", async (_, second) => {
  expect((await run([order(1, "two"), second])).value).toEqual({ rows: rowsOf(1, 2) });
});

test("a number in a patch keeps its spelling", async () => {
  const second =
    '[{"op": "replace", "path": "/a", "value": 1.50}, {"op": "add", "path": "/b", "value": 12345678901234567891}]';
  const { value } = await run(['{"a": []}', second], { output: z.object({ a: z.string(), b: z.string() }) });
  expect(value).toEqual({ a: "1.50", b: "12345678901234567891" });
});

test("the result meets the whole contract, transforms once, and the next patch builds on it", async () => {
  const output = defineContract({
    schema: z.object({ a: z.number().transform((a) => a + 1), b: z.number() }),
    rules: [({ b }) => (b < 5 ? { path: ["b"], message: "at least 5" } : undefined)],
  });
  const { value, attempts } = await run(
    ['{"a": "x", "b": 1}', patch(replace("/a", 1)), patch(replace("/b", 5))],
    { output },
  );
  expect([value, attempts.map(({ failure }) => failure)]).toEqual([
    { a: 2, b: 5 },
    ["schema", "rule", undefined],
  ]);
});

test("like issues are each named, since each must be patched", async () => {
  const { seen } = await run([order(...Array(8).fill("x")), order(1)]);
  expect(seen[1].feedback).toContain("- /rows/7/qty: expected a number");
});

describe("a correction that cannot be used changes nothing, and the retry is a rewrite", () => {
  test.each([
    [
      "one operation fails",
      patch(replace("/rows/1/qty", 2), replace("/rows/9/qty", 2)),
      'there is no "/rows/9"',
    ],
    ["it is the same value again", order(1, "two", 3), "nothing has changed"],
    ["it has two patches", `${patch(replace("/rows/0/qty", 5))}\n${FIX}`, "more than one"],
    ["it copies the placeholder", patch(replace("/rows/1/sku", "<the right value>")), 'no "value"'],
    [
      "it nests without end",
      patch(
        { op: "add", path: "/z", value: {} },
        ...Array.from({ length: 14 }, (_, n) => ({ op: "copy", from: "/z", path: "/z".repeat(2 ** n + 1) })),
      ),
      "depth limit",
    ],
    ["it is empty", "[]", "empty"],
    ["it is cut off", FIX.slice(0, -2), "the end of the reply"],
    ["the provider cut it", reply(FIX, { finish: "length" }), "cut off"],
    ["it is prose", "I have fixed it.", "expected a JSON value"],
    [
      "it replaces the list with the changed item",
      patch(replace("/rows", [{ sku: "S-1", qty: 2 }])),
      "drops rows[0]",
    ],
    [
      "it miscounts after an addition",
      patch({ op: "add", path: "/rows/0", value: { sku: "N", qty: 1 } }, replace("/rows/1/qty", 2)),
      "counts items",
    ],
    [
      "a number would lose digits",
      '[{"op": "replace", "path": "/rows/1/qty", "value": 12345678901234567891}]',
      "12345",
    ],
  ])("%s", async (_, second, cause) => {
    const first = order(1, "two", 3);
    const { status, error, seen, wanted } = await run([first, second, second]);
    expect([status, wanted]).toEqual(["exhausted", [false, true, false]]);
    expect(seen[2].issues).toMatchObject([
      { code: "unused-correction", message: expect.stringContaining(cause) },
      { path: ["rows", 1, "qty"] },
    ]);
    expect(seen[2].feedback).toMatch(/whole corrected JSON alone, not a patch\.$/);
    expect(error.attempts[1].form).toBe("patch");
    expect((await run([first, second])).error.partial).toEqual(JSON.parse(first));
  });

  test("a lenient schema takes neither a faulty patch nor a fragment for the value", async () => {
    const output = z.looseObject({ a: z.number().optional(), b: z.number().optional() });
    const [first, faulty] = ['{"a": "x", "b": 2}', '{"op": "replace", "path": "/c", "value": 1}'];
    expect((await run([first, faulty, faulty], { output })).status).toBe("exhausted");
    expect((await run([first, '{"a": 1}'], { output })).error.issues[0].message).toContain("lacks b");
  });

  test("the rewrite may leave out the item that had an issue", async () => {
    const { value } = await run([order(1, 2, "three"), "Done.", order(1, 2)]);
    expect(value).toEqual({ rows: rowsOf(1, 2) });
  });

  test("after a broken rule too, nothing that was sound is lost", async () => {
    const Row = z.object({ id: z.string(), note: z.string().optional() });
    const rows = (ids) => Array.from(ids, (id) => ({ id, note: "fragile" }));
    const output = defineContract({
      schema: z.array(Row),
      rules: [
        (all) => (new Set(all.map(({ id }) => id)).size < all.length ? "an id comes twice" : undefined),
      ],
    });
    const remove = (path) => ({ op: "remove", path });
    for (const [second, cause] of [
      [rows("b"), "lacks [0]"],
      [Array.from("azbycd", (id) => ({ id })), "lacks [0].note"],
      [[remove("/1"), remove("/3")], "counts items"],
    ]) {
      const { error } = await run([rows("aabbcd"), second], { output });
      expect([error.issues[0].message, error.partial]).toEqual([
        expect.stringContaining(cause),
        rows("aabbcd"),
      ]);
    }
  });

  test("the limits hold for the value that a patch gives", async () => {
    const output = defineContract({ schema: Order, limits: { maxLength: 150 } });
    const second = patch(replace("/rows/1/qty", 2), { op: "add", path: "/note", value: "x".repeat(50) });
    expect((await run([order(1, "two", 3, 4, 5), second], { output })).error.issues[0].message).toContain(
      "limits",
    );
  });
});

test("the old value, quoted before the patch, is no second answer", async () => {
  const output = defineContract({
    schema: Order,
    rules: [({ rows }) => (rows[1].qty === 2 ? undefined : "wrong")],
  });
  const { value } = await run([order(1, 9), `${order(1, 9)}\n\nPatch:\n${FIX}`], { output });
  expect(value).toEqual({ rows: rowsOf(1, 2) });
});

test("a whole value may leave out what was at fault", async () => {
  expect((await run([order(1, "two"), order(1)])).value).toEqual({ rows: rowsOf(1) });
});

test("a refusal is still a refusal", async () => {
  expect((await run([order("x"), reply("No.", { finish: "refusal" }), FIX])).status).toBe("refused");
});

test.each([
  ["could not be read", '{"rows": [{"sku": ,}]}', Order],
  ["was cut off", order(1, 2).slice(0, -5), Order],
  ["is the wrong thing altogether", "[1, 2]", Order],
  ["has a second value", `${order("x")}\n${order("y", "z")}`, Order],
  ["takes its value back", `${order("x")}\nWait, that is wrong.`, Order],
  ["has too many issues to list", order(...Array(30).fill("x")), Order],
  [
    "looks like a patch itself",
    patch(replace("/a", 1)),
    z.array(z.object({ op: z.literal("add"), path: z.string() })),
  ],
])("after a reply that %s, the retry is a rewrite", async (_, first, output) => {
  const { wanted, seen } = await run([first, first], { output });
  expect(wanted).toEqual([false, false]);
  expect(seen[1].feedback).toMatch(/corrected JSON alone\.$/);
});

test.each([
  [{ correction: "diff" }, "correction"],
  [{ output: defineContract({ schema: z.string(), format: "text" }) }, "needs JSON to patch"],
])("misuse throws: %#", async (options, message) => {
  await expect(run(["{}"], options)).rejects.toThrow(message);
});

test.each([
  ["cannot drop a field in another", replace("/to", { zip: 1 }), undefined],
  ["may mend another", replace("/to/zip", 1), { to: { zip: 1, flat: 2 }, tags: [] }],
])("a patch that removes in one place %s", async (_, operation, expected) => {
  const output = z.object({
    to: z.object({ zip: z.number(), flat: z.number().optional() }),
    tags: z.array(z.number()),
  });
  const first = '{"to": {"zip": "x", "flat": 2}, "tags": ["x"]}';
  const { value } = await run([first, patch({ op: "remove", path: "/tags/0" }, operation)], { output });
  expect(value).toEqual(expected);
});
