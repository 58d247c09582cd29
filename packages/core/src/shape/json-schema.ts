import type { StandardSchemaV1 } from "@standard-schema/spec";

/** The keywords that we read, from draft 7, draft 2020-12 and OpenAPI, and a few of our own. */
export interface Keywords {
  $ref?: string;
  allOf?: readonly JsonSchema[];
  anyOf?: readonly JsonSchema[];
  oneOf?: readonly JsonSchema[];
  not?: JsonSchema;
  type?: string | readonly string[];
  nullable?: boolean;
  enum?: readonly unknown[];
  const?: unknown;
  description?: string;
  default?: unknown;

  properties?: Readonly<Record<string, JsonSchema>>;
  required?: readonly string[];
  additionalProperties?: JsonSchema;
  patternProperties?: Readonly<Record<string, JsonSchema>>;
  propertyNames?: JsonSchema;

  items?: JsonSchema | JsonSchema[];
  prefixItems?: JsonSchema[];
  additionalItems?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;

  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  /** The schema wants a value that JSON cannot spell. */
  "x-native"?: "date" | "bigint";
  /** The schema converts its input itself, so the other keywords advise and do not refuse. */
  "x-coerces"?: boolean;
  /** The schema casts its input to the type as JavaScript does, whatever that makes of it. */
  "x-casts"?: boolean;
  /** Of a union: one of its branches casts, and is tried before others. */
  "x-casts-first"?: boolean;
  /** The object keeps the keys that it does not name, though its author did not ask for them. */
  "x-overlooks"?: boolean;
}

export type JsonSchema = Keywords | boolean;

/** So that a library's schema or a contract is never taken for a JSON Schema, and its type lost. */
interface NotCode {
  readonly "~standard"?: never;
  readonly check?: never;
}

/** A JSON Schema as an application writes it: a literal, or a value of any package's type for one. */
export type PlainJsonSchema = NotCode &
  (
    | { readonly [keyword: string]: unknown }
    | { readonly $schema?: string | undefined; readonly type?: unknown }
  );

/** Whatever serves as a schema. */
export type AnySchema<T> = StandardSchemaV1<unknown, T> | PlainJsonSchema;
