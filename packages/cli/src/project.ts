import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Tolerance } from "#core";
import {
  BrokenInput,
  conform,
  expectKnownOptions,
  Gate,
  type GateConfig,
  termsOf,
  ToleranceSchema,
} from "#engine";
import type { Patterns } from "./files/find-files.js";
import type { Io } from "./io.js";

export const CONFIG_FILE = "guarded-node.config.ts";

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
  const file = resolve(cwd, named ?? CONFIG_FILE);
  if (named !== undefined && !existsSync(file)) throw new BrokenInput(`${named}: no such config file`);
  const config = existsSync(file) ? await importConfig(file, named ?? CONFIG_FILE) : {};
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
    expectKnownOptions("Its default export", config, ["fixtures", "contracts", "tolerance"]);
    if (config.tolerance !== undefined) conform(config.tolerance, ToleranceSchema);
    if ([config.fixtures ?? []].flat().some((pattern) => typeof pattern !== "string"))
      throw new TypeError("fixtures must be paths or globs.");
    for (const [key, entry] of Object.entries(config.contracts ?? {})) {
      termsOf(
        "contract" in Object(entry) ? (entry as { contract: never }).contract : (entry as never),
        `contracts.${key}`,
      );
    }
    return config;
  } catch (error) {
    throw new BrokenInput(`${name}: ${error instanceof Error ? error.message : String(error)}`);
  }
}
