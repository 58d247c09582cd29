#!/usr/bin/env node
import { Console } from "node:console";
import { BROKEN } from "./io.js";
import { main } from "./main.js";

// The reader has gone, as `head` does.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const { env, stdin, stdout, stderr } = process;
// What the application logs, as the config imports it, must not mix with a value or a report in a pipe.
globalThis.console = new Console(stderr);
process.once("beforeExit", () => {
  stderr.write("guarded-node: a promise of the config's, such as generate's, never settled\n");
  process.exitCode = BROKEN;
});
const code = await main(process.argv.slice(2), { cwd: process.cwd(), env, stdin, stdout, stderr });
// The config imports the application, which may hold connections open.
stdout.write("", () => stderr.write("", () => process.exit(code)));
