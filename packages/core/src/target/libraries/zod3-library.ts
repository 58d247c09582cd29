import type { ZodFirstPartySchemaTypes, ZodIssue, ZodNumberCheck, ZodStringCheck, ZodType } from "zod/v3";
import { own } from "../../json/paths.js";
import type { Keywords } from "../../shape/json-schema.js";
import { andThen } from "../../types/maybe-promise.js";
import {
  type Complaint,
  type ComplaintDetail,
  type Library,
  listComplaints,
} from "../../validate/library.js";
import { anyReachable, type Convert, convertGraph, objectKeywords } from "./schema-graph.js";

/** zod 3 does not say whose words a message is, so its own are known by sight. */
const STOCK_MESSAGE = new RegExp(
  [
    "^(?:Required|Invalid|Invalid input)$",
    "^Invalid (?:email|url|uuid|date|time|datetime|duration|emoji|nanoid|cuid2?|ulid|ip|cidr|jwt|base64(?:url)?)$",
    "^Invalid (?:input: must|literal value,|enum value\\.|discriminator value\\.) ",
    "^Expected .*, received \\w+$",
    "^(?:String|Array) must contain (?:at least|at most|exactly|over|under|more than|less than) \\d+ \\w+\\(s\\)$",
    "^(?:Number|BigInt|Date) must be (?:greater than|less than|smaller than|exactly|a multiple of|finite)",
    "^Unrecognized key\\(s\\)",
  ].join("|"),
);

export function isZod3(schema: unknown): schema is ZodType<unknown> {
  return typeof own(own(schema, "_def"), "typeName") === "string";
}

/** Its `~standard.validate` would run an async refinement twice. */
export function zod3Library(schema: ZodType<unknown>): Library {
  let async: boolean | undefined;
  return {
    judge(value) {
      async ??= anyReachable(schema, childrenOf, callsUser);
      return andThen(async ? schema.safeParseAsync(value) : schema.safeParse(value), (result) =>
        result.success
          ? { value: result.data }
          : { complaints: listComplaints(result.error.issues, toComplaints) },
      );
    },
    toJsonSchema: () => zod3JsonSchema(schema),
  };
}

function childrenOf(schema: ZodType<unknown>): ZodType<unknown>[] {
  const { _def: def } = schema as ZodFirstPartySchemaTypes;
  const parts: unknown[] = Object.values(def).flat();
  if ("shape" in def) parts.push(...Object.values(def.shape()));
  if ("getter" in def) parts.push(def.getter());
  return parts.filter(isZod3);
}

function callsUser(schema: ZodType<unknown>): boolean {
  return "effect" in schema._def;
}

function toComplaints(issue: ZodIssue): Complaint[] {
  const { path } = issue;
  const message = STOCK_MESSAGE.test(issue.message) ? undefined : issue.message;
  if (issue.code !== "unrecognized_keys") return [{ ...detailOf(issue), path, message }];
  return issue.keys.map((key) => ({ kind: "unknown-key", path: [...path, key], message }));
}

function detailOf(issue: ZodIssue): ComplaintDetail {
  switch (issue.code) {
    case "invalid_type":
      return { kind: "mismatch", type: issue.expected };
    case "invalid_date":
      return { kind: "mismatch", type: "date" };
    case "invalid_literal":
      return { kind: "mismatch", options: [issue.expected] };
    case "invalid_enum_value":
    case "invalid_union_discriminator":
      return { kind: "mismatch", options: issue.options };
    case "invalid_union":
      return {
        kind: "union",
        branches: () => issue.unionErrors.map((branch) => listComplaints(branch.issues, toComplaints)),
      };
    case "too_small":
      return {
        kind: "bound",
        side: issue.exact ? "exact" : "min",
        limit: issue.minimum,
        exclusive: !issue.inclusive,
      };
    case "too_big":
      return {
        kind: "bound",
        side: issue.exact ? "exact" : "max",
        limit: issue.maximum,
        exclusive: !issue.inclusive,
      };
    case "not_multiple_of":
      return { kind: "multiple", divisor: issue.multipleOf };
    case "invalid_string": {
      const rule = issue.validation;
      if (typeof rule === "string") return { kind: "format", format: rule };
      if ("startsWith" in rule) return { kind: "format", format: "starts_with", operand: rule.startsWith };
      if ("endsWith" in rule) return { kind: "format", format: "ends_with", operand: rule.endsWith };
      return { kind: "format", format: "includes", operand: rule.includes };
    }
    default:
      return { kind: "other" };
  }
}

type Zod3Schema = ZodType<unknown>;
type AnyDef = ZodFirstPartySchemaTypes["_def"];
/** `typeName` is an enum, which would take an import of all zod 3 to compare with. */
type Named<Def> = Def extends AnyDef ? Omit<Def, "typeName"> & { typeName: `${Def["typeName"]}` } : never;
type Def = Named<AnyDef>;

const REWRITES_TEXT = new Set(["trim", "toLowerCase", "toUpperCase"]);

