#!/usr/bin/env node
import { main } from "./main.js";

// The reader has gone, as `head` does.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const { stdin, stdout, stderr } = process;
const code = await main(process.argv.slice(2), { cwd: process.cwd(), stdin, stdout, stderr });
// The config imports the application, which may hold connections open.
stdout.write("", () => stderr.write("", () => process.exit(code)));
