import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineContract, guard, noCycles, parseJson, reply } from "../index.js";

const Line = z.object({ id: z.string(), n: z.number().min(1) });
const Note = z.object({ lines: z.array(Line) });
/** A capital letter is a line with an issue. */
const lines = (ids) => Array.from(ids, (id) => ({ id: id.toLowerCase(), n: /[A-Z]/.test(id) ? 0 : 1 }));
const note = (ids) => JSON.stringify({ lines: lines(ids) });
const cut = (text, by = 4) => reply(text.slice(0, -by), { finish: "length" });

async function run(output, replies, options = {}) {
  const told = [];
  const ask = (_, { attempt }) => replies[told.push(attempt.feedback) - 1];
  return { ...(await guard(ask, { output, maxAttempts: replies.length, ...options }).safe()), told };
}

/** How each of two retries ends, after the same earlier replies. */
function outcomes(output, earlier, short, whole, options?) {
  const outcome = async (retry) =>
    (await run(output, [...earlier, retry], options)).attempts.at(-1).issues[0]?.code ?? "ok";
  return Promise.all([outcome(short), outcome(whole)]);
}

const HELD = ["fewer-items", "ok"];

describe("a retry must not lose rows", () => {
  test.each([
    ["a cut", [cut(note("abcd"))], "abc", "abcd"],
    ["a bad row", [note("aBcd")], "ac", "acd"],
    ["repeats that make up the number", [note("aBcd")], "aaaa", "acd"],
    ["a loop that was cut", [cut(note("ababab"), 8)], "a", "ab"],
    ["a syntax fault in the first row", [note("abcd").replace('"n":1', '"n":')], "bc", "bcd"],
    [
      "two syntax faults and a cut",
      [cut(note("abcde").replace('"a"', "2 * 3").replace('"c"', ""))],
      "bd",
      "bde",
    ],
    ["a key in another case, and a cut", [cut(note("abc").replace("lines", "Lines"))], "ab", "abc"],
    ["a list under the wrong key", [note("abc").replace("lines", "rows")], "a", "abc"],
    ["a reply with no list between", [note("aBcd"), "Sorry."], "ac", "acd"],
    ["a short retry", [note("aBcd"), note("aB")], "ab", "acd"],
    ["an issue that shows only later", [cut(note("abcd")), note("abCd")], "ab", "abd"],
  ])("after %s", async (_, earlier, short, whole) => {
    expect(await outcomes(Note, earlier, note(short), note(whole))).toEqual(HELD);
  });

  test("each list is held to its own count", async () => {
    const both = (a, b) => JSON.stringify({ sold: lines(a), returned: lines(b) });
    const output = z.object({ sold: z.array(Line), returned: z.array(Line).default([]) });
    expect(await outcomes(output, [both("abcD", "xy")], both("abcde", "x"), both("abc", "xy"))).toEqual(HELD);
    expect(
      await outcomes(output, [both("abcD", "xy")], JSON.stringify({ sold: lines("abc") }), both("abc", "yx")),
    ).toEqual(HELD);
  });

  test("nested lists may change places, and go only with an item that had an issue of its own", async () => {
    const output = z.array(Note.extend({ to: z.string().min(1) }));
    const notes = (...all) =>
      JSON.stringify(all.map((ids) => ({ to: ids[0] === "!" ? "" : ids[0], lines: lines(ids) })));
    expect(await outcomes(output, [notes("abcd", "eF")], notes("abc", "efg"), notes("e", "abcd"))).toEqual(
      HELD,
    );
    expect(await outcomes(output, [notes("abCd", "ef")], notes("ef"), notes("abd", "ef"))).toEqual(HELD);
    expect(await outcomes(output, [notes("!bcd", "ef")], notes("a", "ef"), notes("ef"))).toEqual(HELD);
  });

  test("a list that is too long may shrink, also after a cut, and one that is too short may not", async () => {
    const two = z.object({ lines: z.array(Line).max(2) });
    expect((await run(two, [cut(note("abcde")), note("a")])).status).toBe("ok");
    const rules = [(value) => (value.lines.length > 2 ? { path: ["lines"], message: "two" } : undefined)];
    const ruled = defineContract({ schema: Note, rules });
    expect((await run(ruled, [cut(note("abcde")), note("abcde"), note("a")])).status).toBe("ok");
    const few = z.object({ lines: z.array(Line).min(1) });
    expect(await outcomes(few, [note("aBcd"), note("")], note("a"), note("acd"))).toEqual(HELD);
  });

  test("items are counted before a transform, and lists that the schema drops are not", async () => {
    const first = z.object({ lines: z.array(Line).transform((all) => all.slice(0, 1)) });
    const chatty = JSON.stringify({ steps: [1, 2, 3, 4], lines: lines("aBc") });
    expect(await outcomes(first, [chatty], note("a"), note("ac"))).toEqual(HELD);
  });

  test("faults past those that are listed may go too", async () => {
    const numbers = (length) => Array.from({ length }, (_, index) => index + 1);
    const first = JSON.stringify([...numbers(5), ...numbers(1500).map((n) => -n)]);
    expect(await outcomes(z.array(z.number().min(1)), [first], "[1, 2]", JSON.stringify(numbers(5)))).toEqual(
      HELD,
    );
  });

  test("a cycle may be mended at any link, but not by dropping steps", async () => {
    const schema = z.object({ steps: z.array(z.object({ id: z.string(), needs: z.array(z.string()) })) });
    const output = defineContract({ schema, rules: [noCycles("steps[].needs", "steps[].id")] });
    const plan = (...steps) => JSON.stringify({ steps: steps.map(([id, ...needs]) => ({ id, needs })) });
    expect(
      await outcomes(output, [plan("abc", "bac", "cab", "d")], plan("a"), plan("a", "ba", "cb", "d")),
    ).toEqual(HELD);
  });

  test("history holds no key that the model chose", async () => {
    const output = z.record(z.string(), z.array(Line));
    const { attempts } = await run(output, [JSON.stringify({ "ann@example.com": lines("abC") })]);
    expect(attempts[0].lists).toEqual([{ field: "*", sizes: [[2, 1]] }]);
  });

  test("allow makes it a warning", async () => {
    const { status, attempts } = await run(defineContract({ schema: Note, allow: ["fewer-items"] }), [
      note("aBcd"),
      note("a"),
    ]);
    expect([status, attempts[1].warnings]).toMatchObject(["ok", [{ code: "fewer-items", path: ["lines"] }]]);
    expect(() => defineContract({ schema: Note, allow: ["fewer"] })).toThrow("allow");
  });
});

