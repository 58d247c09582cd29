import { compileContract, type CompiledContract, once, type SchemaOrContract } from "#engine";
import { declarationsOf } from "./tool-declarations.js";

type ToolContract = SchemaOrContract<unknown, never>;
export type CompiledTool = CompiledContract<unknown> & {
  readonly isFreeText?: true;
  /** The tool's own schema, when a contract has taken its place. */
  readonly own?: () => CompiledContract<unknown>;
};

/** By the tool's name. A function serves an agent whose tools change from turn to turn. */
export type ToolContracts =
  Readonly<Record<string, ToolContract>> | ((name: string) => ToolContract | undefined);

/** The contract of each tool on offer, worked out when it is called. */
export type Offered = ReadonlyMap<string, () => CompiledTool>;

const knownContracts = new WeakMap<object, CompiledContract<unknown>>();

/** `owner` is the function that was given the contracts. */
export function offer(
  tools: readonly object[],
  contracts: ToolContracts = {},
  owner = "guardMiddleware",
): Offered {
  const offered = new Map<string, () => CompiledTool>();
  for (const { name, schema, isFreeText } of tools.flatMap(declarationsOf)) {
    const read = (): CompiledTool => {
      const contract = contractFor(name, contracts);
      const compiled = compileTool(contract ?? schema, name);
      if (isFreeText) return { ...compiled, isFreeText };
      return contract ? { ...compiled, own: () => compileTool(schema, name) } : compiled;
    };
    offered.set(name, once(read));
  }
  // A contract under a misspelt name would guard nothing.
  const stray = Object.keys(contracts).find((name) => !offered.has(name));
  if (stray === undefined) return offered;
  throw new TypeError(
    `${owner} has a contract for "${stray}", and the tools on offer are: ${[...offered.keys()].join(", ")}. ` +
      "If they change from turn to turn, give tools as a function of the name.",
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
