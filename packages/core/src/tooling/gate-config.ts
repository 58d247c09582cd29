import type { SchemaOrContract } from "../contract/contract.js";
import { compileContract } from "../contract/define-contract.js";
import { expectKnownOptions } from "../types/misuse.js";
import { readSettings } from "../read/read-settings.js";
import type { Tolerance } from "../types/repair.js";

/** A contract with what the command needs to try it on new replies. */
export interface ContractEntry {
  readonly contract: SchemaOrContract<unknown, never>;
  /** Asks the model once, with the application's real prompt. `index` counts the calls from 0. */
  readonly generate?: (index: number) => unknown;
  /** What the rules get when a case has no context of its own. */
  readonly context?: unknown;
}

/** The default export of `guarded-node.config.ts`. */
export interface GateConfig {
  /** Files, folders or globs, from the config's folder. */
  readonly fixtures?: string | readonly string[];
  readonly contracts?: Readonly<Record<string, SchemaOrContract<unknown, never> | ContractEntry>>;
  /** In place of each contract's own. */
  readonly tolerance?: Tolerance | undefined;
}

/** A misspelt option would leave the gate more lenient than it was meant to be. */
export function expectSoundConfig(config: GateConfig): void {
  expectKnownOptions("The config", config, ["fixtures", "contracts", "tolerance"]);
  const { fixtures = [], contracts = {}, tolerance } = config;
  readSettings({ tolerance });
  if ([fixtures].flat().some((pattern) => typeof pattern !== "string"))
    throw new TypeError("fixtures must be paths or globs.");
  if (Array.isArray(contracts))
    throw new TypeError("contracts must be an object of contracts by name, not a list.");
  for (const [name, given] of Object.entries(contracts)) {
    const entry = toEntry(given);
    expectKnownOptions(`contracts.${name}`, entry, ["contract", "generate", "context"]);
    compileContract(entry.contract, `contracts.${name}`);
  }
}

export function toEntry(given: SchemaOrContract<unknown, never> | ContractEntry): ContractEntry {
  return "contract" in Object(given)
    ? (given as ContractEntry)
    : { contract: given as ContractEntry["contract"] };
}
