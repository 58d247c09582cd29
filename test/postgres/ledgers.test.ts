// One conformance suite for every ledger.
import { memoryLedger } from "guarded-node";
import { postgresLedger } from "guarded-node/postgres";
import { Pool } from "pg";
import { afterAll, describe, expect, test } from "vitest";
import { describeOnBothRoutes } from "./database.js";

const fresh = () => `it's ${crypto.randomUUID()}`;

/** `open` gives a worker's view of the one ledger. */
function conforms(open) {
  test("a proposal stays tied to its first key", async () => {
    const proposal = fresh();
    const keys = await Promise.all(["a", "b", "c", "d"].map((key) => open().bind(proposal, key)));
    expect(new Set([...keys, await open().bind(proposal, "e")]).size).toBe(1);
    expect(await open().bind(fresh(), "e")).toBe("e");
  });

  test("one worker at a time holds a key", async () => {
    const key = fresh();
    const holds = (await Promise.all(Array.from({ length: 8 }, () => open().hold(key)))).filter(Boolean);
    const other = await open().hold(fresh());
    expect([holds.length, other?.signal.aborted]).toEqual([1, false]);
    await Promise.all([holds[0].release(), other.release()]);
    const next = await open().hold(key);
    expect(next).toBeDefined();
    await next.release();
  });

  test("an entry is seen at once, outlasts its hold, and can be removed", async () => {
    const key = fresh();
    const done = { digest: "d", action: "billing/pay", result: '{"text":"\\u0000 é"}' };
    const first = await open().hold(key);
    expect([first.entry, await open().read(key)]).toEqual([undefined, undefined]);
    await first.write({ digest: "d" });
    expect(await open().read(key)).toEqual({ digest: "d" });
    await first.write(done);
    await first.release();

    const second = await open().hold(key);
    expect(second.entry).toEqual(done);
    await second.write(undefined);
    await second.release();
    expect(await open().read(key)).toBeUndefined();
  });

  test("an unfinished key is abandoned from the end of its hold until another begins it", async () => {
    const key = fresh();
    const seen = [];
    const look = async () => seen.push(await open().isAbandoned(key));
    for (let time = 0; time < 2; time++) {
      const hold = await open().hold(key);
      await look();
      await hold.write({ digest: "d" });
      await look();
      if (time === 1) await hold.write({ digest: "d", result: "{}" });
      await hold.release();
      await look();
    }
    expect(seen).toEqual([false, false, true, true, false, false]);
  });
}

describe("memoryLedger", () => {
  const ledger = memoryLedger();
  conforms(() => ledger);
});

describeOnBothRoutes("postgresLedger", (connectionString) => {
  const pool = new Pool({ connectionString });
  afterAll(() => pool.end());
  conforms(() => postgresLedger(pool));
});
