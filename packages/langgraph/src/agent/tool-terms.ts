import { z } from "zod";
import { once, type SchemaOrContract, type Terms, termsOf } from "#engine";

type ToolContract = SchemaOrContract<unknown, never>;
type Tool = { readonly name?: unknown; readonly schema?: unknown };

/** By the tool's name. A function serves an agent whose tools change from turn to turn. */
export type ToolContracts =
  Readonly<Record<string, ToolContract>> | ((name: string) => ToolContract | undefined);

/** The terms of each tool on offer, worked out when it is called. */
export type Offered = ReadonlyMap<string, () => Terms<unknown>>;

const ownTerms = new WeakMap<Tool, Terms<unknown>>();

export function offer(tools: readonly Tool[], contracts: ToolContracts = {}): Offered {
  const contractFor = (name: string): ToolContract | undefined =>
    typeof contracts === "function"
      ? contracts(name)
      : Object.hasOwn(contracts, name)
        ? contracts[name]
        : undefined;
  const offered = new Map<string, () => Terms<unknown>>();
  for (const tool of tools) {
    const { name } = tool;
    if (typeof name !== "string") continue;
    const contract = contractFor(name);
    offered.set(
      name,
      once(() => (contract ? termsOf(contract, `tools.${name}`) : termsOfTool(tool))),
    );
  }
  // A contract under a misspelt name would guard nothing.
  const stray = Object.keys(contracts).find((name) => !offered.has(name));
  if (stray === undefined) return offered;
  throw new TypeError(
    `guardMiddleware has a contract for "${stray}", and the agent's tools are: ${[...offered.keys()].join(", ")}. ` +
      "If they change from turn to turn, give tools as a function of the name.",
  );
}

function termsOfTool(tool: Tool): Terms<unknown> {
  const terms = ownTerms.get(tool) ?? termsOf(toSchema(tool.schema), "A tool's schema");
  ownTerms.set(tool, terms);
  return terms;
}

function toSchema(schema: unknown): z.ZodType {
  if ("~standard" in Object(schema)) return schema as z.ZodType;
  try {
    return z.fromJSONSchema(schema as z.core.JSONSchema.JSONSchema);
  } catch {
    // zod lacks some keywords, such as `not`. The tool still checks its own schema before it runs.
    return z.looseObject({});
  }
}
