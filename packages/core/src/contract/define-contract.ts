import { evaluate } from "../evaluate.js";
import { expectKnownOptions, expectOneOf } from "../misuse.js";
import { readSettings } from "../read/read-settings.js";
import { toArrival } from "../reply/arrival.js";
import { withSource } from "../reply/verdict-source.js";
import { fieldsOf, stepsOf } from "../rules/select.js";
import { createTarget } from "../schema/create-target.js";
import { isSchema } from "../schema/libraries/library-of.js";
import {
  ALLOWABLE,
  type Contract,
  type ContractOptions,
  type SchemaOrContract,
  type Terms,
} from "./contract.js";

const OPTIONS = [
  "name",
  "schema",
  "jsonSchema",
  "format",
  "tolerance",
  "limits",
  "unknownKeys",
  "allow",
  "rules",
];
const TERMS = Symbol.for("guarded-node.terms");

/** Joins a schema, its rules and how much repair is tolerated. */
export function defineContract<T, Context = unknown>(
  options: ContractOptions<T, Context>,
): Contract<T, Context> {
  expectKnownOptions("defineContract", options, OPTIONS);
  const terms = toTerms(options);
  const contract: Contract<T, Context> = {
    name: terms.name,
    async check(reply, { context, finish, signal } = {}) {
      const arrival = finish ? { ...toArrival(reply), finish } : toArrival(reply);
      const verdict = evaluate(arrival, terms, { context: () => context, signal });
      return withSource(verdict instanceof Promise ? await verdict : verdict, arrival);
    },
    instructions: () =>
      terms.format === "text"
        ? `Reply with plain text:\n${terms.target.describe()}`
        : `Reply with JSON alone, of this type:\n${terms.target.describe()}`,
  };
  return Object.assign(contract, { [TERMS]: terms });
}

export function isContract<T>(source: SchemaOrContract<T, never>): source is Contract<T, never> {
  return TERMS in Object(source);
}

/** A bare schema stands for a contract with the default options. */
export function termsOf<T>(source: SchemaOrContract<T, never>, option: string): Terms<T> {
  if (isContract(source)) return (source as unknown as { [TERMS]: Terms<T> })[TERMS];
  if (isSchema(source)) return toTerms({ schema: source as ContractOptions<T, never>["schema"] });
  throw new TypeError(
    `${option} must be a schema (zod, any Standard Schema, or a JSON Schema with no wrapper) or come from defineContract().`,
  );
}

function toTerms<T>(options: ContractOptions<T, never>): Terms<T> {
  const {
    name,
    schema,
    jsonSchema,
    tolerance,
    limits,
    format = "json",
    unknownKeys = "warn",
    allow = [],
    rules = [],
  } = options;
  expectOneOf("format", format, ["json", "text"]);
  if (!Array.isArray(allow)) throw new TypeError('allow must be a list of codes, such as ["fewer-items"].');
  for (const code of allow) expectOneOf("Each code in allow", code, ALLOWABLE);
  if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== "function")) {
    throw new TypeError("rules must be a list of functions.");
  }
  const allowed = new Set(allow);
  const target = createTarget(schema, { name, jsonSchema, unknownKeys, allow: allowed });
  const misspelt = rules.flatMap(fieldsOf).find((field) => !target.canReach(stepsOf(field)));
  if (misspelt)
    throw new TypeError(
      `A rule names the field "${misspelt}", which the schema does not have. A list's items are written as in "tasks[].id".`,
    );
  return {
    name,
    target,
    format,
    settings: { ...readSettings({ tolerance, limits }), allowsUnclearEscape: allowed.has("unclear-escape") },
    unknownKeys,
    allow: allowed,
    rules,
    redefine: (change) =>
      defineContract({ ...options, tolerance: change.tolerance ?? tolerance }) as Contract<T>,
  };
}
