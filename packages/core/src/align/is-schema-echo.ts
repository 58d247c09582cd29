import { isPlainObject, own } from "../schema/plain-object.js";
import type { Shape } from "../schema/shape.js";
import { namesKey } from "./fold-spelling.js";
import { topObjects } from "./open-envelope.js";

const TYPE_NAMES = new Set<unknown>(["string", "number", "integer", "boolean", "null", "array", "object"]);

/** Whether the model wrote the JSON Schema that it was shown, in place of a value. */
export function isSchemaEcho(value: unknown, shape: Shape): boolean {
  if (own(value, "type") === "array") {
    return shape.lists.length > 0 && isSchema(own(value, "items")) && !namesKey(topObjects(shape), "items");
  }
  const properties = own(value, "properties");
  if (!isPlainObject(properties) || namesKey(topObjects(shape), "properties")) return false;
  const entries = Object.entries(properties);
  return (
    entries.length > 0 &&
    entries.every(([key, schema]) => namesKey(topObjects(shape), key) && isSchema(schema))
  );
}

function isSchema(value: unknown): boolean {
  if ([own(value, "type")].flat().some((type) => TYPE_NAMES.has(type))) return true;
  return ["$ref", "anyOf", "oneOf", "allOf", "enum", "const"].some(
    (keyword) => own(value, keyword) !== undefined,
  );
}
