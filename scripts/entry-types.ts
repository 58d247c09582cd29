import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };

/** For `npx`. It is no dependency, since its `tsc` would take the place of the one that builds. */
export const typescript5 = ["-y", "--package", "typescript@5.9.3", "tsc"];

const PROGRAM = `
  ${Object.keys(manifest.exports)
    .map((path, index) => `export * as entry${index} from "${manifest.name}${path.slice(1)}";`)
    .join("\n")}
  import { guardedNode } from "guarded-node";
  import { z } from "zod";
  // @ts-expect-error The option's type comes from the core, and is not \`any\`.
  guardedNode(() => "", { output: z.string(), into: "answer", retryOn: ["no such failure"] });
`;

/**
 * Compiles every entry point as `project` sees it. Under `skipLibCheck`, an import that our declarations cannot
 * resolve would silently be `any`. So this goes without, and leaves out the errors in other packages.
 */
export function expectEntryTypes(project: string, moduleResolution: "nodenext" | "node"): void {
  const module = moduleResolution === "node" ? "esnext" : "nodenext";
  const compilerOptions = {
    module,
    moduleResolution,
    target: "es2023",
    strict: true,
    noEmit: true,
    types: [],
  };
  writeFileSync(join(project, "entries.mts"), PROGRAM);
  writeFileSync(join(project, "entries.json"), JSON.stringify({ compilerOptions, files: ["entries.mts"] }));
  const args = [...typescript5, "-p", "entries.json", "--listFiles"];
  const { stdout, stderr } = spawnSync("npx", args, { cwd: project, encoding: "utf8", maxBuffer: 2 ** 26 });
  assert.match(stdout, /dist\/engine\.d\.ts/, `TypeScript did not reach the core's types.\n${stderr}`);
  const errors = stdout.split("\n").filter((line) => /\berror TS\d+/.test(line));
  const ours = errors.filter((line) => !/^[^(]*node_modules\/(?!@?guarded-node\/)/.test(line));
  assert.deepEqual(ours, []);
}
