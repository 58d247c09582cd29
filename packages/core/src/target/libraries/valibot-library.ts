import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Path } from "../../types/verdict.js";
import { type Bound, type Fault, type FaultDetail, listFaults } from "../../validate/fault.js";
import { type Library, standardJudge, toPath } from "../../shape/library.js";
import { type ValibotNode, valibotJsonSchema } from "./valibot-json-schema.js";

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
    judge: standardJudge(schema, (issue: ValibotIssue) => toFault(issue, [])),
    toJsonSchema: () => valibotJsonSchema(schema as StandardSchemaV1 & ValibotNode),
  };
}

function toFault(issue: ValibotIssue, base: Path): Fault {
  const path = [...base, ...toPath(issue.path)];
  const message = STOCK_MESSAGE.test(issue.message) ? undefined : issue.message;
  // A missing key is a fault of the key too, and has no input.
  const ofKey = issue.path?.at(-1)?.origin === "key" && issue.input !== undefined;
  if (ofKey && issue.type === "strict_object") return { kind: "unknown-key", path, message };
  return { ...detailOf(issue, path), path, message, input: issue.input, ofKey };
}

function detailOf({ kind, type, requirement, expected, issues }: ValibotIssue, path: Path): FaultDetail {
  // The issues of all the branches come in one list.
  if (type === "union")
    return {
      kind: "union",
      branches: () => listFaults(issues ?? [], (issue) => toFault(issue, path)).map((fault) => [fault]),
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
