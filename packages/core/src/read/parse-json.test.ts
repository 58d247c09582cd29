import { describe, expect, it } from "vitest";
import { type ParseOptions, parseJson } from "./parse-json.js";

function explain(text: string, options?: ParseOptions) {
  const verdict = parseJson(text, options);
  if (verdict.ok) return "accepted";
  const lines = verdict.issues.flatMap(({ message, line, column, excerpt, suggestion }) => [
    `${verdict.failure}${line ? ` at ${line}:${column}` : ""}: ${message}`,
    excerpt,
    suggestion,
  ]);
  return lines.filter(Boolean).join("\n");
}

describe("wording", () => {
  it.each([
    ["a missing value", `{\n  "pier": "east",\n  "depth": ,\n  "lit": true\n}`],
    ["a missing key", `{"pier": "east", [4]}`],
    ["a key in a list", `{"piers": ["east", "lit": true}`],
    ["a lost quote", `["east, "west"]`],
    ["arithmetic", `{"depth": 3 * 4}`],
    ["a piece of a value", `"piers": ["east"]}`],
    ["a cut", `{"pier": "ea`],
    ["an ellipsis", `[1, 2, ...]`],
    ["open reasoning", "<think>The tide is"],
    ["a repeated key", `{"lit": true, "lit": false}`],
    ["two values", `{"lit": true}\n{"lit": false}`],
    ["prose", "I'm sorry, I can't see the chart."],
    ["a long line", `{"note": "${"calm ".repeat(30)}", "depth": @, "log": "${"calm ".repeat(30)}"}`],
    ["wide and control characters", `{"港": "东\u001b[2J",\t"depth": @}`],
  ])("of %s", (_name, text) => expect(explain(text)).toMatchSnapshot());

  it("of a repair that is not tolerated", () => {
    expect(explain("Here: {'lit': true}", { tolerance: ["prose"] })).toMatchSnapshot();
  });

  it("of a refusal", () => {
    expect(explain("I won't\nhelp.", { finish: "refusal" })).toMatchSnapshot();
  });
});

describe("tolerance", () => {
  it.each([
    ['\ufeff {"a": 1}\n', "strict", true],
    ['```json\n{"a": 1}\n```', "strict", false],
    ['```json\n{"a": 1}\n```\n', "fenced", true],
    ["```\n7\n```", "fenced", true],
    ['Here:\n```json\n{"a": 1}\n```', "fenced", false],
    ['```json\n{"a": 1,}\n```', "fenced", false],
    ['```\n```\n{"a": 1}', "fenced", false],
    ['{"a": 1}\n```', "strict", false],
    ['{"a": 1} // done', "strict", false],
  ] as const)("of %j under %s", (text, tolerance, ok) => expect(parseJson(text, { tolerance }).ok).toBe(ok));

  it("sees a repair that is counted and not listed", () => {
    const text = `[${"'a', ".repeat(150)}True]`;
    expect(parseJson(text).repairs.slice(100)).toEqual([
      { code: "single-quotes", count: 50 },
      { code: "literal-spelling", count: 1 },
    ]);
    expect(parseJson(text, { tolerance: ["single-quotes"] }).ok).toBe(false);
  });
});

describe("limits", () => {
  const nested = (depth: number, core = "") => "[".repeat(depth) + core + "]".repeat(depth);

  it.each(["1", "'a'"])("allow 256 levels around %s, and no more", (core) => {
    expect(parseJson(nested(256, core)).ok).toBe(true);
    expect(parseJson(nested(257, core))).toMatchObject({ failure: "too-large" });
  });

  it("can be raised past the depth of the call stack", () => {
    const limits = { maxDepth: Infinity };
    expect(parseJson(nested(100_000), { limits }).ok).toBe(true);
    expect(parseJson(`{a: ${nested(100_000)}, a: ${nested(100_000)}}`, { limits }).ok).toBe(true);
  });

  it("refuse a long reply", () => {
    expect(parseJson("[1, 2]", { limits: { maxLength: 5 } })).toMatchObject({ failure: "too-large" });
  });

  it("end a search that would go over the same text again and again", () => {
    expect(parseJson("{ so ".repeat(20_000))).toMatchObject({ issues: [{ code: "too-tangled" }] });
  });
});

it("keeps what had arrived of a reply that was cut", () => {
  const partial = { rows: [{ n: 1 }, {}] };
  expect(parseJson(`{"rows": [{"n": 1}, {"n`)).toMatchObject({ failure: "truncated", partial });
  expect(parseJson(`{"rows": [{"n": 1}, {}]}`, { finish: "length" })).toMatchObject({
    failure: "truncated",
    partial,
  });
});

it.each([
  [{ tolerance: "loose" }, '"repair", not "loose"'],
  [{ tolerance: ["fences"] }, 'not "fences"'],
  [{ finish: "end_turn" }, '"filter", not "end_turn"'],
  [{ limits: { depth: 3 } }, 'limits has no option "depth"'],
  [{ limits: { maxDepth: 0 } }, "limits.maxDepth must be a whole number above 0"],
  [{ limits: 5 }, "limits needs an object"],
])("throws for the options %j", (options, message) => {
  expect(() => parseJson("{}", options as ParseOptions)).toThrow(message);
});

it("throws for a reply that is no string", () => {
  expect(() => parseJson(null as never)).toThrow(
    new TypeError("The reply must be a string, but it is null."),
  );
});
