// One conformance suite for every ledger.
import { once } from "node:events";
import { memoryLedger } from "guarded-node";
import { postgresLedger } from "guarded-node/postgres";
import { Pool } from "pg";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { describeOnPostgres, url } from "./database.js";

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
    const done = { digest: "d", result: '{"text":"\\u0000 é"}' };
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
}

describe("memoryLedger", () => {
  const ledger = memoryLedger();
  conforms(() => ledger);
});

describeOnPostgres("postgresLedger", () => {
  const schema = `ledger_${crypto.randomUUID().slice(0, 8)}`;
  const pool = new Pool({
    connectionString: url,
    options: `-c search_path=${schema}`,
    application_name: schema,
  });
  beforeAll(() => pool.query(`create schema ${schema}`));
  afterAll(() => pool.query(`drop schema ${schema} cascade`).finally(() => pool.end()));

  conforms(() => postgresLedger(pool));

  test("more holds than connections leave one for the effects", async () => {
    const work = async () => {
      const hold = await postgresLedger(pool).hold(fresh());
      return (await pool.query("select pg_sleep(0.02)").finally(() => hold.release())).rowCount;
    };
    expect(await Promise.all(Array.from({ length: 25 }, work))).toEqual(Array(25).fill(1));
  });

  test("a worker that loses its connection is told, can no longer write, and frees the key", async () => {
    const key = fresh();
    const hold = await postgresLedger(pool).hold(key);
    const told = once(hold.signal, "abort");
    await pool.query(
      "select pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid) where locktype = 'advisory' and application_name = $1",
      [schema],
    );
    await told;
    await expect(hold.write({ digest: "d" })).rejects.toThrow(/connection|queryable/i);
    await hold.release();
    await vi.waitFor(async () => (await postgresLedger(pool).hold(key)).release());
  });
});
