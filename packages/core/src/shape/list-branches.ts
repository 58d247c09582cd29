import type { JsonSchema, Keywords } from "./json-schema.js";
import { valueAt } from "../json/paths.js";

/** Schemas that must all hold, each to be read without its `$ref`, `allOf`, `anyOf` and `oneOf`. */
export type Branch = readonly Keywords[];

const NULL_BRANCH: Branch = [{ type: "null" }];

/** Every way to satisfy all of `schemas`: their intersections multiplied out over their unions. */
export function listBranches(schemas: readonly JsonSchema[], root: JsonSchema): Branch[] {
  const entered = new Set<Keywords>();

  function branchesOf(schema: JsonSchema): Branch[] {
    if (typeof schema === "boolean") return schema ? [[]] : [];
    // A union that holds itself gains nothing by it.
    if (entered.has(schema) || isNever(schema)) return [];
    entered.add(schema);
    const parts: Branch[][] = [[[schema]], ...(schema.allOf ?? []).map(branchesOf)];
    if (schema.$ref !== undefined) parts.push(branchesOf(resolve(schema.$ref, root)));
    if (schema.anyOf) parts.push(schema.anyOf.flatMap(branchesOf));
    if (schema.oneOf) parts.push(schema.oneOf.flatMap(branchesOf));
    entered.delete(schema);
    return schema.nullable ? [...multiply(parts), NULL_BRANCH] : multiply(parts);
  }

  return multiply(schemas.map(branchesOf));
}

function multiply(parts: readonly Branch[][]): Branch[] {
  return parts.reduce<Branch[]>(
    (product, part) => product.flatMap((left) => part.map((right) => [...left, ...right])),
    [[]],
  );
}

function isNever({ not }: Keywords): boolean {
  return not === true || (typeof not === "object" && Object.keys(not).length === 0);
}

/** A reference that leads outside the document, or nowhere, allows anything. */
function resolve(ref: string, root: JsonSchema): JsonSchema {
  if (ref !== "#" && !ref.startsWith("#/")) return true;
  const steps = ref
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return (valueAt(root, steps) as JsonSchema | undefined) ?? true;
}
