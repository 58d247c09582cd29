import type { Contract } from "../contract/contract.js";
import { defineContract, isContract, compileContract } from "../contract/define-contract.js";
import { parseJson } from "../read/parse-json.js";
import type { Tolerance } from "../types/repair.js";
import type { MaybePromise } from "../types/target.js";
import type { Verdict } from "../types/verdict.js";
import { BrokenInput } from "./broken-input.js";
import type { Fixture } from "./fixture.js";
import { type ContractEntry, expectSoundConfig, type GateConfig, toEntry } from "./gate-config.js";
import { inlineSchema } from "./inline-schema.js";

/** A reply, and what it is to be read by. */
export type Case = Pick<Fixture, "raw" | "contract" | "schema" | "context" | "finish"> & {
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
