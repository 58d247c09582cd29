import type { Contract, SchemaOrContract } from "../contract/contract.js";
import { compileContract, defineContract, isContract } from "../contract/define-contract.js";
import { evaluate } from "../contract/evaluate.js";
import { ListField } from "../loop/several/list-field.js";
import { expectList, listKeys } from "../loop/several/options.js";
import { parseJson } from "../read/parse-json.js";
import { readSettings } from "../read/read-settings.js";
import { toModelReply } from "../reply/model-reply.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import { expectKnownOptions } from "../types/misuse.js";
import type { Tolerance } from "../types/repair-codes.js";
import type { Verdict } from "../types/verdict.js";
import type { Fixture } from "./fixture.js";
import { inlineSchema } from "./inline-schema.js";
import { BrokenInput } from "./parse-line.js";

/** A contract with what the command needs to try it on new replies. */
export interface ContractEntry {
  /** The schema or contract that replies are checked against. */
  readonly contract: SchemaOrContract<unknown, never>;
  /** Asks the model once, with the application's real prompt. `index` counts the calls from 0. */
  readonly generate?: (index: number) => unknown;
  /** What the rules get when a case has no context of its own. */
  readonly context?: unknown;
}

/**
 * Tells the `guarded-node` command and `testFixtures` how to check saved replies. It is the default export of
 * `guarded-node.config.ts`.
 *
 * @example
 * export default { fixtures: "fixtures", contracts: { route: Route } } satisfies GateConfig;
 */
export interface GateConfig {
  /**
   * Where the command finds fixtures: files, folders or globs, from the config's folder. Default
   * `"fixtures"`.
   */
  readonly fixtures?: string | readonly string[];
  /** Your schemas or contracts, under the names by which fixtures refer to them. */
  readonly contracts?: Readonly<Record<string, SchemaOrContract<unknown, never> | ContractEntry>>;
  /** Which repairs a reply may need, in place of each contract's own setting. A fixture's own comes first. */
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

function toEntry(given: SchemaOrContract<unknown, never> | ContractEntry): ContractEntry {
  return "contract" in Object(given)
    ? (given as ContractEntry)
    : { contract: given as ContractEntry["contract"] };
}

/** A reply, and what it is to be read by. */
export type Case = Pick<Fixture, "raw" | "contract" | "schema" | "context" | "finish" | "listPart"> & {
  readonly tolerance?: Tolerance | undefined;
};

/** So that a file with a new schema on each line does not fill memory. */
const MAX_KEPT_CONTRACTS = 256;

/** Reads replies as the application would, by the contracts of a config. */
export class Gate {
  readonly #config: GateConfig;
  readonly #contracts = new Map<string, Contract<unknown>>();

  constructor(config: GateConfig) {
    expectSoundConfig(config);
    this.#config = config;
  }

  check(reply: Case): MaybePromise<Verdict<unknown>> {
    const { raw, finish, tolerance = this.#config.tolerance } = reply;
    const contract = this.contractFor(reply);
    if (reply.listPart) return checkListPart(reply, reply.listPart, contract);
    if (!contract) return parseJson(raw, { tolerance, finish });
    const context =
      reply.context === undefined && reply.contract !== undefined
        ? this.entry(reply.contract).context
        : reply.context;
    return contract.check(raw, { context, finish }).catch((error: unknown) => {
      const hint = context === undefined ? ' If its rules need a "context", give one.' : "";
      throw new BrokenInput(
        `the contract threw: ${error instanceof Error ? error.message : String(error)}.${hint}`,
      );
    });
  }

  contractFor({
    contract: name,
    schema,
    tolerance = this.#config.tolerance,
  }: Omit<Case, "raw">): Contract<unknown> | undefined {
    if (name === undefined && schema === undefined) return undefined;
    const key = JSON.stringify([name, schema, tolerance]);
    let contract = this.#contracts.get(key);
    if (!contract) {
      const source = name === undefined ? inlineSchema(schema) : this.entry(name).contract;
      contract = !isContract(source)
        ? defineContract({ name, schema: source, tolerance })
        : compileContract(source, "contract").redefine({ tolerance });
      if (this.#contracts.size >= MAX_KEPT_CONTRACTS) this.#contracts.clear();
      this.#contracts.set(key, contract);
    }
    return contract;
  }

  entry(name: string): ContractEntry {
    const { contracts = {} } = this.#config;
    const found = Object.hasOwn(contracts, name) ? contracts[name] : undefined;
    if (found) return toEntry(found);
    const names = Object.keys(contracts).join(", ");
    throw new BrokenInput(
      `unknown contract "${name}": ${names ? `the config has ${names}` : "no guarded-node.config.ts here names any"}`,
    );
  }
}

/** As the loop does before the list is joined: by the items alone or the other fields alone, and without the rules. */
async function checkListPart(
  { raw, finish }: Case,
  { at, holds }: NonNullable<Case["listPart"]>,
  contract: Contract<unknown> | undefined,
): Promise<Verdict<unknown>> {
  if (!contract) throw new BrokenInput('"listPart" needs "contract" or "schema"');
  try {
    const whole = compileContract(contract, "contract");
    const field = new ListField(listKeys(at || undefined));
    expectList(field, whole);
    const part = holds === "items" ? field.itemsContract(whole) : field.fieldsContract(whole);
    return await evaluate({ ...toModelReply(raw), ...(finish && { finish }) }, part, {
      context: () => undefined,
    });
  } catch (error) {
    throw new BrokenInput(
      `"listPart" cannot be checked: ${error instanceof Error ? error.message : String(error)}`,
    );
  }
}
