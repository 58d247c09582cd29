import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { extractValues } from "../extract/extract-values.js";
import { readSettings } from "../read-settings.js";
import { PreviewReader } from "./preview-reader.js";

const RUNS = { seed: 7, numRuns: 300 };

function stream(text: string, sizes = [1], maxDepth = 256) {
  const reader = new PreviewReader(maxDepth);
  const values: unknown[] = [];
  const printed: string[] = [];
  for (let at = 0, turn = 0; at < text.length; turn++) {
    reader.push(text.slice(at, (at += sizes[turn % sizes.length]!)));
    const snapshot = reader.snapshot(at >= text.length);
    if (!snapshot) continue;
    values.push(snapshot.value);
    if (text.length < 5000) printed.push(JSON.stringify(snapshot.value));
  }
  return { values, printed, tooDeep: reader.tooDeep };
}

function isPrefix(part: unknown, whole: unknown): boolean {
  if (typeof part === "string") return typeof whole === "string" && whole.startsWith(part);
  if (typeof part !== "object" || part === null) return Object.is(part, whole);
  return Object.entries(part).every(
    ([key, member]) => Object.hasOwn(whole as object, key) && isPrefix(member, (whole as never)[key]),
  );
}

/** Counts the members of every distinct container, so that shared ones count once. */
function countSlots(values: unknown[]) {
  const containers = new Set(values);
  let slots = 0;
  for (const container of containers) {
    for (const member of Object.values(container as object)) {
      slots++;
      if (typeof member === "object" && member !== null) containers.add(member);
    }
  }
  return slots;
}

const chunkSizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
const member = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }));
const container = fc.oneof(fc.array(member), fc.dictionary(fc.string(), member));
const PIECES = [
  "[[[{}]],:\"'“ \u00a0\n\\/#1a()".split(""),
  ["[[[[", "]]]]", '{"a":', '"b"', '"c ",', "//", "/*", "*/", "...", "true", "\\u00", "\ud83d"],
  ["<think>", "</think>", "\n</think>", "[THINK]", "[/THINK]", "```json\n", "\n```", "```py\n", '{"z":1}'],
].flat();
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" }).map((all) => all.join(""));

describe("PreviewReader", () => {
  it("grows any JSON value through prefixes that never change", () => {
    const property = fc.property(container, chunkSizes, fc.nat(2), (value, sizes, indent) => {
      const text = JSON.stringify(value, null, indent);
      const { values, printed } = stream(text, sizes);
      expect(JSON.stringify(values.at(-1))).toBe(JSON.stringify(value));
      expect(values.slice(0, printed.length).map((each) => JSON.stringify(each))).toEqual(printed);
      expect(values.every((each) => isPrefix(each, JSON.parse(text)))).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  it("shows open strings, but no part of a key, number, escape or surrogate pair", () => {
    expect(stream('{"ab":12,"c":"x\\n\\ud83d\\ude00😀"}').printed).toEqual([
      "{}",
      '{"ab":12}',
      ...["", "x", "x\n", "x\n😀", "x\n😀😀"].map((c) => JSON.stringify({ ab: 12, c })),
    ]);
  });

  it.each([
    ['Sure:\n```json\n{"a": 1}\n```\nSee [2] or {"b": 2}.', { a: 1 }],
    ['As [1] and {{name}} say of [0, 1) and [the docs](x): {"a": 1}', { a: 1 }],
    ["[1] gives [4, 5], as does [2].", [4, 5]],
    ['Maybe {"a": 0} or [\n</think>{"a": 1}', { a: 1 }],
    ["[4, 5]\n[Note] From:\n[1] a book", [4, 5]],
    ["See [1]. Answer: [5]", [5]],
    ['No `<think>` here: {"a": 1}', { a: 1 }],
    ['{{"a": 1}}', { a: 1 }],
    [
      "{a: 'it's', “b”: True, c: None, d: (1, 2,), e: New York}",
      { a: "it's", b: true, c: null, d: [1, 2], e: "New York" },
    ],
    ['{"a": 1 // ]\n "b": [1 2 /* } */ "x" "y\nz"] # }\n}', { a: 1, b: [1, 2, "x", "y\nz"] }],
    ['["the "quiet" coach", "C:\\users"]', ['the "quiet" coach', "C:\\users"]],
  ])("reads %j", (text, value) => {
    expect(stream(text).values.at(-1)).toEqual(value);
    expect(stream(text, [999]).values).toEqual([value]);
  });

  it.each([
    ["<thinking>", "</reflection>[[[[</thinking>"],
    ["[THINK]", "[/THINK]"],
    ["<|channel|>analysis<|message|>", "<|channel|>final<|message|>"],
    ["analysisWe", "assistantfinal"],
    ["```thinking\n", "\n```\n"],
  ])("never shows a draft after %s", (start, end) => {
    const { printed, tooDeep } = stream(`${start}{"draft": [[[[1]]]]}${end}{"a": 1}`, [1], 3);
    expect(printed.join()).not.toContain("draft");
    expect([printed.at(-1), tooDeep]).toEqual(['{"a":1}', false]);
  });

  it("keeps __proto__ as an ordinary key", () => {
    const { values, printed } = stream('{"__proto__": {"a": "b"}}');
    expect(printed.at(-1)).toBe('{"__proto__":{"a":"b"}}');
    for (const value of values) expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  });

  it.each([
    ["[[[[", true],
    ["<think>[</think>\n{a: ['x', {b: [", true],
    ["Here:\n```json\n[[[[", true],
    ["[[[1]]]", false],
    ['["[[[[", /* [[[[ */ 1]', false],
    ['Perhaps [[[[\n</think>{"a": 1}', false],
    ['```python\nx = [[[[1]]]]\n```\n{"a": 1}', false],
  ])("with three levels allowed, tooDeep for %j is %s", (text, tooDeep) => {
    expect(stream(text, [1], 3).tooDeep).toBe(tooDeep);
  });

  it("never throws, and is too deep only if the real reader refuses", () => {
    const settings = readSettings({ limits: { maxDepth: 3 } });
    const replies = fc.sample(fc.tuple(noise, noise), { ...RUNS, numRuns: 3000 });
    const aborted = replies.map((sides) => sides.join("[[[[")).filter((text) => stream(text, [2], 3).tooDeep);
    expect(aborted.length).toBeGreaterThan(100);
    expect(aborted.filter((text) => !extractValues(text, settings, undefined).fatal)).toEqual([]);
  });

  it.each([
    ["list", (n: number) => `[${"1,".repeat(n)}1]`],
    ["object", (n: number) => `{${Array.from({ length: n }, (_, key) => `k${key}:1`).join()}}`],
    ["list before a string", (n: number) => `[${"1,".repeat(n)}"${"x".repeat(n)}"]`],
    ["nest", (n: number) => "[".repeat(n) + "]".repeat(n)],
  ])("copies a linear number of slots for a long %s", (_, make) => {
    const text = make(5000);
    expect(countSlots(stream(text, [1], Infinity).values)).toBeLessThan(15 * text.length);
  });
});
