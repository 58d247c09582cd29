import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Keywords } from "../../shape/json-schema.js";
import type { Path } from "../../types/verdict.js";
import {
  type Bound,
  type Complaint,
  type ComplaintDetail,
  type Library,
  listComplaints,
  standardJudge,
  toPath,
} from "../../validate/library.js";
import { type Convert, convertGraph, objectKeywords } from "./schema-graph.js";

interface ValibotIssue extends StandardSchemaV1.Issue {
  readonly kind: string;
  readonly type: string;
  readonly input: unknown;
  readonly expected: string | null;
  readonly requirement?: unknown;
  readonly issues?: readonly ValibotIssue[];
  readonly path?: readonly { readonly key: PropertyKey; readonly origin: "key" | "value" }[];
}

const STOCK_MESSAGE = /^Invalid [\w -]+: (?:Expected|Received) /;

const BOUNDS: Readonly<Record<string, Pick<Bound, "side" | "exclusive">>> = {
  min_length: { side: "min" },
  max_length: { side: "max" },
  length: { side: "exact" },
  min_value: { side: "min" },
  max_value: { side: "max" },
  gt_value: { side: "min", exclusive: true },
  lt_value: { side: "max", exclusive: true },
};

export function valibotLibrary(schema: StandardSchemaV1): Library {
  return {
    judge: standardJudge(schema, (issue: ValibotIssue) => toComplaint(issue, [])),
    toJsonSchema: () => valibotJsonSchema(schema as StandardSchemaV1 & ValibotNode),
  };
}

function toComplaint(issue: ValibotIssue, base: Path): Complaint {
  const path = [...base, ...toPath(issue.path)];
  const message = STOCK_MESSAGE.test(issue.message) ? undefined : issue.message;
  // A missing key is a complaint about the key too, and has no input.
  const ofKey = issue.path?.at(-1)?.origin === "key" && issue.input !== undefined;
  if (ofKey && issue.type === "strict_object") return { kind: "unknown-key", path, message };
  return { ...detailOf(issue, path), path, message, input: issue.input, ofKey };
}

function detailOf({ kind, type, requirement, expected, issues }: ValibotIssue, path: Path): ComplaintDetail {
  // The issues of all the branches come in one list.
  if (type === "union")
    return {
      kind: "union",
      branches: () =>
        listComplaints(issues ?? [], (issue) => toComplaint(issue, path)).map((complaint) => [complaint]),
    };
  if (kind === "schema")
    return { kind: "mismatch", type: expected?.replace(/^[A-Z]\w+$/, (name) => name.toLowerCase()) };
  const bound = BOUNDS[type];
  if (bound) return { kind: "bound", ...bound, limit: requirement };
  if (type === "non_empty") return { kind: "bound", side: "min", limit: 1 };
  if (type === "integer" || type === "safe_integer") return { kind: "mismatch", type: "integer" };
  if (type === "multiple_of") return { kind: "multiple", divisor: requirement };
  if (requirement instanceof RegExp || typeof requirement === "string" || type === "url") {
    return { kind: "format", format: type, operand: requirement };
  }
  return { kind: "other", expected: expected ? `${type.replaceAll("_", " ")} ${expected}` : undefined };
}

/** The public properties of valibot's schemas and actions. Which of them are there depends on `type`. */
interface ValibotNode {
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
function valibotJsonSchema(root: ValibotNode): Keywords {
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
