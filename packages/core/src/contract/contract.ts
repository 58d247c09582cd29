import type { Rule } from "../rules/rule.js";
import type { AnySchema } from "../shape/json-schema.js";
import type { SchemaTarget } from "../target/create-target.js";
import type { Finish, Limits, ReadSettings } from "../types/reader-settings.js";
import type { Tolerance } from "../types/repair-codes.js";
import type { Verdict } from "../types/verdict.js";

/** Issues that reject a reply unless the contract allows them. */
export const ALLOWABLE = [
  "fewer-items",
  "placeholder",
  "leaked-markup",
  "stray-key",
  "unclear-escape",
] as const;
export type Allowable = (typeof ALLOWABLE)[number];

/** What a reply must be, and how leniently it is read. Only `schema` is required. */
export interface ContractOptions<T, Context> {
  /** Names the contract in events. A reply may use it as an envelope key, or as the name of a tool call. */
  readonly name?: string;
  /**
   * The shape that a reply must have: zod 4, zod/mini, zod 3, any Standard Schema, or a plain JSON Schema,
   * whose type is `unknown` unless you name it. The accepted value is its output, with defaults and
   * transforms.
   */
  readonly schema: AnySchema<T>;
  /** The schema's input as JSON Schema, for a library that offers none. */
  readonly jsonSchema?: object;
  /**
   * How a reply is read: as JSON, or as `"text"`, which checks prose and parses nothing. Default `"json"`.
   */
  readonly format?: "json" | "text";
  /** Which repairs a reply may need and still be accepted. Default `"repair"`: all of them. */
  readonly tolerance?: Tolerance;
  /** How long and how deeply nested a reply may be. By default 8,388,608 characters and 256 levels. */
  readonly limits?: Partial<Limits>;
  /** What to do about keys that the schema would drop. Default `"warn"`. */
  readonly unknownKeys?: "warn" | "reject";
  /** Issues to report as warnings instead of rejecting the reply, such as `["fewer-items"]`. Default none. */
  readonly allow?: readonly Allowable[];
  /** Checks for what a schema cannot say. All of them run, in order, once the schema has passed. */
  readonly rules?: readonly Rule<NoInfer<T>, Context>[];
}

/** What `contract.check` should know besides the reply itself. */
export interface CheckOptions<Context> {
  /** What the rules get as their second argument. */
  readonly context?: Context;
  /**
   * How the provider says that the reply ended. Only `"length"` reveals a cut that leaves it looking whole.
   */
  readonly finish?: Finish | undefined;
  /** Cancels the rules. Each gets it, and none begins once it has aborted. */
  readonly signal?: AbortSignal;
}

/**
 * What a reply must be: a schema with its rules. Make one with `defineContract`, and use it wherever a guard
 * takes a schema.
 */
export interface Contract<T, Context = unknown> {
  /** What events and recordings call this contract, if it was given a name. */
  readonly name: string | undefined;
  /**
   * Checks one reply, with no retry. It takes a model's text, or anything else that a guarded function may
   * return. A bad reply gives a verdict, and is not thrown.
   *
   * @example
   * const verdict = await contract.check('{"amount": 20}', { finish: "stop" });
   * console.log(verdict.ok ? verdict.value : verdict.issues);
   */
  readonly check: (reply: unknown, options?: CheckOptions<Context>) => Promise<Verdict<T>>;
  /**
   * Describes the shape in a few words, to tell the model in the first prompt what to write.
   *
   * @example
   * const prompt = `Propose a refund. ${contract.instructions()}`;
   */
  readonly instructions: () => string;
}

export type SchemaOrContract<T, Context> = AnySchema<T> | Contract<T, Context>;

/** A contract's options, checked and with their defaults: what the pipeline works from. */
export interface CompiledContract<T> {
  readonly name: string | undefined;
  /** As it was given, for a model client that takes it too. */
  readonly schema: AnySchema<T>;
  readonly target: SchemaTarget<T>;
  readonly format: "json" | "text";
  readonly settings: ReadSettings;
  readonly unknownKeys: "warn" | "reject";
  readonly allow: ReadonlySet<Allowable>;
  readonly rules: readonly Rule<T, never>[];
  /** The contract with another tolerance, made by the copy of the library that made it. */
  readonly redefine: (change: { readonly tolerance: Tolerance | undefined }) => Contract<T>;
}
