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

export interface ContractOptions<T, Context> {
  readonly name?: string;
  /** zod 4, zod/mini, zod 3, any Standard Schema, or a plain JSON Schema, whose type is `unknown` unless you name it. */
  readonly schema: AnySchema<T>;
  /** The schema's input as JSON Schema, for a library that offers none. */
  readonly jsonSchema?: object;
  /** `"text"` checks prose and parses nothing. Default `"json"`. */
  readonly format?: "json" | "text";
  /** Default `"repair"`. */
  readonly tolerance?: Tolerance;
  readonly limits?: Partial<Limits>;
  /** What to do about keys that the schema would drop. Default `"warn"`. */
  readonly unknownKeys?: "warn" | "reject";
  /** Issues to report as warnings instead of rejecting the reply, such as `["fewer-items"]`. Default none. */
  readonly allow?: readonly Allowable[];
  readonly rules?: readonly Rule<NoInfer<T>, Context>[];
}

export interface CheckOptions<Context> {
  /** What the rules get. */
  readonly context?: Context;
  readonly finish?: Finish | undefined;
  /** Handed to the rules. */
  readonly signal?: AbortSignal;
}

/** What a reply must be. */
export interface Contract<T, Context = unknown> {
  readonly name: string | undefined;
  /** Takes a model's text, or anything else that a guarded function may return. */
  readonly check: (reply: unknown, options?: CheckOptions<Context>) => Promise<Verdict<T>>;
  /** A compact description of the shape, for the first prompt. */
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
