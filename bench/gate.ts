// `guarded-node check` against a script that only reads, parses and validates the same fixtures, and each command's memory.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { main } from "../packages/cli/dist/main.js";
import { measure } from "./measure.js";

const Order = z.object({ rows: z.array(z.object({ sku: z.string(), qty: z.number(), note: z.string() })) });
const CONFIG = `import { z } from ${JSON.stringify(fileURLToPath(import.meta.resolve("zod")))};
export default { contracts: { order: z.object({ rows: z.array(z.object({ sku: z.string(), qty: z.number(), note: z.string() })) }) } };`;
const BIN = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));
const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>process.stdout.write(String(process.resourceUsage().maxRSS)))';

/** Lines of about 1 KB. With its expected value beside it, a reply is half of that. */
function writeFixtures(file: string, count: number, withValue: boolean): void {
  writeFileSync(file, "");
  for (let id = 0; id < count; id++) {
    const value = {
      rows: Array.from({ length: withValue ? 8 : 15 }, (_, qty) => ({
        sku: `S-${id}`,
        qty,
        note: "Leave by the side door.",
      })),
    };
    const expect = withValue ? { ok: true, value } : { ok: true };
    appendFileSync(
      file,
      `${JSON.stringify({ id, contract: "order", raw: JSON.stringify(value), expect })}\n`,
    );
  }
}

/** Lines of about 2 KB. Every reply has failed and is unlike the others, which leaves the most to keep. */
function writeRecording(file: string, count: number): void {
  writeFileSync(file, "");
  const issues = [{ code: "invalid-type", path: ["rows"], message: "expected a list" }];
  const attempt = {
    v: 1,
    node: "order",
    status: "exhausted",
    number: 1,
    failure: "schema",
    issues,
    repairs: [],
    feedback: "",
    ms: 1,
  };
  for (let id = 0; id < count; id++) {
    const reply = JSON.stringify({ id, note: "Leave by the side door. ".repeat(80) });
    appendFileSync(file, `${JSON.stringify({ ...attempt, visit: crypto.randomUUID(), reply })}\n`);
  }
}

function printPeak(cwd: string, label: string, command: string): void {
  const args = ["--import", PRINT_PEAK, BIN, ...command.split(" ")];
  const [summary, peak] = execFileSync(process.execPath, args, { cwd, encoding: "utf8" }).split("\n");
  console.log(`${label}: ${Math.round(Number(peak) / 1024)} MB at the peak. ${summary}`);
}

function floor(file: string): void {
  for (const line of readFileSync(file, "utf8").split("\n")) {
    if (line) assert.ok(Order.safeParse(JSON.parse(JSON.parse(line).raw)).success);
  }
}

export async function run(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "guarded-node-"));
  const file = join(cwd, "cases.jsonl");
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() });
  const check = async (): Promise<void> =>
    assert.equal(
      await main(["check", file], { cwd, stdin: process.stdin, stdout: silent, stderr: process.stderr }),
      0,
    );
  try {
    writeFileSync(join(cwd, "guarded-node.config.ts"), CONFIG);
    const times: Record<string, object> = {};
    for (const withValue of [false, true]) {
      writeFixtures(file, 10_000, withValue);
      const [script = NaN, command = NaN] = await measure([() => floor(file), check]);
      times[withValue ? "10,000 with values" : "10,000 must pass"] = {
        "script, ms": Math.round(script),
        "check, ms": Math.round(command),
        ratio: +(command / script).toFixed(2),
      };
    }
    console.table(times);
    for (const count of [10_000, 100_000, 300_000]) {
      writeFixtures(file, count, true);
      printPeak(cwd, "check", "check cases.jsonl");
      printPeak(cwd, "junit", "check cases.jsonl --reporter junit --out junit.xml");
    }
    for (const count of [60_000, 600_000]) {
      writeRecording(file, count);
      const size = `${Math.round(statSync(file).size / 1e6)} MB`;
      printPeak(cwd, `report on ${size}`, "report cases.jsonl");
      printPeak(
        cwd,
        `add on ${size}`,
        `add cases.jsonl --recording --expect fail --to fixtures/${count}.jsonl`,
      );
      rmSync(join(cwd, "fixtures"), { recursive: true });
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
