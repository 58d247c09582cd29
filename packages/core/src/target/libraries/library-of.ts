import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { AnySchema, PlainJsonSchema } from "../../shape/json-schema.js";
import { type Library, standardJudge, toPath } from "../../validate/library.js";
import { arktypeLibrary } from "./arktype-library.js";
import { jsonSchemaLibrary } from "./json-schema-library.js";
import { isJsonSchema } from "./read-json-schema.js";
import { valibotLibrary } from "./valibot-library.js";
import { isZod3, zod3Library } from "./zod3-library.js";
import { isZod4, zod4Library } from "./zod4-library.js";

const LIBRARY = Symbol("library");

/** For a way of judging that no schema spells. */
export function asSchema(library: Library): PlainJsonSchema {
  return { [LIBRARY]: library } as object;
}

export function isSchema(value: unknown): value is AnySchema<unknown> {
  return isStandardSchema(value) || isJsonSchema(value);
}

function isStandardSchema(value: unknown): value is StandardSchemaV1 {
  return typeof (value as Partial<StandardSchemaV1> | undefined)?.["~standard"]?.validate === "function";
}

export function libraryOf(schema: AnySchema<unknown>): Library {
  if (!isStandardSchema(schema))
    return LIBRARY in schema ? (schema[LIBRARY] as Library) : jsonSchemaLibrary(schema);
  if (isZod4(schema)) return zod4Library(schema);
  if (isZod3(schema)) return zod3Library(schema);
  const standard: StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props> = schema["~standard"];
  if (standard.vendor === "valibot") return valibotLibrary(schema);
  if (standard.vendor === "arktype") return arktypeLibrary(schema);
  return {
    judge: standardJudge(schema, ({ path, message }) => ({ kind: "other", path: toPath(path), message })),
    toJsonSchema: () => standard.jsonSchema?.input({ target: "draft-2020-12" }),
  };
}
