import { z } from "zod";
import { isPlainObject } from "#engine";

/** A tool that a model may call, whichever format it came in. */
interface Declaration {
  readonly name: string;
  /** As it was given: it is read when the tool is called. */
  readonly schema: unknown;
  /** Its input is text, or whatever its provider defines. */
  readonly isFreeText?: true;
}

type Fields = Readonly<Record<string, unknown>>;

const AS_IT_IS = z.unknown();
const NO_ARGUMENTS = { type: "object", properties: {}, additionalProperties: false };

/** What OpenAI's client calls the built-in tools that the application runs, by their types. */
const BUILT_IN_NAMES = new Map([
  ["computer", "computer_use"],
  ["computer_use_preview", "computer_use"],
]);

/** One entry of a list of tools may declare several, or none that has a name. */
export function declarationsOf(tool: object): Declaration[] {
  const fields = tool as Fields;
  const { type, name } = fields;
  const listed = fields.functionDeclarations ?? fields.function_declarations;
  if (Array.isArray(listed)) return listed.flatMap((each: Fields) => declare(each, geminiSchema(each)));
  if (type === "namespace" && Array.isArray(fields.tools)) return fields.tools.flatMap(declarationsOf);
  if (isPlainObject(fields.function)) return declarationsOf(fields.function);
  if (isPlainObject(fields.toolSpec))
    return declare(fields.toolSpec, inside(fields.toolSpec.inputSchema, "json"));
  if (isPlainObject(fields.custom)) return asItIs(fields.custom.name);
  if (isPlainObject(fields.systemTool)) return asItIs(fields.systemTool.name);
  if (inside(fields.metadata, "customTool") || inside(fields.extras, "providerToolDefinition"))
    return asItIs(name);
  if ("schema" in fields || "invoke" in fields) return declare(fields, fields.schema);
  if (isPlainObject(fields.parameterDefinitions))
    return declare(fields, fromCohere(fields.parameterDefinitions));
  if ("input_schema" in fields) return declare(fields, fields.input_schema);
  if (type === undefined || type === "function") return declare(fields, fields.parameters ?? NO_ARGUMENTS);
  // Some clients take a JSON Schema alone, and name the tool by its title.
  if (type === "object") return declare({ name: name ?? fields.title }, tool);
  return asItIs(name ?? BUILT_IN_NAMES.get(type as string) ?? type);
}

function declare({ name }: Fields, schema: unknown): Declaration[] {
  return typeof name === "string" ? [{ name, schema }] : [];
}

function asItIs(name: unknown): Declaration[] {
  return typeof name === "string" ? [{ name, schema: AS_IT_IS, isFreeText: true }] : [];
}

function inside(holder: unknown, key: string): unknown {
  return (holder as Fields | null | undefined)?.[key];
}

/** Cohere marks each required parameter in its own schema. A type written as in Python, such as `List[str]`, is not checked. */
function fromCohere(parameters: Fields): unknown {
  const entries = Object.entries(parameters as Record<string, Fields>);
  const schemaOf = ({ required: _required, type, ...rest }: Fields): Fields =>
    typeof type === "string" && !/^(?:string|number|integer|boolean|array|object|null)$/.test(type)
      ? rest
      : { ...rest, ...(type !== undefined && { type }) };
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, each]) => [name, schemaOf(each)])),
    required: entries.flatMap(([name, { required }]) => (required ? name : [])),
  };
}

function geminiSchema(declaration: Fields): unknown {
  const { parametersJsonSchema, parameters_json_schema, parameters } = declaration;
  return parametersJsonSchema ?? parameters_json_schema ?? fromGemini(parameters ?? NO_ARGUMENTS);
}

/** Gemini's dialect has types in capitals, counts and numeric options as strings, and `ref` and `defs` without `$`. */
function fromGemini(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(fromGemini);
  if (!isPlainObject(schema) || "~standard" in schema) return schema;
  const isNumeric = /^(?:integer|number)$/i.test(String(schema.type));
  const entries = Object.entries(schema).flatMap(([key, value]): [string, unknown][] => {
    if (key === "type" && typeof value === "string")
      return value === "TYPE_UNSPECIFIED" ? [] : [[key, value.toLowerCase()]];
    if (key === "enum" && isNumeric && Array.isArray(value)) return [[key, value.map(toNumber)]];
    if (/^(?:min|max)(?:Items|Length|Properties)$/.test(key)) return [[key, toNumber(value)]];
    if (key === "ref") return [["$ref", String(value).replace("#/defs/", "#/$defs/")]];
    if (/^(?:properties|\$?defs)$/.test(key) && isPlainObject(value)) {
      const named = Object.entries(value).map(([name, each]) => [name, fromGemini(each)]);
      return [[key === "defs" ? "$defs" : key, Object.fromEntries(named)]];
    }
    return [[key, /^(?:items|anyOf|additionalProperties)$/.test(key) ? fromGemini(value) : value]];
  });
  return Object.fromEntries(entries);
}

function toNumber(value: unknown): unknown {
  return typeof value === "string" ? Number(value) : value;
}
