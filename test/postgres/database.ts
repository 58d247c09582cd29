import { fork } from "node:child_process";
import { once } from "node:events";
import { Pool } from "pg";
import { describe, onTestFinished } from "vitest";

export const url = process.env.TEST_DATABASE_URL;

export function describeOnPostgres(name, suite) {
  if (!url) console.warn(`Skipped "${name}": set TEST_DATABASE_URL to a PostgreSQL database to run it.`);
  describe.skipIf(!url)(`${name}, on PostgreSQL`, () => {
    suite();
  });
}

/** Runs a suite twice, and gives it the URL: straight to the server, and through a pooler in transaction mode. */
export function describeOnBothRoutes(name, suite) {
  describeOnPostgres(name, () => suite(url));
  const pooled = process.env.TEST_POOLED_URL;
  if (!pooled) console.warn(`Skipped "${name}" through a pooler: set TEST_POOLED_URL to run it.`);
  describe.skipIf(!pooled)(`${name}, through PgBouncer`, () => {
    suite(pooled);
  });
}

/** An empty database for the running test. `connect` gives a pool on it, and `sql` the rows of a statement. */
export async function newDatabase(route) {
  const name = `test_${crypto.randomUUID().slice(0, 8)}`;
  const admin = new Pool({ connectionString: url });
  await admin.query(`create database ${name}`);
  const pools = [];
  const connect = (options = {}, base = route) => {
    const pool = new Pool({ connectionString: new URL(name, base).href, ...options });
    pools.push(pool.on("error", () => {}));
    return pool;
  };
  onTestFinished(async () => {
    await Promise.all(pools.map((pool) => pool.end()));
    await admin.query(`drop database ${name} with (force)`).finally(() => admin.end());
  });
  const direct = connect({}, url);
  return { connect, sql: async (text, values?) => (await direct.query(text, values)).rows };
}

/** Runs a script of this folder as a process of its own. Those that start often are JavaScript, which needs no loader. */
export function startWorker(script, ...args) {
  const execArgv = script.endsWith(".ts") ? ["--import", "tsx"] : [];
  const child = fork(new URL(script, import.meta.url), args, { execArgv });
  const messages = [];
  child.on("message", (message) => messages.push(message));
  return { child, messages, ended: once(child, "close").then(([code, signal]) => signal ?? code) };
}
