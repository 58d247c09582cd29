import { expect, test } from "vitest";
import { z } from "zod";
import { describeIssue } from "../feedback/render-feedback.js";
import { defineContract, knownReferences, noCycles, relativePaths, uniqueIds } from "../index.js";

const Plan = z.object({
  tasks: z.array(
    z.object({ id: z.string(), after: z.array(z.string()).optional(), file: z.string().nullish() }),
  ),
});
const task = (id, ...after) => ({ id, after });

async function faults(rule, tasks, context?) {
  const verdict = await defineContract({ schema: Plan, rules: [rule] }).check({ tasks }, { context });
  return verdict.ok ? [] : verdict.issues.map((issue) => describeIssue(issue)[0]);
}

test("uniqueIds names both places", async () => {
  expect(await faults(uniqueIds("tasks[].id"), [task("a"), task("b")])).toEqual([]);
  expect(await faults(uniqueIds("tasks[].id"), [task("a"), task("b"), task("a")])).toEqual([
    'tasks[2].id: expected an id of its own, received "a", which tasks[0].id has too',
  ]);
});

test("uniqueIds compares objects by what they hold", async () => {
  expect(await faults(uniqueIds("tasks[]"), [task("a"), task("b"), task("a")])).toHaveLength(1);
});

test("knownReferences looks in the value or in the context", async () => {
  const tasks = [task("a"), task("b", "a", "constructor"), { id: "c" }];
  expect(await faults(knownReferences("tasks[].after[]", "tasks[].id"), tasks)).toEqual([
    'tasks[1].after[1]: "constructor" does not exist; expected one of "a", "b", "c"',
  ]);
  expect(
    await faults(
      knownReferences("tasks[].after", async ({ done }) => done),
      tasks,
      { done: ["constructor"] },
    ),
  ).toEqual(['tasks[1].after[0]: "a" does not exist; expected one of "constructor"']);
});

const acyclic = noCycles("tasks[].after[]", "tasks[].id");

test("noCycles names each cycle, and takes a diamond for none", async () => {
  expect(
    await faults(acyclic, [task("a", "b", "c"), task("b", "d"), task("c", "d", "gone"), task("d")]),
  ).toEqual([]);
  expect(
    await faults(acyclic, [
      task("x", "a"),
      task("a", "b"),
      task("b", "c"),
      task("c", "a"),
      task("self", "self"),
    ]),
  ).toEqual([
    'tasks[3].after[0]: this closes a cycle: "a" → "b" → "c" → "a"',
    'tasks[4].after[0]: this closes a cycle: "self" → "self"',
  ]);
});

test("noCycles follows a chain longer than the call stack", async () => {
  const ring = Array.from({ length: 20_000 }, (_, i) => task(`t${i}`, `t${(i + 1) % 20_000}`));
  expect(await faults(acyclic, ring)).toEqual([expect.stringMatching(/"t11" → 19988 more → "t0"$/)]);
});

test.each(["src/app.ts", "./a", ".github/x", "a..b/c", "docs/my notes.md", "naïve/日本.txt", null])(
  "relativePaths takes %j",
  async (file) => {
    expect(await faults(relativePaths("tasks[].file"), [{ id: "a", file }])).toEqual([]);
  },
);

test.each([
  "",
  "/etc/x",
  " /etc/x",
  "\\\\host\\x",
  "C:x",
  "~/x",
  "$HOME/x",
  "file:///x",
  "..",
  "a/../../x",
  "a\\..\\x",
  "a/.. /x",
  "%2e%2e/x",
  "a/．．/x",
  "a\0b",
  "src/*.ts",
  "a?",
  "{a,b}",
  "[ab]",
])("relativePaths refuses %j", async (file) => {
  expect(await faults(relativePaths("tasks[].file"), [{ id: "a", file }])).toEqual([
    expect.stringMatching(/^tasks\[0]\.file: expected a relative path/),
  ]);
});

test("a field that the schema lacks is misuse, not a rule that always passes", () => {
  for (const field of ["tasks[].name", "tasks.id", "task[].id"]) {
    expect(() => defineContract({ schema: Plan, rules: [uniqueIds(field)] })).toThrow(
      `names the field "${field}"`,
    );
  }
  expect(() => uniqueIds("tasks[0].id")).toThrow('written like "tasks[].id"');
  expect(() => noCycles("links[].to", "tasks[].id")).toThrow("two fields of the same items");
});