/** zod 3 offers no JSON Schema, so we read its definitions. What we do not know takes anything. */
function zod3JsonSchema(root: Zod3Schema): Keywords {
  return convertGraph(root, (schema, convert) => ({
    ...keywordsOf(schema._def as Def, convert),
    ...(own(schema._def, "coerce") === true && { "x-casts": true }),
    description: schema.description,
  }));
}

function keywordsOf(def: Def, convert: Convert<Zod3Schema>): Keywords {
  switch (def.typeName) {
    case "ZodString":
      return Object.assign({ type: "string" }, ...def.checks.map(stringKeywords));
    case "ZodNumber":
      return Object.assign({ type: "number" }, ...def.checks.map(numberKeywords));
    case "ZodBoolean":
      return { type: "boolean" };
    case "ZodNull":
      return { type: "null" };
    case "ZodBigInt":
      return { "x-native": "bigint" };
    case "ZodDate":
      return { "x-native": "date" };
    case "ZodNever":
    case "ZodUndefined":
      return { not: {} };
    case "ZodLiteral":
      return { const: def.value };
    case "ZodEnum":
      return { enum: def.values };
    case "ZodNativeEnum":
      return { enum: enumValues(def.values) };
    case "ZodArray":
      return {
        type: "array",
        items: convert(def.type),
        minItems: (def.exactLength ?? def.minLength)?.value,
        maxItems: (def.exactLength ?? def.maxLength)?.value,
      };
    case "ZodTuple": {
      const prefixItems = (def.items as Zod3Schema[]).map(convert);
      const { length } = prefixItems;
      const rest = def.rest ? { items: convert(def.rest) } : { items: false, maxItems: length };
      return { type: "array", prefixItems, minItems: length, ...rest };
    }
    case "ZodObject": {
      const byMode: Readonly<Record<string, boolean>> = { strict: false, passthrough: true };
      const hasCatchall = (def.catchall._def as Def).typeName !== "ZodNever";
      return {
        ...objectKeywords<Zod3Schema>(def.shape(), convert, isOptional),
        additionalProperties: hasCatchall ? convert(def.catchall) : byMode[def.unknownKeys],
      };
    }
    case "ZodRecord":
      return {
        type: "object",
        propertyNames: convert(def.keyType),
        additionalProperties: convert(def.valueType),
      };
    case "ZodUnion":
    case "ZodDiscriminatedUnion": {
      const options = def.options as Zod3Schema[];
      const castsFirst = options.slice(0, -1).some((option) => own(option._def, "coerce"));
      return { anyOf: options.map(convert), ...(castsFirst && { "x-casts-first": true }) };
    }
    case "ZodIntersection":
      return { allOf: [convert(def.left), convert(def.right)] };
    case "ZodNullable":
      return { allOf: [convert(def.innerType)], nullable: true };
    case "ZodDefault":
      return { allOf: [convert(def.innerType)], default: def.defaultValue() };
    default: {
      const inner = innerOf(def);
      return { allOf: inner ? [convert(inner)] : [], ...(preprocesses(def) && { "x-coerces": true }) };
    }
  }
}

function innerOf(def: Def): Zod3Schema | undefined {
  if ("innerType" in def) return def.innerType;
  if (def.typeName === "ZodEffects") return def.schema;
  if (def.typeName === "ZodPipeline") return def.in;
  if (def.typeName === "ZodBranded") return def.type;
  return def.typeName === "ZodLazy" ? def.getter() : undefined;
}

function preprocesses(def: Def): boolean {
  return def.typeName === "ZodEffects" && def.effect.type === "preprocess";
}

/** zod's own `isOptional` finds out by parsing, which would run the user's refinements. */
function isOptional(schema: Zod3Schema): boolean {
  const def = schema._def as Def;
  if (/^Zod(?:Optional|Default|Catch|Any|Unknown|Undefined)$/.test(def.typeName)) return true;
  if (def.typeName === "ZodUnion") return (def.options as Zod3Schema[]).some(isOptional);
  const inner = innerOf(def);
  return inner !== undefined && isOptional(inner);
}

/** A numeric enum also maps each number back to its name. */
function enumValues(members: Readonly<Record<string, string | number>>): unknown[] {
  return Object.values(members).filter((value) => typeof members[value] !== "number");
}

function stringKeywords(check: ZodStringCheck): Keywords {
  if (check.kind === "min") return { minLength: check.value };
  if (check.kind === "max") return { maxLength: check.value };
  if (check.kind === "length") return { minLength: check.value, maxLength: check.value };
  if (check.kind === "regex") return { pattern: check.regex.source };
  return "value" in check || REWRITES_TEXT.has(check.kind) ? {} : { format: check.kind };
}

function numberKeywords(check: ZodNumberCheck): Keywords {
  if (check.kind === "min")
    return check.inclusive ? { minimum: check.value } : { exclusiveMinimum: check.value };
  if (check.kind === "max")
    return check.inclusive ? { maximum: check.value } : { exclusiveMaximum: check.value };
  if (check.kind === "multipleOf") return { multipleOf: check.value };
  return check.kind === "int" ? { type: "integer" } : {};
}
