// Installs the library as a user would, outside the checkout, and follows the README and the gate's guide there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expectEntryTypes } from "./entry-types.js";
import { followGateGuide } from "./follow-gate-guide.js";
import manifest from "../package.json" with { type: "json" };
import { root, snippetsOf } from "../test/support/snippets.js";

const checkout = fileURLToPath(root);
const scratch = mkdtempSync(join(tmpdir(), "guarded-node-"));
const versions: Record<string, string> = { ...manifest.dependencies, ...manifest.devDependencies };
const alongside = ["@langchain/core", "@langchain/langgraph", "langchain", "zod", "tsx"].map(
  (name) => `${name}@${versions[name]}`,
);

function run(cwd: string, command: string, ...args: string[]): string {
  const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0", LANGSMITH_TRACING: "false" };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function pack(name: string, ...filter: string[]): string[] {
  const folder = join(scratch, name);
  run(checkout, "npx", "-y", "pnpm@10.34.10", ...filter, "pack", "--pack-destination", folder);
  return readdirSync(folder).map((file) => join(folder, file));
}

function lint(tarball: string): void {
  run(checkout, "npx", "publint", "--strict", tarball);
  // The command has no types to check.
  if (tarball.includes("guarded-node-cli")) return;
  // attw cannot follow the adapter's "#core" into another package, though TypeScript does.
  run(
    checkout,
    "npx",
    "attw",
    tarball,
    "--profile",
    "esm-only",
    "--ignore-rules",
    "internal-resolution-error",
  );
}

function runReadmeExample(route: string, sources: string[]): void {
  const project = join(scratch, `from-${route}`);
  const [example] = snippetsOf("README.md");
  assert.ok(example?.code && example.output, "The README begins with an example and its output.");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  writeFileSync(join(project, "app.mts"), example.code);
  run(project, "npm", "install", "--no-audit", "--no-fund", "--loglevel=error", ...sources, ...alongside);
  assert.equal(run(project, "npx", "tsx", "app.mts"), example.output);
  followGateGuide(project);
  if (route !== "git") expectEntryTypes(project, "node");
  console.log(`Installed from ${route}: the README's example runs, and the gate goes red and then green.`);
}

const WITHOUT_PEERS = `
  import { parseJson } from "guarded-node/core";
  import { isGuardEvent } from "guarded-node/events";
  console.log(JSON.stringify([parseJson("Sure! {n: 1,}").value, isGuardEvent({})]));
`;

function runWithoutPeers(route: string, sources: string[]): void {
  const project = join(scratch, `alone-from-${route}`);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run(project, "npm", "install", "--no-audit", "--no-fund", "--loglevel=error", ...sources);
  const installed = readdirSync(join(project, "node_modules"));
  assert.deepEqual(
    installed.filter((name) => name.includes("langchain")),
    [],
  );
  assert.equal(run(project, "node", "--input-type=module", "--eval", WITHOUT_PEERS), '[{"n":1},false]\n');
  console.log(`Installed from ${route}, alone: the core and the events run without LangChain.`);
}

try {
  const whole = pack("whole");
  const parts = pack("parts", "--filter", "./packages/*");
  for (const tarball of [...whole, ...parts]) lint(tarball);
  console.log("publint and attw pass.");
  runWithoutPeers("tarball", whole);
  runWithoutPeers("packages", parts);
  runReadmeExample("tarball", whole);
  runReadmeExample("packages", parts);
  runReadmeExample("git", [`git+${root.href.replace(/\/$/, "")}`]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
