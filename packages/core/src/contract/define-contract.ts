import { readSettings } from "../read/read-settings.js";
import { toModelReply } from "../reply/model-reply.js";
import { fieldsOf, stepsOf } from "../rules/select.js";
import { createTarget } from "../target/create-target.js";
import { isSchema } from "../target/libraries/library-of.js";
import { expectKnownOptions, expectOneOf } from "../types/misuse.js";
import { withSource } from "../types/verdict-source.js";
import {
  ALLOWABLE,
  type CompiledContract,
  type Contract,
  type ContractOptions,
  type SchemaOrContract,
} from "./contract.js";
import { evaluate } from "./evaluate.js";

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
const COMPILED = Symbol.for("guarded-node.contract");

/**
 * Says what a reply must be: a schema, rules for what the schema cannot check, and how much repair is
 * tolerated. Use the result wherever a guard takes a schema.
 *
 * @example
 * const refund = defineContract({
 *   name: "refund",
 *   schema: z.object({ amount: z.number() }),
 *   rules: [({ amount }) => (amount > 50 ? "refund at most 50" : undefined)],
 * });
 * const verdict = await refund.check('{"amount": 80}'); // { ok: false, failure: "rule", ... }
 */
export function defineContract<T, Context = unknown>(
  options: ContractOptions<T, Context>,
): Contract<T, Context> {
  expectKnownOptions("defineContract", options, OPTIONS);
  const compiled = compile(options);
  const contract: Contract<T, Context> = {
    name: compiled.name,
    async check(given, { context, finish, signal } = {}) {
      const reply = finish ? { ...toModelReply(given), finish } : toModelReply(given);
      const verdict = evaluate(reply, compiled, { context: () => context, signal });
      return withSource(verdict instanceof Promise ? await verdict : verdict, reply);
    },
    instructions: () => instructionsFor(compiled),
  };
  return Object.assign(contract, { [COMPILED]: compiled });
}

export function isContract<T>(source: SchemaOrContract<T, never>): source is Contract<T, never> {
  return COMPILED in Object(source);
}

export function instructionsFor({
  format,
  target,
}: Pick<CompiledContract<unknown>, "format" | "target">): string {
  return format === "text"
    ? `Reply with plain text:\n${target.describe()}`
    : `Reply with JSON alone, of this type:\n${target.describe()}`;
}

export function isSchemaOrContract(value: unknown): value is SchemaOrContract<unknown, never> {
  return COMPILED in Object(value) || isSchema(value);
}

/** A guard may be built for each call, and working out a schema's shape costs more than checking a reply. */
const compiledSchemas = new WeakMap<object, CompiledContract<unknown>>();

/** A bare schema stands for a contract with the default options. */
export function compileContract<T>(source: SchemaOrContract<T, never>, option: string): CompiledContract<T> {
  if (isContract(source)) return (source as unknown as { [COMPILED]: CompiledContract<T> })[COMPILED];
  if (isSchema(source)) {
    const compiled = compiledSchemas.get(source) ?? compile<unknown>({ schema: source });
    // A plain JSON Schema may be changed between two uses.
    if ("~standard" in source) compiledSchemas.set(source, compiled);
    return compiled as CompiledContract<T>;
  }
  throw new TypeError(
    `${option} must be a schema (zod, any Standard Schema, or a JSON Schema with no wrapper) or come from defineContract().`,
  );
}

function compile<T>(options: ContractOptions<T, never>): CompiledContract<T> {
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
    schema,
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
