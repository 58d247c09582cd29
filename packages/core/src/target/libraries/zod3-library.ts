import type { ZodFirstPartySchemaTypes, ZodIssue, ZodType } from "zod/v3";
import { type Fault, type FaultDetail, listFaults } from "../../validate/fault.js";
import { andThen } from "../../types/maybe-promise.js";
import type { Library } from "../../shape/library.js";
import { own } from "../../json/paths.js";
import { anyReachable } from "./any-reachable.js";
import { zod3JsonSchema } from "./zod3-json-schema.js";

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
        result.success ? { value: result.data } : { faults: listFaults(result.error.issues, toFaults) },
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

function toFaults(issue: ZodIssue): Fault[] {
  const { path } = issue;
  const message = STOCK_MESSAGE.test(issue.message) ? undefined : issue.message;
  if (issue.code !== "unrecognized_keys") return [{ ...detailOf(issue), path, message }];
  return issue.keys.map((key) => ({ kind: "unknown-key", path: [...path, key], message }));
}

function detailOf(issue: ZodIssue): FaultDetail {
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
        branches: () => issue.unionErrors.map((branch) => listFaults(branch.issues, toFaults)),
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
