import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readPublicApi } from "./support/public-api.js";

const entries = readPublicApi();
const snapshotOf = ({ name }) => `${name.split("/")[1] ?? "index"}.txt`;

// After a change that is meant: npx tsc -b && npx vitest run test/public-api.test.ts -u
test.each(entries)("$name exports what its snapshot says", async (entry) => {
  await expect(entry.declarations).toMatchFileSnapshot(`public-api/${snapshotOf(entry)}`);
});

test("no entry has been removed", () => {
  const stored = readdirSync(new URL("public-api", import.meta.url));
  expect(entries.map(snapshotOf)).toEqual(expect.arrayContaining(stored));
});

test("each export, and each property of its options and results, has a doc comment", () => {
  const lacking = new Set(entries.flatMap((entry) => entry.undocumented));
  expect([...lacking]).toEqual([]);
});

test("each exported function has an example, on each of its overloads", () => {
  const lacking = new Set(entries.flatMap((entry) => entry.withoutExample));
  expect([...lacking]).toEqual([]);
});
