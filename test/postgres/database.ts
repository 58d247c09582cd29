import { fork } from "node:child_process";
import { once } from "node:events";
import { describe } from "vitest";

export const url = process.env.TEST_DATABASE_URL;

export function describeOnPostgres(name, suite) {
  if (!url) console.warn(`Skipped "${name}": set TEST_DATABASE_URL to a PostgreSQL database to run it.`);
  describe.skipIf(!url)(`${name}, on PostgreSQL`, () => {
    suite();
  });
}

/** Runs a script of this folder as a process of its own. */
export function startWorker(script, ...args) {
  const child = fork(new URL(script, import.meta.url), args, { execArgv: ["--import", "tsx"] });
  const messages = [];
  child.on("message", (message) => messages.push(message));
  return { child, messages, ended: once(child, "close").then(([code, signal]) => signal ?? code) };
}
