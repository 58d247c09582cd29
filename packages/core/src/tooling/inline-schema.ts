import { format as validatorFormats } from "@cfworker/json-schema";
import { z } from "zod";
import { isPlainObject, own } from "../json/paths.js";
import type { PlainJsonSchema } from "../shape/json-schema.js";
import type { Shape } from "../shape/shape.js";
import { toShape } from "../shape/to-shape.js";
import { childShape, nearestObject } from "../shape/unions.js";
import { jsonSchemaLibrary } from "../target/libraries/json-schema-library.js";
import { asSchema } from "../target/libraries/library-of.js";
import { isJsonSchema, type SchemaNode, subschemas } from "../target/libraries/read-json-schema.js";
import { once } from "../types/maybe-promise.js";
import { BrokenInput } from "./parse-line.js";

const ANY_TYPE = ["object", "array", "string", "number", "boolean", "null"];

/** A fixture's `schema`. In this stored format a `default` fills a missing key, and a `format` is zod's. */
export function inlineSchema(given: unknown): PlainJsonSchema {
  const schema: unknown = typeof given === "boolean" ? { allOf: [given] } : structuredClone(given);
  if (!isJsonSchema(schema))
    throw new BrokenInput("the JSON Schema cannot be used: it is data, or a wrapper around a schema");
  try {
    for (const [node] of subschemas(schema)) spellOut(node);
    const library = jsonSchemaLibrary(schema, zodFormat);
    const shape = once(() => toShape(library.toJsonSchema() ?? true));
    return asSchema({
      ...library,
      judge: (value) => library.judge(withDefaults(value, shape())),
    });
  } catch (error) {
    throw new BrokenInput((error as Error).message.replace(/^The/, "the").replace(/\.$/, ""));
  }
}

function spellOut(node: SchemaNode): void {
  const { required, properties } = node;
  if (Array.isArray(required))
    node.required = required.filter((key) => own(own(properties, key), "default") === undefined);
  else delete node.required;
  if (properties || node.items || node.prefixItems) node.type ??= ANY_TYPE;
}

/** The validator has one table of formats for all its users, so zod's go in under names of their own. */
function zodFormat(format: string): string {
  const name = `zod:${format}`;
  if (!Object.hasOwn(validatorFormats, name)) {
    const schema = z.fromJSONSchema({ type: "string", format });
    validatorFormats[name] = (text) => schema.safeParse(text).success;
  }
  return name;
}

function withDefaults(value: unknown, shape: Shape | undefined): unknown {
  if (!shape) return value;
  const inside = (held: unknown, step: string | number): unknown =>
    Object(held) === held ? withDefaults(held, childShape(shape, value, step)) : held;
  if (Array.isArray(value)) return value.map(inside);
  if (!isPlainObject(value)) return value;
  const defaults = (nearestObject(shape, value)?.fields ?? [])
    .filter((field) => field.shape.default !== undefined && !Object.hasOwn(value, field.key))
    .map((field) => [field.key, field.shape.default]);
  return Object.fromEntries([
    ...Object.entries(value).map(([key, held]) => [key, inside(held, key)]),
    ...defaults,
  ]);
}
