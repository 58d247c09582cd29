import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

const both = (outcome) => [outcome, outcome];

test.each([false, true])(
  "in a bundle with minify: %s, a node and guard() tell bad replies from other errors",
  async (minify) => {
    const folder = mkdtempSync(join(tmpdir(), "bundle-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const outfile = join(folder, "app.mjs");
    await build({
      entryPoints: [fileURLToPath(new URL("bundled-app.ts", import.meta.url))],
      bundle: true,
      platform: "node",
      format: "esm",
      banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
      minify,
      outfile,
    });
    expect(JSON.parse(execFileSync(process.execPath, [outfile], { encoding: "utf8", env: {} }))).toEqual({
      cut: both("truncated"),
      filtered: both("refused"),
      prose: both("syntax"),
      "prose, with JSON Schema": both("syntax"),
      "prose, from Responses": both("syntax"),
      "wrong type": both("schema"),
      "wrong type, with zod 3": both("schema"),
      "garbled body": both("throws"),
      "bug in fetch": both("throws"),
      "bug after the call": both("throws"),
      "bug in a method named like the SDK's": both("throws"),
      "bug in a function named like the SDK's": both("throws"),
      "own schema's error": both("throws"),
      "a parser's error": "syntax",
      "a parser's output": { n: 200 },
    });
  },
  60_000,
);
