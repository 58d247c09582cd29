import { type } from "arktype";
import * as v from "valibot";
import { beforeEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { condenseIssues } from "../feedback/condense-issues.js";
import { defineContract, deny, knownReferences, noCycles, relativePaths, uniqueIds } from "../index.js";
import { applyPatch } from "../corrections/apply-patch.js";
import { createIssue } from "./create-issue.js";
import { nearMiss } from "./near-miss.js";

vi.mock("./create-issue.js", { spy: true });
vi.mock("./near-miss.js", { spy: true });
beforeEach(() => void vi.clearAllMocks());

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const check = (schema, value, options = {}) =>
  defineContract({ name: "rows", schema, ...options }).check(
    typeof value === "string" ? value : JSON.stringify(value),
  );
const more = (count) => ({ code: "more", path: [], message: `and ${count} more` });

describe.each([1200, 12_000])("of %i faults, a thousand are worded and the rest counted", (size) => {
  const row = z.object({ id: z.string() });
  const row3 = z3.object({ id: z3.string() });
  const rows = v.array(v.object({ id: v.string() }));
  const foreign = {
    "~standard": {
      version: 1,
      vendor: "other",
      validate: (list) => ({ issues: list.map((_, key) => ({ message: "No.", path: [{ key }] })) }),
    },
  };
  const empty = times(size, () => ({}));

  test.each([
    ["zod 4", z.array(row), empty],
    ["zod 3", z3.array(row3), empty],
    ["valibot", rows, empty],
    ["arktype", type({ id: "string" }).array(), empty],
    ["another library", foreign, empty],
    ["a zod 4 union", z.union([z.array(row), z.null()]), empty],
    ["a zod 3 union", z3.union([z3.array(row3), z3.null()]), empty],
    ["a valibot union", v.union([rows, v.null()]), empty],
    ["a union in each item", z.array(z.union([row, z.null()])), empty],
    ["conflicting keys", z.array(row), times(size, () => ({ id: "a", ID: "b" }))],
    ["lossy numbers", z.array(z.number()), `[${times(size, () => "12345678901234567891").join()}]`],
  ])("%s", async (_, schema, value) => {
    const { issues } = await check(schema, value);
    expect([issues.length, issues.at(-1)]).toEqual([1001, more(size - 1000)]);
    // As many again may be warnings of dropped keys.
    expect(createIssue.mock.calls.length).toBeLessThanOrEqual(2000);
  });

  test("unknown keys, of which each is a field of its own", async () => {
    const value = { id: "a", ...Object.fromEntries(times(size, (index) => [`k${index}`, 1])) };
    expect((await check(row.strict(), value)).issues.slice(1100)).toEqual([more(size - 1100)]);
    const { issues } = await check(row, value, { unknownKeys: "reject" });
    expect(issues.slice(1100)).toEqual([more(size - 1100)]);
  });

  test.each([
    ["knownReferences", knownReferences("[].id", () => []), 0],
    ["relativePaths", relativePaths("[].id"), 0],
    ["noCycles", noCycles("[].next", "[].id"), 0],
    ["uniqueIds", uniqueIds("[].kind"), 1],
  ])("%s", async (_, rule, sound) => {
    const value = times(size, (index) => ({ id: `/${index}`, next: `/${index}`, kind: "a" }));
    const { issues } = await check(z.any(), value, { rules: [rule] });
    expect(issues.slice(1000)).toEqual([more(size - sound - 1000)]);
  });

  test("a rule's own issues, which do not hide a later denial", async () => {
    const complain = () => times(size, (index) => ({ path: [index], message: "No." }));
    const { failure, issues } = await check(z.any(), {}, { rules: [complain, () => deny("Never.")] });
    expect([failure, issues[0].message, issues.slice(1001)]).toEqual([
      "denied",
      "Never.",
      [more(size - 1000)],
    ]);
  });

  test("near misses are sought for the first few", async () => {
    const codes = times(size, (index) => `shelf_${index}`);
    const { issues } = await check(
      z.array(z.enum(codes)),
      times(size, (index) => `shlef_${index}`),
    );
    expect(issues[0].suggestion).toBe('did you mean "shelf_0"?');
    expect(nearMiss).toHaveBeenCalledTimes(25);
  });

  test("repairs are counted after the first hundred", async () => {
    const { repairs } = await check(z.array(z.number()), times(size, String));
    expect(repairs.slice(100)).toEqual([{ code: repairs[0].code, count: size - 100 }]);
  });
});

test("a thousand issues are all listed", async () => {
  const { issues } = await check(
    z.array(z.object({ id: z.string() })),
    times(1000, () => ({})),
  );
  expect(issues.map(({ path }) => path[0])).toEqual(times(1000, Number));
});

test("a fault after a long list still reaches the feedback, with its near miss and the count", async () => {
  const schema = z.object({ rows: z.array(z.object({ id: z.string() })), unit: z.enum(["metre", "foot"]) });
  const { issues } = await check(schema, { rows: times(3000, () => ({})), unit: "meter" });
  expect(condenseIssues(issues)).toMatchObject([
    { path: ["rows", 0, "id"], message: expect.stringMatching(/and 996 more$/) },
    { path: ["unit"], suggestion: 'did you mean "metre"?' },
    more(2000),
  ]);
});

test("a patch has at most a thousand operations", () => {
  const options = { missing: new Set<string>(), maxCopied: 0, maxDepth: 8 };
  const adding = (count) =>
    applyPatch(
      "[]",
      times(count, (value) => ({ op: "add", path: "/0", value })),
      options,
    );
  expect(adding(1000)).toHaveLength(1000);
  expect(() => adding(1001)).toThrow("more than 1000 operations");
});
