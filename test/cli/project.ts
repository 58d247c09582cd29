import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { main } from "../../packages/cli/src/main.js";

const checkout = fileURLToPath(new URL("../..", import.meta.url));

export const jsonl = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

export const CONFIG = `
import { defineContract } from "guarded-node/core";
import { z } from "zod";
const refund = defineContract({
  name: "refund",
  schema: z.object({ amount: z.number() }),
  rules: [({ amount }, order: { paid: number }) => (amount > order.paid ? "more than was paid" : undefined)],
});
const replies = ['{"n": 1}', "{n: 2,}", '{"n": "many"}', '{"n": 4'];
export default {
  contracts: {
    refund,
    count: { contract: z.object({ n: z.number() }), generate: (index: number) => replies[index % 4] },
    flaky: { contract: z.number(), generate: (index: number) => (index < 2 ? "1" : Promise.reject(new Error("401"))) },
  },
};`;

/** A folder with these files, in which the library is installed. */
export function project(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "guarded-node-cli-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(checkout, join(cwd, "node_modules/guarded-node"));
  symlinkSync(join(checkout, "node_modules/zod"), join(cwd, "node_modules/zod"));

  const write = (file, content) => {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), content);
  };
  for (const [file, content] of Object.entries(files)) write(file, content);

  async function run(args, { input = "", isTTY = false, folder = "", env = {} } = {}) {
    const printed = { out: "", err: "" };
    const sink = (name) =>
      new Writable({
        write(chunk, _encoding, done) {
          printed[name] += chunk;
          done();
        },
      });
    const stdin = Object.assign(Readable.from(typeof input === "string" ? [Buffer.from(input)] : input), {
      isTTY,
    });
    const words = typeof args === "string" ? args.split(" ") : args;
    const code = await main(words, {
      cwd: join(cwd, folder),
      env,
      stdin,
      stdout: sink("out"),
      stderr: sink("err"),
    });
    return { code, ...printed };
  }

  const read = (file) => readFileSync(join(cwd, file), "utf8");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd,
      stdio: "pipe",
    });
  return {
    cwd,
    run,
    write,
    read,
    lines: (file) =>
      read(file)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    commit: () => [
      git("init"),
      git("add", "--", ".", ":!node_modules"),
      git("commit", "--no-gpg-sign", "-m", "cases"),
    ],
  };
}
