import { readFileSync } from "node:fs";
import { postgresLedger } from "guarded-node/postgres";
import { expect, onTestFinished, test, vi } from "vitest";
import { deliver, statusOf } from "../support/payments.js";
import { describeOnBothRoutes, describeOnPostgres, newDatabase, url } from "./database.js";

const dump = readFileSync(new URL("../fixtures/ledger-0.1.0.sql", import.meta.url), "utf8");

async function oldDatabase(route) {
  const database = await newDatabase(route);
  await database.sql(dump);
  return database;
}

/** The statements of version 0.1.0, on a session of their own. */
async function oldWorker(connect, key) {
  const session = await connect({}, url).connect();
  onTestFinished(() => session.release());
  const lock = (verb) =>
    session.query(
      `select pg_advisory_${verb}(hashtextextended($1, 'guarded_node_ledger'::regclass::oid::bigint))`,
      [key],
    );
  return {
    hold: () => lock("lock"),
    release: () => lock("unlock"),
    remove: () => session.query("delete from guarded_node_ledger where key = $1", [key]),
    write: (result = null) =>
      session.query(
        `insert into guarded_node_ledger (key, digest, result) values ($1, 'd', $2)
         on conflict (key) do update set digest = 'd', result = $2, written_at = now()`,
        [key, result],
      ),
  };
}

describeOnBothRoutes("the tables of version 0.1.0", (route) => {
  test("open whole, for workers that start together", async () => {
    const { connect, sql } = await oldDatabase(route);
    const rows = () =>
      Promise.all(
        [
          "select key, digest, result, written_at from guarded_node_ledger order by key",
          "select * from guarded_node_proposals order by key",
        ].map((text) => sql(text)),
      );
    const before = await rows();
    await Promise.all([1, 2, 3, 4].map(() => postgresLedger(connect()).read("done")));
    expect(await rows()).toEqual(before);

    const [ledger, effect] = [postgresLedger(connect()), vi.fn()];
    expect(await deliver("done", effect, { ledger, name: "any" })).toMatchObject({
      receipt: "R-1 é\0",
      guards: { pay: { status: "duplicate" } },
    });
    expect(await statusOf(deliver("unfinished", effect, { ledger }))).toBe("unknown");
    await expect(deliver("bigint", effect, { ledger })).rejects.toThrow("has run");
    expect(await ledger.bind(before[1][0].proposal, "other")).toBe(before[1][0].key);
    expect(effect).not.toHaveBeenCalled();
    expect(
      await statusOf(deliver("unfinished", effect, { ledger, reconcile: () => ({ applied: false }) })),
    ).toBe("applied");
  });

  test("an old worker keeps its key through the upgrade, and can finish", async () => {
    const { connect } = await oldDatabase(route);
    const [old, ledger] = [await oldWorker(connect, "k"), postgresLedger(connect())];
    await old.hold();
    await old.write();
    expect([await ledger.hold("k"), await ledger.isAbandoned("k")]).toEqual([undefined, false]);
    await old.remove();
    await old.write("{}");
    await old.release();
    expect(await ledger.read("k")).toEqual({ digest: "d", result: "{}" });
  });

  test("an old worker cannot write to a new worker's key, and a person can", async () => {
    const { connect, sql } = await oldDatabase(route);
    const [old, hold] = [await oldWorker(connect, "k"), await postgresLedger(connect()).hold("k")];
    await old.hold();
    await expect(old.write()).rejects.toThrow("A newer guarded-node has the key k");
    await hold.write({ digest: "d", action: "pay" });
    await expect(old.remove()).rejects.toThrow("may have run");
    await hold.release();
    for (const step of [old.remove, old.write]) await expect(step()).rejects.toThrow("may have run");
    expect(
      await sql("update guarded_node_ledger set result = '{}' where key = 'k' returning 1"),
    ).toHaveLength(1);
    expect(await sql("delete from guarded_node_ledger where key = 'k' returning 1")).toHaveLength(1);
  });
});

describeOnPostgres("setting the tables up", () => {
  test.each([
    ["create", newDatabase],
    ["alter", oldDatabase],
  ])("a role that may not %s them is given the SQL, which is enough", async (_, open) => {
    const role = `clerk_${crypto.randomUUID().slice(0, 8)}`;
    const { connect, sql } = await open(url);
    await sql(`revoke create on schema public from public; create role ${role};
      grant select, insert, update, delete on all tables in schema public to ${role}`);
    onTestFinished(() => sql(`drop owned by ${role}; drop role ${role}`));
    const [ledger, effect] = [postgresLedger(connect({ options: `-c role=${role}` })), vi.fn()];
    const { message } = await deliver("k", effect, { ledger }).catch((error) => error);
    expect([message, effect.mock.calls]).toEqual([expect.stringContaining(`the role ${role} may not`), []]);
    await sql(message.slice(message.indexOf("\n\n")));
    expect(await statusOf(deliver("k", effect, { ledger }))).toBe("applied");
  });

  test("upgrades them where they are, though another schema comes first", async () => {
    const { connect, sql } = await oldDatabase(url);
    await sql("create schema first");
    const ledger = postgresLedger(connect({ options: "-c search_path=first,public" }));
    expect(await statusOf(deliver("done", vi.fn(), { ledger }))).toBe("duplicate");
  });
});
