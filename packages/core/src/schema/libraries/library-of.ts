import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Library } from "../library.js";
import { standardJudge, toPath } from "../library.js";
import { arktypeLibrary } from "./arktype-library.js";
import { valibotLibrary } from "./valibot-library.js";
import { isZod3, zod3Library } from "./zod3-library.js";
import { isZod4, zod4Library } from "./zod4-library.js";

export function libraryOf(schema: StandardSchemaV1): Library {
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
