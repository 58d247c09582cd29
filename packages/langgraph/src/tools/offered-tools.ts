import { compileContract, type CompiledContract, once, type SchemaOrContract } from "#engine";
import { declarationsOf } from "./tool-declarations.js";

type ToolContract = SchemaOrContract<unknown, never>;
export type CompiledTool = CompiledContract<unknown> & {
  /** The tool's own schema, when a contract has taken its place. */
  readonly own?: () => CompiledContract<unknown>;
};

/** By the tool's name. A function serves an agent whose tools change from turn to turn. */
export type ToolContracts =
  Readonly<Record<string, ToolContract>> | ((name: string) => ToolContract | undefined);

/** The contract of each tool on offer, worked out when it is called. */
export type Offered = ReadonlyMap<string, () => CompiledTool>;

const knownContracts = new WeakMap<object, CompiledContract<unknown>>();

export function offer(tools: readonly object[], contracts: ToolContracts = {}): Offered {
  const offered = new Map<string, () => CompiledTool>();
  for (const { name, schema, isFreeText } of tools.flatMap(declarationsOf)) {
    const read = (): CompiledTool => {
      const contract = contractFor(name, contracts);
      const given = compileTool(contract ?? schema, name);
      // By its name the reader knows a call that is written out with that name.
      const compiled = { ...given, target: Object.create(given.target, { name: { value: name } }) };
      return contract && !isFreeText ? { ...compiled, own: () => compileTool(schema, name) } : compiled;
    };
    offered.set(name, once(read));
  }
  return offered;
}

/** A contract under a misspelt name would guard nothing. `isMistake` picks among those that name no tool on offer. */
export function expectContractsUsed(
  owner: string,
  contracts: ToolContracts = {},
  offered: Offered,
  isMistake: (name: string) => boolean = () => true,
): void {
  const stray = Object.keys(contracts).find((name) => !offered.has(name) && isMistake(name));
  if (stray === undefined) return;
  throw new TypeError(
    `${owner} has a contract for "${stray}", and the tools on offer are: ${[...offered.keys()].join(", ")}. ` +
      "Check its spelling. If the tools change from turn to turn, give tools as a function of the name.",
  );
}

export function contractFor(name: string, contracts: ToolContracts): ToolContract | undefined {
  if (typeof contracts === "function") return contracts(name);
  return Object.hasOwn(contracts, name) ? contracts[name] : undefined;
}

/** Contracts are kept by their source, since reading a JSON Schema costs more than checking a call. */
export function compileTool(source: unknown, name: string): CompiledContract<unknown> {
  const compiled =
    knownContracts.get(source as object) ??
    compileContract(source as ToolContract, `The schema of the tool "${name}"`);
  knownContracts.set(source as object, compiled);
  return compiled;
}
