import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresLedger } from "guarded-node/postgres";
import { Pool } from "pg";
import { expect, test, vi } from "vitest";
import { deliver, statusOf } from "../support/payments.js";
import { describeOnBothRoutes, newDatabase } from "./database.js";

/** A pool whose network can be cut. */
function cuttable(pool) {
  const network = { isCut: false };
  const query = pool.query.bind(pool);
  pool.query = (...args) => (network.isCut ? Promise.reject(new Error("unreachable")) : query(...args));
  return network;
}

test("a pool gets a listener for its idle connections' errors, once, and a bad lease is refused", () => {
  const pool = new Pool({ host: "127.0.0.1" });
  for (const leaseMs of [undefined, 100]) postgresLedger(pool, { leaseMs });
  expect(pool.listenerCount("error")).toBe(1);
  for (const leaseMs of [0, Number.NaN, "30s", 2 ** 40])
    expect(() => postgresLedger(pool, { leaseMs })).toThrow("leaseMs must be");
});

describeOnBothRoutes("a lease", (route) => {
  test("takes no connection: eight effects run at once on a pool of one, and use it", async () => {
    const pool = (await newDatabase(route)).connect({ max: 1 });
    let running = 0;
    const effect = async () => {
      running++;
      await vi.waitFor(() => expect(running).toBe(8), 20_000);
      await pool.query("select 1");
    };
    const runs = Array.from({ length: 8 }, (_, n) =>
      statusOf(deliver(`k${n}`, effect, { ledger: postgresLedger(pool) })),
    );
    expect(await Promise.all(runs)).toEqual(Array(8).fill("applied"));
  });

  test("is renewed while the effect runs, though every connection is dropped", async () => {
    const { connect, sql } = await newDatabase(route);
    const options = {
      ledger: postgresLedger(connect(), { leaseMs: 2000 }),
      reconcile: () => ({ applied: false }),
    };
    let during;
    const effect = async (_, { signal }) => {
      await sql(
        "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()",
      );
      await sleep(2500);
      during = [await options.ledger.hold("k"), signal.aborted];
    };
    const { guards } = await deliver("k", effect, options);
    expect([during, guards.pay.status, guards.pay.issues]).toEqual([
      [undefined, false],
      "applied",
      undefined,
    ]);
    expect(await sql("select from guarded_node_leases")).toEqual([]);
  });

  test("that cannot be renewed aborts first, leaves the key unknown, and still lets the result in", async () => {
    const { connect } = await newDatabase(route);
    const [pool, ledger] = [connect(), postgresLedger(connect())];
    const network = cuttable(pool);
    const never = vi.fn();
    const heldAtAbort = withResolvers();
    const mayFinish = withResolvers();
    const first = deliver(
      "k",
      async (_, { signal }) => {
        network.isCut = true;
        await once(signal, "abort");
        heldAtAbort.resolve(await ledger.hold("k"));
        await mayFinish.promise;
        network.isCut = false;
        return { receipt: "R-1" };
      },
      { ledger: postgresLedger(pool, { leaseMs: 3000 }) },
    );

    expect(await heldAtAbort.promise).toBeUndefined();
    await vi.waitFor(
      async () => expect(await statusOf(deliver("k", never, { ledger }))).toBe("unknown"),
      10_000,
    );
    mayFinish.resolve();
    expect(await statusOf(first)).toBe("applied");
    expect([(await deliver("k", never, { ledger })).receipt, never.mock.calls]).toEqual(["R-1", []]);
  });

  /** Calls `stall` between the statement that begins an effect and its answer. Later statements wait too. */
  function stalling(pool, stall) {
    const query = pool.query.bind(pool);
    let stalled;
    pool.query = async (text, ...rest) => {
      await stalled;
      const result = await query(text, ...rest);
      if (/insert into guarded_node_ledger/.test(text.text ?? text)) await (stalled ??= stall());
      return result;
    };
    return pool;
  }

  test("that ends while its worker waits for the ledger lets only the next worker pay", async () => {
    const { connect } = await newDatabase(route);
    const effect = vi.fn();
    const options = { ledger: postgresLedger(connect()), reconcile: () => ({ applied: false }) };
    const [hasBegun, mayGoOn] = [withResolvers(), withResolvers()];
    const pool = stalling(connect(), () => (hasBegun.resolve(), mayGoOn.promise));
    const late = deliver("k", effect, { ledger: postgresLedger(pool, { leaseMs: 1000 }) });
    await hasBegun.promise;
    await vi.waitFor(
      async () => expect(await statusOf(deliver("k", effect, options))).toBe("applied"),
      20_000,
    );
    mayGoOn.resolve();
    await expect(late).rejects.toThrow("could not renew");
    expect([await statusOf(deliver("k", effect, options)), effect.mock.calls.length]).toEqual([
      "duplicate",
      1,
    ]);
  });

  test("that ends while the process is frozen starts no effect, though no timer has fired", async () => {
    const freeze = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    const ledger = postgresLedger(stalling((await newDatabase(route)).connect(), freeze), { leaseMs: 1000 });
    const effect = vi.fn();
    await expect(deliver("k", effect, { ledger })).rejects.toThrow("could not renew");
    expect(effect).not.toHaveBeenCalled();
  });

  test("that has been taken over begins nothing, and a late result cannot be erased", async () => {
    const { connect, sql } = await newDatabase(route);
    const ledger = postgresLedger(connect());
    const late = await ledger.hold("k");
    await late.write({ digest: "d" });
    await sql("update guarded_node_leases set ends_at = now()");
    const next = await ledger.hold("k");
    await expect(late.write({ digest: "d" })).rejects.toThrow("lost the key");
    await late.write({ digest: "d", result: "{}" });
    await late.release();
    expect(await ledger.hold("k")).toBeUndefined();
    await next.write(undefined);
    await expect(next.write({ digest: "d" })).rejects.toThrow("lost the key");
    await next.release();
    expect(await ledger.read("k")).toEqual({ digest: "d", result: "{}" });
  });

  test("is refused for a key that PostgreSQL cannot store, before any effect", async () => {
    const ledger = postgresLedger((await newDatabase(route)).connect());
    const random = (length) =>
      Array.from({ length: length / 20 }, () => crypto.randomUUID())
        .join("")
        .slice(0, length);
    const effect = vi.fn(() => ({ receipt: "a\0b\ud800" }));
    for (const key of ["a\0b", "a\ud800", random(4000), random(100_000)])
      await expect(deliver(key, effect, { ledger })).rejects.toThrow("PostgreSQL cannot store it");
    expect(effect).not.toHaveBeenCalled();
    for (const key of [random(2600), "😀'; --"]) {
      await deliver(key, effect, { ledger });
      expect(await deliver(key, effect, { ledger })).toMatchObject({
        receipt: "a\0b\ud800",
        guards: { pay: { status: "duplicate" } },
      });
    }
  });
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}
