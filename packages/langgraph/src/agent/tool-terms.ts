import { once, type SchemaOrContract, type Terms, termsOf } from "#engine";
import { declarationsOf } from "./tool-declarations.js";

type ToolContract = SchemaOrContract<unknown, never>;
export type ToolTerms = Terms<unknown> & {
  readonly isFreeText?: true;
  /** Those of the tool's own schema, when these are a contract's. */
  readonly own?: () => Terms<unknown>;
};

/** By the tool's name. A function serves an agent whose tools change from turn to turn. */
export type ToolContracts =
  Readonly<Record<string, ToolContract>> | ((name: string) => ToolContract | undefined);

/** The terms of each tool on offer, worked out when it is called. */
export type Offered = ReadonlyMap<string, () => ToolTerms>;

const knownTerms = new WeakMap<object, Terms<unknown>>();

/** `owner` is the function that was given the contracts. */
export function offer(
  tools: readonly object[],
  contracts: ToolContracts = {},
  owner = "guardMiddleware",
): Offered {
  const offered = new Map<string, () => ToolTerms>();
  for (const { name, schema, isFreeText } of tools.flatMap(declarationsOf)) {
    const read = (): ToolTerms => {
      const contract = contractFor(name, contracts);
      const terms = termsOfTool(contract ?? schema, name);
      if (isFreeText) return { ...terms, isFreeText };
      return contract ? { ...terms, own: () => termsOfTool(schema, name) } : terms;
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

/** Terms are kept by their source, since reading a JSON Schema costs more than checking a call. */
export function termsOfTool(source: unknown, name: string): Terms<unknown> {
  const terms =
    knownTerms.get(source as object) ?? termsOf(source as ToolContract, `The schema of the tool "${name}"`);
  knownTerms.set(source as object, terms);
  return terms;
}
