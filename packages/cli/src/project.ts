import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Tolerance } from "#core";
import { BrokenInput, expectSoundConfig, Gate, type GateConfig } from "#tooling";
import type { Patterns } from "./files/find-files.js";
import type { Io } from "./io.js";

export const CONFIG_FILE = "guarded-node.config.ts";
const CONFIG_FILES = [".ts", ".mts", ".js", ".mjs"].map((ending) => CONFIG_FILE.replace(".ts", ending));

export interface ConfigOptions {
  readonly config?: string;
  readonly tolerance?: Tolerance;
}

export interface Project {
  readonly gate: Gate;
  readonly config: GateConfig;
  readonly fixtures: Patterns;
}

/** The config, with the command line's tolerance in place of its own. A project need not have one. */
export async function loadProject(
  { config: named, tolerance }: ConfigOptions,
  { cwd }: Io,
): Promise<Project> {
  const name = named ?? CONFIG_FILES.find((each) => existsSync(resolve(cwd, each))) ?? CONFIG_FILE;
  const file = resolve(cwd, name);
  if (named !== undefined && !existsSync(file)) throw new BrokenInput(`${named}: no such config file`);
  const config = existsSync(file) ? await importConfig(file, name) : {};
  return {
    gate: new Gate({ ...config, tolerance: tolerance ?? config.tolerance }),
    config,
    fixtures: { from: dirname(file), patterns: [config.fixtures ?? "fixtures"].flat() },
  };
}

async function importConfig(file: string, name: string): Promise<GateConfig> {
  // Here, so that a run with no config does not load a compiler.
  const { createJiti } = await import("jiti");
  try {
    const { default: config } = await createJiti(file, {
      interopDefault: false,
      tsconfigPaths: true,
    }).import<{ default: GateConfig }>(file);
    if (config === undefined) throw new TypeError("it has no default export");
    expectSoundConfig(config);
    return config;
  } catch (error) {
    throw new BrokenInput(`${name}: ${error instanceof Error ? error.message : String(error)}`);
  }
}
