import type { OutputUnit, Schema } from "@cfworker/json-schema";
import { own, valueAt } from "../../json/paths.js";
import type { Path } from "../../types/verdict.js";
import { type Complaint, type ComplaintDetail, listComplaints } from "../../validate/library.js";
import { count, isKnownFormat, showValue } from "../../validate/phrases.js";

/** The schemas of a document, by URI. */
export type Lookup = Record<string, Schema | boolean>;

/** An error of the validator's, with those that explain it. */
interface ValidatorError extends OutputUnit {
  readonly causes: ValidatorError[];
}

/** These say only that something inside has failed. */
const PASSES_ON =
  /^(?:\$ref|\$recursiveRef|allOf|if|dependentSchemas|properties|items|propertyNames|(?:pattern|additional|unevaluated|prefix)(?:Properties|Items))$/;
const BOUND = /^(?:(?:min|max)(?:imum|Length|Items)|exclusiveM(?:in|ax)imum)$/;

/** The validator's errors, which are sentences and pointers, in no library's terms. */
export function toComplaints(
  errors: OutputUnit[],
  value: unknown,
  root: Schema,
  lookup: Lookup,
): Complaint[] {
  function pathTo(pointer: string): Path {
    let held = value;
    return stepsOf(pointer).map((key) => {
      const step = Array.isArray(held) ? Number(key) : key;
      held = own(held, step);
      return step;
    });
  }

  function schemaAt(steps: readonly string[]): Schema {
    return (steps.reduce<unknown>((node, step) => {
      const uri = step === "$ref" ? own(node, "__absolute_ref__") : undefined;
      return typeof uri === "string" ? lookup[uri] : own(node, step);
    }, root) ?? {}) as Schema;
  }

  function convert(failure: ValidatorError): Complaint[] {
    const { keyword, keywordLocation, instanceLocation, causes } = failure;
    const path = pathTo(instanceLocation);
    const steps = stepsOf(keywordLocation);
    const schema = schemaAt(steps.slice(0, -1));
    const held = valueAt(value, path);
    if (keyword === "propertyNames")
      return convertAll(causes).map((complaint) => ({ ...complaint, ofKey: true }));
    if (keyword === "anyOf" || (keyword === "oneOf" && failure.error.includes("(0 matches)"))) {
      const branchOf = (cause: ValidatorError): string | undefined =>
        stepsOf(cause.keywordLocation)[steps.length];
      const branches = (): Complaint[][] =>
        [...new Set(causes.map(branchOf))].map((branch) =>
          convertAll(causes.filter((cause) => branchOf(cause) === branch)),
        );
      return [{ kind: "union", path, branches }];
    }
    if (keyword === "false") {
      const isKey = typeof path.at(-1) === "string";
      return [isKey ? { kind: "unknown-key", path } : { kind: "mismatch", type: "never", path }];
    }
    const missing = neededKeys(keyword, schema, held)?.filter((key) => own(held, key) === undefined);
    if (missing)
      return missing.map((key) => ({ kind: "mismatch", type: "nonoptional", path: [...path, key] }));
    return PASSES_ON.test(keyword) ? [] : [{ ...detailOf(keyword, schema), path }];
  }

  function convertAll(failures: readonly ValidatorError[]): Complaint[] {
    const complaints = new Map<string, Complaint>();
    for (const complaint of failures.flatMap(convert)) {
      // A value of the wrong type fails its enum too, and each missing key is found once for each other.
      const id = JSON.stringify(complaint.kind === "mismatch" ? complaint.path : complaint);
      if (!complaints.has(id)) complaints.set(id, complaint);
    }
    return listComplaints(complaints.values(), (complaint) => complaint);
  }

  const complaints = convertAll(nest(errors));
  return complaints.length > 0 ? complaints : [{ kind: "other", path: [] }];
}

/** The validator lists an error and then its causes. Those of a choice are not complaints of their own. */
function nest(errors: readonly OutputUnit[]): ValidatorError[] {
  const top: ValidatorError[] = [];
  const open: ValidatorError[] = [];
  let previous = "#";
  for (const error of errors) {
    // A `false` schema is not told where it is, but follows the keyword that holds it.
    const keywordLocation = error.keyword === "false" ? `${previous}/false` : error.keywordLocation;
    const failure: ValidatorError = { ...error, keywordLocation, causes: [] };
    previous = keywordLocation;
    while (open.length > 0 && !explains(failure, open.at(-1) as ValidatorError)) open.pop();
    (open.at(-1)?.causes ?? top).push(failure);
    if (/^(?:anyOf|oneOf|contains|propertyNames)$/.test(error.keyword)) open.push(failure);
  }
  return top;
}

function explains(cause: ValidatorError, effect: ValidatorError): boolean {
  return (
    cause.keywordLocation.startsWith(`${effect.keywordLocation}/`) &&
    `${cause.instanceLocation}/`.startsWith(`${effect.instanceLocation}/`)
  );
}

function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => decodeURI(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function neededKeys(keyword: string, schema: Schema, held: unknown): string[] | undefined {
  if (keyword === "required") return schema.required;
  if (keyword !== "dependentRequired" && keyword !== "dependencies") return undefined;
  return Object.entries(schema[keyword] ?? {}).flatMap(([key, needed]) =>
    own(held, key) !== undefined && Array.isArray(needed) ? needed : [],
  );
}

function detailOf(keyword: string, schema: Schema): ComplaintDetail {
  const operand: unknown = schema[keyword];
  if (BOUND.test(keyword)) {
    const side = /min/i.test(keyword) ? "min" : "max";
    return { kind: "bound", side, limit: operand, exclusive: keyword.startsWith("exclusive") };
  }
  switch (keyword) {
    case "type":
      return { kind: "mismatch", type: [schema.type].flat()[0] };
    case "const":
    case "enum": {
      const options: unknown[] = keyword === "const" ? [operand] : (schema.enum ?? []);
      if (options.every((option) => Object(option) !== option)) return { kind: "mismatch", options };
      return { kind: "other", expected: options.map((option) => JSON.stringify(option)).join(" or ") };
    }
    case "multipleOf":
      return { kind: "multiple", divisor: operand };
    case "format":
    case "pattern": {
      const format = String(schema.formatAsWritten ?? "");
      if (keyword === "format" || isKnownFormat(format)) return { kind: "format", format };
      return { kind: "format", format: "regex", operand: `/${schema.pattern}/` };
    }
    default:
      return { kind: "other", expected: expectation(keyword, schema) };
  }
}

function expectation(keyword: string, schema: Schema): string | undefined {
  const matching = `matching the schema ${JSON.stringify(schema.contains)}`;
  switch (keyword) {
    case "not":
      return schema.not?.const === undefined
        ? `a value that does not match the schema ${JSON.stringify(schema.not)}`
        : `anything but ${showValue(schema.not.const)}`;
    case "oneOf":
      return "a value that fits only one of the alternatives";
    case "uniqueItems":
      return "a list with no repeats";
    case "minProperties":
      return `at least ${count(schema.minProperties ?? 0, "key")}`;
    case "maxProperties":
      return `at most ${count(schema.maxProperties ?? 0, "key")}`;
    case "contains":
    case "minContains":
      return `at least ${count(schema.minContains ?? 1, "item")} ${matching}`;
    case "maxContains":
      return `at most ${count(schema.maxContains ?? 0, "item")} ${matching}`;
    default:
      return undefined;
  }
}
