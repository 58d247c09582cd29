import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readPublicApi } from "./support/public-api.js";

/** These, or some of their properties, are still to be given a doc comment. Take a name out to see which. */
const UNDOCUMENTED: string[] = `
  About Accepted ActionNodeOptions ActionRuntime Attempt AttemptEvent AttemptRecord AttemptReport
  AttemptSetup CallOptions CheckOptions Checkpointed Contract ContractOptions GateConfig GuardError
  GuardEventBody GuardMiddlewareOptions GuardOptions GuardResult GuardRuntime GuardState Guarded GuardedNode
  GuardedNodeOptions GuardedRuntime Issue Ledger LedgerHold Limits Line NodeAttempt OutcomeRoutes
  ParseOptions Pool RecordedAttempt Rejected Repair RepairCode Reply RetryRoutes ReviewDecision
  ReviewNodeOptions Rule RuleIssue RuleStop ScriptedModel Verdict Visit actionNode guardMiddleware
  guardedNode reviewNode sendBack
`.split(/\s+/);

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
  expect([...lacking].filter((name) => !UNDOCUMENTED.includes(name.split(".")[0]))).toEqual([]);
});
