import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Keywords } from "../../shape/json-schema.js";
import {
  type Complaint,
  type ComplaintDetail,
  type Library,
  standardJudge,
  toPath,
} from "../../validate/library.js";

interface ArkError extends StandardSchemaV1.Issue {
  readonly code: string;
  readonly data: unknown;
  readonly expected: string;
  readonly rule?: unknown;
  readonly exclusive?: boolean;
  readonly errors?: readonly ArkError[];
  readonly meta?: { readonly message?: unknown; readonly format?: string };
}

/** A part of a type that JSON Schema cannot express, and what is left without it. */
interface Inexpressible {
  readonly code: string;
  readonly domain?: string;
  readonly base: Keywords;
}

export function arktypeLibrary(schema: StandardSchemaV1): Library {
  const standard: StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props> = schema["~standard"];
  return {
    judge: standardJudge(schema, toComplaint),
    toJsonSchema: () =>
      standard.jsonSchema?.input({
        target: "draft-2020-12",
        libraryOptions: { fallback: { default: express } },
      }),
    keepsUnknownKeys: true,
  };
}

function express({ code, domain, base }: Inexpressible): Keywords {
  if (code === "date") return { "x-native": "date" };
  return domain === "bigint" ? { "x-native": "bigint" } : base;
}

function toComplaint(error: ArkError): Complaint {
  const byUser = error.meta?.message !== undefined || isWordedPredicate(error);
  return {
    ...detailOf(error),
    path: toPath(error.path),
    message: byUser ? error.message : undefined,
    // The data of a missing key is its parent.
    input: error.code === "required" ? undefined : error.data,
  };
}

function isWordedPredicate({ code, message, meta }: ArkError): boolean {
  return code === "predicate" && !meta?.format && !message.includes("valid according to");
}

function detailOf({ code, rule, exclusive, expected, errors, meta }: ArkError): ComplaintDetail {
  if (meta?.format && (code === "pattern" || code === "predicate"))
    return { kind: "format", format: meta.format };
  switch (code) {
    case "union":
      return { kind: "union", branches: () => (errors ?? []).map((error) => [toComplaint(error)]) };
    case "required":
    case "domain":
    case "proto":
    case "unit":
    case "discriminant":
      return { kind: "mismatch", type: expected };
    case "undeclared":
      return { kind: "unknown-key" };
    case "min":
    case "minLength":
    case "after":
      return { kind: "bound", side: "min", limit: rule, exclusive };
    case "max":
    case "maxLength":
    case "before":
      return { kind: "bound", side: "max", limit: rule, exclusive };
    case "exactLength":
      return { kind: "bound", side: "exact", limit: rule };
    case "divisor":
      return rule === 1 ? { kind: "mismatch", type: "integer" } : { kind: "multiple", divisor: rule };
    case "pattern":
      return { kind: "format", format: "regex", operand: `/${String(rule)}/` };
    default:
      return { kind: "other", expected: code === "predicate" ? undefined : expected };
  }
}
