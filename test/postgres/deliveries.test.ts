import { once } from "node:events";
import { postgresLedger } from "guarded-node/postgres";
import { Pool } from "pg";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { describeOnBothRoutes, startWorker } from "./database.js";

describeOnBothRoutes("one delivery, repeated 50 times across four processes", (url) => {
  const pool = new Pool({ connectionString: url });
  const workers = [];
  beforeAll(() => pool.query("create table if not exists payouts (key text)"));
  afterAll(() =>
    Promise.all([pool.end(), ...workers.map((worker) => worker && (worker.child.kill(), worker.ended))]),
  );

  /** The action's status, or how the worker died; a new one then takes its seat. */
  async function deliver(seat, delivery) {
    const { child, ended } = (workers[seat] ??= startWorker("delivery-worker.js", url));
    child.send(delivery);
    const status = await Promise.race([once(child, "message").then(([message]) => message), ended]);
    if (status === "SIGKILL") workers[seat] = undefined;
    return status;
  }

  async function leaseEnd(key) {
    const live = "select from guarded_node_leases where key = $1 and ends_at > now()";
    // A worker that is killed at its first check has not made the tables.
    await postgresLedger(pool).read(key);
    await vi.waitFor(async () => expect((await pool.query(live, [key])).rowCount).toBe(0), 10_000);
  }

  // Whichever worker reaches a point first dies there, while the others are delivering too.
  test.each([
    [true, ["unclaimed", "claimed", "paid", "recorded"], 1, "duplicate"],
    [true, [], 1, "duplicate"],
    [false, ["unclaimed", "recorded"], 1, "duplicate"],
    [false, ["claimed"], 0, "unknown"],
    [false, ["paid"], 1, "unknown"],
  ])(
    "reconcile can tell: %s; killed when %j; pays %i time(s)",
    { timeout: 240_000 },
    async (canTell, kills, payouts, last) => {
      const key = crypto.randomUUID();
      const pending = [...kills];
      const statuses = [];
      let deliveries = 0;
      const round = (killAt, seats) =>
        Promise.all(seats.map((seat) => deliver(seat, { key, canTell, killAt })));
      while (deliveries < 49) {
        // Every worker would die at the points that all of them pass, so one alone is sent there.
        const isContested = !["unclaimed", "recorded"].includes(pending[0]);
        const results = await round(pending[0], isContested ? [0, 1, 2, 3].slice(0, 49 - deliveries) : [0]);
        if (results.includes("SIGKILL")) {
          pending.shift();
          await leaseEnd(key);
        }
        deliveries += results.length;
        statuses.push(...results);
      }
      expect([pending, await deliver(0, { key, canTell })]).toEqual([[], last]);
      expect((await pool.query("select from payouts where key = $1", [key])).rowCount).toBe(payouts);
      expect(
        statuses.filter((status) => !["applied", "duplicate", "running", last, "SIGKILL"].includes(status)),
      ).toEqual([]);
    },
  );
});
