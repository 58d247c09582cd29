import { type $ZodIssue, type $ZodType, type $ZodTypes, config, toJSONSchema, util } from "zod/v4/core";
import { own } from "../../json/paths.js";
import type { Keywords } from "../../shape/json-schema.js";
import { andThen } from "../../types/maybe-promise.js";
import type { Path } from "../../types/verdict.js";
import {
  type Complaint,
  type ComplaintDetail,
  type Library,
  listComplaints,
  toPath,
} from "../../validate/library.js";
import { anyReachable } from "./schema-graph.js";

/** Stands in for every message that the user did not write, whatever the locale. */
const STOCK_MESSAGE = "Invalid input";
const stockMessage = (): string => STOCK_MESSAGE;

export function isZod4(schema: unknown): schema is $ZodType {
  return typeof schema === "object" && schema !== null && "_zod" in schema;
}

/** For zod 4 and zod/mini. Their `~standard.validate` would run an async refinement twice. */
export function zod4Library(schema: $ZodType): Library {
  let async: boolean | undefined;
  return {
    judge(value) {
      // Synchronous mode is the faster, but only the other survives a promise from the user's code.
      // Unlike `safeParseAsync`, `run` answers at once in either mode if no promise turns up.
      async ??= anyReachable(schema, childrenOf, callsUser);
      const context = { async, error: stockMessage, reportInput: true };
      return andThen(schema._zod.run({ value, issues: [] }, context), (result) => {
        if (result.issues.length === 0) return { value: result.value };
        return {
          complaints: listComplaints(result.issues, (raw) =>
            toComplaints(util.finalizeIssue(raw, context, config()), []),
          ),
        };
      });
    },
    toJsonSchema: () =>
      toJSONSchema(schema, {
        io: "input",
        unrepresentable: "any",
        override: ({ zodSchema, jsonSchema }) => void Object.assign(jsonSchema, extraKeywords(zodSchema)),
      }) as Keywords,
  };
}

/** Checks count as children too: they have the same `_zod.def`. */
function childrenOf(schema: $ZodType): $ZodType[] {
  const { _zod: internals } = schema as $ZodTypes;
  if ("innerType" in internals) return [internals.innerType];
  const { def } = internals;
  const parts: unknown[] = Object.values(def.type === "object" ? def.shape : {});
  // A default is a getter that calls the user's function.
  for (const key of Object.keys(def)) if (key !== "defaultValue") parts.push(own(def, key));
  return [...parts.flat(), ...(def.checks ?? [])].filter(isZod4);
}

function callsUser({ _zod: { def } }: $ZodType): boolean {
  const isCodec = "transform" in def;
  return isCodec || def.type === "custom" || def.type === "promise" || own(def, "check") === "custom";
}

function extraKeywords({ _zod: { def } }: $ZodTypes): Keywords {
  const keywords: Keywords = own(def, "coerce") === true ? { "x-casts": true } : {};
  if (def.type === "union" && def.options.slice(0, -1).some((option) => own(option._zod.def, "coerce")))
    keywords["x-casts-first"] = true;
  if (def.type === "pipe" && def.in._zod.def.type === "transform") keywords["x-coerces"] = true;
  if (def.type === "date" || def.type === "bigint") keywords["x-native"] = def.type;
  if (def.type === "literal" && def.values.every((value) => typeof value === "bigint")) {
    keywords["x-native"] = "bigint";
  }
  if (def.type === "undefined" || def.type === "void") keywords.not = {};
  return keywords;
}

function toComplaints(issue: $ZodIssue, base: Path): Complaint[] {
  const path = [...base, ...toPath(issue.path)];
  const message = issue.message === STOCK_MESSAGE ? undefined : issue.message;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ kind: "unknown-key", path: [...path, key], message }));
  }
  if (issue.code === "invalid_key") {
    return issue.issues
      .flatMap((inner) => toComplaints(inner, path))
      .map((complaint) => ({ ...complaint, ofKey: true }));
  }
  // For a tag that matches no branch, the path is the tag's and the input is the whole object.
  const input = issue.code === "invalid_union" ? undefined : issue.input;
  return [{ ...detailOf(issue, path), path, message, input }];
}

function detailOf(issue: $ZodIssue, path: Path): ComplaintDetail {
  switch (issue.code) {
    case "invalid_type":
      return { kind: "mismatch", type: issue.expected };
    case "invalid_value":
      return { kind: "mismatch", options: issue.values };
    case "invalid_union":
      if (issue.inclusive === false)
        return { kind: "other", expected: "a value that fits just one alternative" };
      if (issue.errors.length === 0) return { kind: "mismatch", options: issue.options };
      return {
        kind: "union",
        branches: () =>
          issue.errors.map((branch) => listComplaints(branch, (inner) => toComplaints(inner, path))),
      };
    case "too_small":
      return {
        kind: "bound",
        side: issue.exact ? "exact" : "min",
        limit: issue.minimum,
        exclusive: issue.inclusive === false,
      };
    case "too_big":
      return {
        kind: "bound",
        side: issue.exact ? "exact" : "max",
        limit: issue.maximum,
        exclusive: issue.inclusive === false,
      };
    case "not_multiple_of":
      return { kind: "multiple", divisor: issue.divisor };
    case "invalid_format": {
      const operand = ["prefix", "suffix", "includes", "pattern"].map((key) => own(issue, key)).find(Boolean);
      return { kind: "format", format: issue.format, operand };
    }
    default:
      return { kind: "other" };
  }
}
