import { dereference, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import { isPlainObject } from "../../json/paths.js";
import { toJson } from "../../json/text.js";
import type { Complaint, Library } from "../../validate/library.js";
import { type Lookup, toComplaints } from "./json-schema-complaints.js";
import { brokenSchema, readJsonSchema, type SchemaNode, subschemas } from "./read-json-schema.js";

/** The validator tries every branch of a union, which takes exponential time where unions recur. */
const REFS_PER_VALUE = 200_000;
const REFS_PER_CHARACTER = 20;

const ADMITS_MORE_KEYS = [
  "patternProperties",
  "unevaluatedProperties",
  "if",
  "dependentSchemas",
  "dependencies",
];

const UNCHECKABLE: Complaint = {
  kind: "other",
  path: [],
  expected: "a smaller or shallower value, whose keys are well-formed text",
};

/** For a plain JSON Schema. It checks a value as JSON, and hands it on unchanged. */
export function jsonSchemaLibrary(
  given: object,
  formatInTable = (format: string): string => format,
): Library {
  const schema = readJsonSchema(given);
  const strict = structuredClone(schema);
  for (const [node] of subschemas(strict)) {
    spellForValidator(node);
    if (typeof node.format === "string")
      [node.formatAsWritten, node.format] = [node.format, formatInTable(node.format)];
  }
  const lookup = resolveReferences(strict);
  // Unlike a library's object, one in JSON Schema keeps the keys that it does not name.
  for (const [node] of subschemas(schema)) {
    if (!node.properties || node.unevaluatedProperties === false || "additionalProperties" in node) continue;
    node.additionalProperties = true;
    node["x-overlooks"] = !ADMITS_MORE_KEYS.some((keyword) => keyword in node);
  }

  /** Nothing, if the validator runs out of stack or of references, or cannot spell a key as a URI. */
  function findErrors(json: unknown, length: number, stopsEarly: boolean): OutputUnit[] | undefined {
    let refsLeft = REFS_PER_VALUE + REFS_PER_CHARACTER * length;
    const counting = new Proxy(lookup, {
      get(known, uri: string) {
        if (refsLeft-- === 0) throw new RangeError("Too many references.");
        return known[uri];
      },
    });
    try {
      return validate(json, strict, "2020-12", counting, stopsEarly).errors;
    } catch (error) {
      if (error instanceof RangeError || error instanceof URIError) return undefined;
      throw error;
    }
  }

  return {
    keepsUnknownKeys: true,
    toJsonSchema: () => schema,
    judge(value) {
      const text = toJson(value);
      if (!text) return { complaints: [{ kind: "mismatch", path: [] }] };
      const json: unknown = JSON.parse(text);
      const first = findErrors(json, text.length, true);
      if (!first) return { complaints: [UNCHECKABLE] };
      if (first.length === 0) return { value };
      return {
        complaints: toComplaints(findErrors(json, text.length, false) ?? first, json, strict, lookup),
      };
    },
  };
}

function spellForValidator(node: SchemaNode): void {
  if (typeof node.pattern === "string") node.pattern = toUnicodePattern(node.pattern);
  if (isPlainObject(node.patternProperties)) {
    node.patternProperties = Object.fromEntries(
      Object.entries(node.patternProperties).map(([pattern, held]) => [toUnicodePattern(pattern), held]),
    );
  }
  if (!node.nullable) return;
  // OpenAPI's word, which the validator does not know.
  if (node.type) node.type = [node.type, "null"].flat();
  if (Array.isArray(node.enum)) node.enum.push(null);
  const others = ["$ref", "const", "allOf", "anyOf", "oneOf"].filter((keyword) => keyword in node);
  if (others.length === 0) return;
  const unlessNull = Object.fromEntries(others.map((keyword) => [keyword, node[keyword]]));
  for (const keyword of others) delete node[keyword];
  node.anyOf = [unlessNull, { type: "null" }];
}

/** The validator compiles with the `u` flag, which forbids such common spellings as `\_` and `[\w-.]`. */
function toUnicodePattern(pattern: string): string {
  const byCode = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  const respelt = pattern
    .replace(/\\(.)/gsu, (escape, character: string) =>
      /[a-z\d]/i.test(character) ? escape : byCode(character),
    )
    .replace(/\\[pPu]\{[^}]*\}|\{\d+,?\d*\}|\[[^\]]*\]|[{}\]]/g, (part) => {
      if (part.length === 1) return byCode(part);
      return part.startsWith("[") ? part.replace(/(?<=\\[dsw])-|-(?=\\[dsw])/gi, byCode) : part;
    });
  const sound = [pattern, respelt].find(compiles);
  if (sound === undefined) throw brokenSchema(`/${pattern}/ is not a regular expression`);
  return sound;
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

function resolveReferences(root: SchemaNode): Lookup {
  let lookup: Lookup;
  try {
    lookup = dereference(root);
  } catch (error) {
    throw brokenSchema((error as Error).message.replace(/\.$/, ""));
  }
  const sound = new Set<Schema>();
  function follow(node: Schema | boolean | undefined, entered: readonly Schema[]): void {
    if (typeof node !== "object" || sound.has(node)) return;
    if (entered.includes(node)) throw brokenSchema("a $ref leads back to itself");
    const target = node.$ref === undefined ? true : lookup[node.__absolute_ref__ ?? node.$ref];
    if (target === undefined) throw brokenSchema(`the $ref "${node.$ref}" leads to nothing in this schema`);
    const { allOf = [], anyOf = [], oneOf = [] } = node;
    for (const next of [target, node.not, node.if, node.then, node.else, ...allOf, ...anyOf, ...oneOf])
      follow(next, [...entered, node]);
    sound.add(node);
  }
  for (const [node] of subschemas(root)) follow(node, []);
  return lookup;
}
