import { isPlainObject } from "../../json/paths.js";
import { showValue } from "../../validate/phrases.js";

/** A JSON Schema, or one inside it, in a copy that is ours to change. */
export type SchemaNode = Record<string, unknown>;

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];

const isText = (value: unknown): boolean => typeof value === "string";
const isSchema = (value: unknown): boolean => typeof value === "boolean" || isPlainObject(value);
const listOf =
  (isItem: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    Array.isArray(value) && value.every(isItem);
const mapOf =
  (isItem: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    isPlainObject(value) && Object.values(value).every(isItem);

const ONE_SCHEMA =
  "not if then else contains propertyNames additionalProperties additionalItems unevaluatedProperties unevaluatedItems";
const SCHEMA_LISTS = "allOf anyOf oneOf prefixItems";
const SCHEMA_MAPS = "properties patternProperties dependentSchemas $defs definitions";
const HOLDS_SCHEMAS = new Set(`${ONE_SCHEMA} ${SCHEMA_LISTS} items`.split(" "));
const HOLDS_NAMED_SCHEMAS = new Set(`${SCHEMA_MAPS} dependencies`.split(" "));

const VALUES: [keywords: string, expected: string, isSound: (value: unknown) => boolean][] = [
  [ONE_SCHEMA, "a schema", isSchema],
  [SCHEMA_LISTS, "a list of schemas", listOf(isSchema)],
  [SCHEMA_MAPS, "an object of schemas", mapOf(isSchema)],
  ["items", "a schema", (value) => [value].flat().every(isSchema)],
  [
    "type",
    `one of ${TYPES.join(", ")}`,
    (value) => [value].flat().every((type) => TYPES.includes(type as string)),
  ],
  ["required", "a list of keys", listOf(isText)],
  ["dependentRequired", "an object of lists of keys", mapOf(listOf(isText))],
  ["dependencies", "an object of schemas or lists", mapOf((item) => isSchema(item) || listOf(isText)(item))],
  ["enum", "a list", Array.isArray],
  ["const", "a value", () => true],
  ["$ref pattern format", "a string", isText],
  ["uniqueItems nullable", "true or false", (value) => typeof value === "boolean"],
  ["minimum maximum", "a number", Number.isFinite],
  [
    "exclusiveMinimum exclusiveMaximum",
    "a number",
    (value) => Number.isFinite(value) || typeof value === "boolean",
  ],
  ["multipleOf", "a number above 0", (value) => typeof value === "number" && value > 0],
  [
    "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
    "a whole number",
    (value) => Number.isInteger(value) && (value as number) >= 0,
  ],
  ["$dynamicRef", "written as $ref, which is supported", () => false],
];
const KEYWORDS = new Map(
  VALUES.flatMap(([keywords, expected, isSound]) =>
    keywords.split(" ").map((keyword) => [keyword, { expected, isSound }] as const),
  ),
);
const ANNOTATION = /^(?:title|description|default|examples|deprecated|\$\w+)$/;
const WRAPS_A_SCHEMA = /^(?:schema|json_schema|parameters|input_?schema)$/i;

/** Any object is a JSON Schema that allows everything, so one that is data or a wrapper is told by its keys. */
export function isJsonSchema(value: unknown): value is SchemaNode {
  if (!isPlainObject(value) || "~standard" in value) return false;
  const keys = Object.keys(value);
  if (keys.some((key) => WRAPS_A_SCHEMA.test(key))) return false;
  return (
    keys.some((key) => KEYWORDS.has(key)) ||
    keys.every((key) => ANNOTATION.test(key) && !("~standard" in Object(value[key])))
  );
}

export function brokenSchema(reason: string): TypeError {
  return new TypeError(`The JSON Schema cannot be used: ${reason}.`);
}

/** A checked copy. A validator passes over a keyword that it cannot read, and so allows too much. */
export function readJsonSchema(given: object): SchemaNode {
  const schema = JSON.parse(JSON.stringify(given, expectData)) as SchemaNode;
  for (const [node, place] of subschemas(schema)) {
    for (const [keyword, value] of Object.entries(node)) {
      const rule = KEYWORDS.get(keyword);
      if (rule && !rule.isSound(value))
        throw brokenSchema(`${place}/${keyword} must be ${rule.expected}, not ${showValue(value)}`);
    }
    if (!isText(node.description)) delete node.description;
    spellExclusiveBound(node, "exclusiveMinimum", "minimum");
    spellExclusiveBound(node, "exclusiveMaximum", "maximum");
  }
  return schema;
}

function expectData(this: SchemaNode, key: string, value: unknown): unknown {
  const given = this[key];
  const isCode = isPlainObject(given)
    ? Object.keys(given).includes("~standard")
    : typeof given === "function" || "~standard" in Object(given);
  if (isCode) throw brokenSchema(`${showValue(key)} holds a function or another library's schema`);
  return value;
}

/** Draft 4 and OpenAPI write a flag beside the bound. */
function spellExclusiveBound(node: SchemaNode, exclusive: string, inclusive: string): void {
  const flag = node[exclusive];
  if (typeof flag !== "boolean") return;
  delete node[exclusive];
  if (!flag || !(inclusive in node)) return;
  node[exclusive] = node[inclusive];
  delete node[inclusive];
}

/** The schema and each one inside it, outermost first, with its place as a JSON Pointer. */
export function* subschemas(schema: unknown, place = "#"): Generator<[SchemaNode, string]> {
  if (!isPlainObject(schema)) return;
  yield [schema, place];
  for (const [keyword, held] of Object.entries(schema)) {
    if (HOLDS_NAMED_SCHEMAS.has(keyword) || (HOLDS_SCHEMAS.has(keyword) && Array.isArray(held))) {
      for (const [step, each] of Object.entries(held ?? {}))
        yield* subschemas(each, `${place}/${keyword}/${step}`);
    } else if (HOLDS_SCHEMAS.has(keyword)) yield* subschemas(held, `${place}/${keyword}`);
  }
}
