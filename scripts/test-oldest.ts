// Runs the adapter's tests and type tests on the oldest versions that the peers allow, in a copy of the checkout.
// The copy keeps the build that was made against the newest, since that is what a user installs.
// Arguments go to vitest.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };
import { root } from "../test/support/snippets.js";
import { expectEntryTypes, typescript5 } from "./entry-types.js";

const PEERS = ["@langchain/core", "@langchain/langgraph", "langchain"] as const;
const oldest = Object.fromEntries(PEERS.map((name) => [name, manifest.peerDependencies[name].slice(1)]));

/** Releases of the same age, which load beside those. */
const COMPANIONS = {
  "@langchain/anthropic": "1.3.26",
  "@langchain/langgraph-checkpoint": "1.0.0",
  "@langchain/langgraph-checkpoint-postgres": "1.0.0",
  "@langchain/openai": "1.4.4",
  deepagents: "1.8.8",
};

/** Any other test runs, so a new one is not forgotten. */
const LEFT_OUT = [
  // These do not use LangChain.
  "packages/{core,cli}/**",
  "test/{cli,corpus,properties}/**",
  "test/{layers,loaded-modules,neutral-bundle,public-api}.test.ts",
  // These are written for the newest clients.
  "test/providers/**",
  "test/{docs,examples,model-benchmark}.test.ts",
];

const copy = mkdtempSync(join(tmpdir(), "guarded-node-oldest-"));

function run(...args: string[]): void {
  const env = { ...process.env, TEST_OLDER_VERSIONS: "1" };
  execFileSync("npx", args, { cwd: copy, env, stdio: "inherit" });
}

try {
  cpSync(fileURLToPath(root), copy, {
    recursive: true,
    filter: (path) => !["node_modules", ".git", ".env", "snippets"].includes(basename(path)),
  });
  // As overrides, so that langchain does not bring a newer LangGraph of its own. The lockfile holds the rest.
  const pnpm = { overrides: { ...oldest, ...COMPANIONS } };
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, pnpm }));
  run("-y", "pnpm@10.34.10", "install", "--no-frozen-lockfile", "--ignore-scripts", "--loglevel=error");
  for (const [name, version] of Object.entries(oldest)) {
    const installed = JSON.parse(readFileSync(join(copy, "node_modules", name, "package.json"), "utf8"));
    assert.equal(installed.version, version, `${name} is not at its oldest version.`);
    console.log(`${name} ${version}`);
  }

  expectEntryTypes(copy, "nodenext");
  const typeTests = { extends: "./tsconfig.json", include: ["."] };
  writeFileSync(join(copy, "test/types/oldest.json"), JSON.stringify(typeTests));
  run(...typescript5, "-p", "test/types/oldest.json");
  run("vitest", "run", ...LEFT_OUT.flatMap((glob) => ["--exclude", glob]), ...process.argv.slice(2));
} finally {
  rmSync(copy, { recursive: true, force: true });
}
