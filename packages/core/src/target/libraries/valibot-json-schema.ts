import type { Keywords } from "../../shape/json-schema.js";
import { type Convert, convertGraph, objectKeywords } from "./convert-graph.js";

/** The public properties of valibot's schemas and actions. Which of them are there depends on `type`. */
export interface ValibotNode {
  readonly kind: "schema" | "validation" | "transformation" | "metadata";
  readonly type: string;
  readonly pipe?: readonly ValibotNode[];
  readonly entries: Readonly<Record<string, ValibotNode>>;
  readonly options: readonly ValibotNode[];
  readonly items: readonly ValibotNode[];
  readonly item: ValibotNode;
  readonly key: ValibotNode;
  readonly value: ValibotNode;
  readonly rest: ValibotNode;
  readonly wrapped: ValibotNode;
  readonly getter: () => ValibotNode;
  readonly literal: unknown;
  readonly default?: unknown;
  readonly requirement: unknown;
  readonly description: string;
}

const FORMATS = new Set(["email", "url", "uuid", "iso_date", "iso_timestamp", "ipv4", "ipv6", "base64"]);

/** valibot offers no JSON Schema without a second package. What we do not know takes anything. */
export function valibotJsonSchema(root: ValibotNode): Keywords {
  return convertGraph(root, (schema, convert) => {
    const keywords = keywordsOf(schema, convert);
    let transformed = false;
    for (const action of actionsOf(schema)) {
      // Once the value is transformed, checks say nothing about the input.
      transformed ||= action.kind === "transformation" && !action.type.startsWith("trim");
      if (action.type === "description") keywords.description = action.description;
      else if (!transformed) Object.assign(keywords, checkKeywords(action, schema.type));
    }
    return keywords;
  });
}

function actionsOf({ pipe = [] }: ValibotNode): ValibotNode[] {
  return pipe.flatMap((step) => (step.kind === "schema" ? actionsOf(step) : [step]));
}

function keywordsOf(schema: ValibotNode, convert: Convert<ValibotNode>): Keywords {
  const object = (): Keywords => objectKeywords(schema.entries, convert, isOptional);
  const tuple = (): Keywords => ({
    type: "array",
    prefixItems: schema.items.map(convert),
    minItems: schema.items.findLastIndex((item) => !isOptional(item)) + 1,
  });
  const wrapper = (): Keywords => ({
    allOf: [convert(schema.wrapped)],
    default: typeof schema.default === "function" ? undefined : schema.default,
  });
  switch (schema.type) {
    case "string":
    case "number":
    case "boolean":
    case "null":
      return { type: schema.type };
    case "bigint":
    case "date":
      return { "x-native": schema.type };
    case "never":
    case "undefined":
      return { not: {} };
    case "literal":
      return { const: schema.literal };
    case "picklist":
    case "enum":
      return { enum: schema.options };
    case "array":
      return { type: "array", items: convert(schema.item) };
    case "tuple":
    case "strict_tuple":
      return { ...tuple(), items: false, maxItems: schema.items.length };
    case "loose_tuple":
      return tuple();
    case "tuple_with_rest":
      return { ...tuple(), items: convert(schema.rest) };
    case "object":
      return object();
    case "strict_object":
    case "loose_object":
      return { ...object(), additionalProperties: schema.type === "loose_object" };
    case "object_with_rest":
      return { ...object(), additionalProperties: convert(schema.rest) };
    case "record":
      return {
        type: "object",
        propertyNames: convert(schema.key),
        additionalProperties: convert(schema.value),
      };
    case "union":
    case "variant":
      return { anyOf: schema.options.map(convert) };
    case "intersect":
      return { allOf: schema.options.map(convert) };
    case "nullable":
    case "nullish":
      return { ...wrapper(), nullable: true };
    case "lazy": {
      // A getter that reads the input, or is async, has no one answer.
      const inner = schema.getter.length === 0 ? schema.getter() : undefined;
      return inner?.kind === "schema" ? { allOf: [convert(inner)] } : {};
    }
    default:
      return "wrapped" in schema ? wrapper() : {};
  }
}

function isOptional(schema: ValibotNode): boolean {
  return /^(?:optional|exact_optional|nullish)$/.test(schema.type) || "fallback" in schema;
}

function checkKeywords({ type, requirement }: ValibotNode, schemaType: string): Keywords {
  const [min, max] = schemaType === "array" ? ["minItems", "maxItems"] : ["minLength", "maxLength"];
  if (FORMATS.has(type)) return { format: type };
  if (type === "regex" && requirement instanceof RegExp) return { pattern: requirement.source };
  if (type === "integer" || type === "safe_integer") return { type: "integer" };
  if (type === "non_empty") return { [min]: 1 };
  if (typeof requirement !== "number") return {};
  const names: Readonly<Record<string, string[]>> = {
    min_length: [min],
    max_length: [max],
    length: [min, max],
    min_value: ["minimum"],
    max_value: ["maximum"],
    gt_value: ["exclusiveMinimum"],
    lt_value: ["exclusiveMaximum"],
    multiple_of: ["multipleOf"],
  };
  return Object.fromEntries((names[type] ?? []).map((name) => [name, requirement]));
}