describe("a patch", () => {
  const options = { correction: "patch" };
  const removing = (...indexes) =>
    JSON.stringify(indexes.map((index) => ({ op: "remove", path: `/lines/${index}` })));

  test("removes only items that had an issue, however it counts", async () => {
    const rules = [
      (value) =>
        value.lines.flatMap(({ id }, index) =>
          value.lines[index + 1]?.id === id ? { path: ["lines", index], message: "old" } : [],
        ),
    ];
    const output = defineContract({ schema: Note, rules });
    const outcome = async (patch) =>
      (await run(output, [note("aabbc"), patch], options)).attempts[1].issues[0]?.message;
    expect(await outcome(removing(0, 2))).toContain("lines[3], which had no issue");
    expect([await outcome(removing(2, 0)), await outcome(removing(0, 1))]).toEqual([undefined, undefined]);
  });

  test("may remove any item of a list that is too long", async () => {
    const two = z.object({ lines: z.array(Line).max(2) });
    expect((await run(two, [note("abc"), removing(0)], options)).value).toEqual({ lines: lines("bc") });
  });

  test("cannot hide a shorter list behind a removal", async () => {
    const replacing = (ids) =>
      JSON.stringify([...JSON.parse(removing(1)), { op: "replace", path: "/lines", value: lines(ids) }]);
    expect(await outcomes(Note, [note("aBcd")], replacing("b"), replacing("acd"), options)).toEqual(HELD);
  });

  test.each(["<the right value>", "Mr <The Right Value>", "the right value"])(
    "never leaves %s in the value",
    async (id) => {
      const replies = [note("A"), JSON.stringify({ lines: [{ id, n: 1 }] })];
      expect((await run(Note, replies, options)).error.issues).toMatchObject([
        { code: "placeholder", path: ["lines", 0, "id"] },
      ]);
      expect(
        (await run(defineContract({ schema: Note, allow: ["placeholder"] }), replies, options)).status,
      ).toBe("ok");
    },
  );
});

test.each([
  ['{"a": 1, "b": 12', { a: 1 }],
  ['{"a": 1, "b": [3, -1.5', { a: 1, b: [3] }],
  ["{a: 1, b: null", { a: 1 }],
  ["{a: 1, b: New Yo", { a: 1 }],
  ['{"a": 1, "b": 12,', { a: 1, b: 12 }],
  ['{"a": 1, "b": "x"', { a: 1, b: "x" }],
  ["12", undefined],
])("partial holds nothing that may be unfinished: %s", (text, partial) => {
  expect(parseJson(text, { finish: "length" }).partial).toEqual(partial);
});

test("nor does it when a client has completed the cut reply", async () => {
  const verdict = await defineContract({ schema: Note }).check(
    { lines: [{ id: "a", n: 12 }] },
    { finish: "length" },
  );
  expect(verdict.partial).toEqual({ lines: [{ id: "a" }] });
});

test.each([
  ["a lone string", z.string(), "It is about tides."],
  ["an enum", z.enum(["yes", "no"]), "maybe"],
  ["a number", z.number(), "About twelve, I think."],
  ["a reply that was cut", Note, reply("The note [1] lists", { finish: "length" })],
])("feedback on prose does not ask for JSON: %s", async (_, output, first) => {
  const { told } = await run(output, [first, first]);
  expect([told[1].length > 0, /JSON/.test(told[1])]).toEqual([true, false]);
});
