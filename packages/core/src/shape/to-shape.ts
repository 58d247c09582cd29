import { own, valueAt } from "../json/paths.js";
import type { JsonSchema, Keywords } from "./json-schema.js";
import { createShape, type Form, type ListForm, type ObjectForm, type Shape } from "./shape.js";

type ShapeOf = (schemas: readonly JsonSchema[]) => Shape;

const SCALAR_KINDS = ["string", "number", "integer", "boolean", "null", "bigint", "date"] as const;
const SAYS_NOTHING = /^(?:\$.*|allOf|anyOf|oneOf|definitions|description|title|default|nullable)$/;

/** Recursion in the schema, by `$ref` or by a cycle of objects, becomes a cycle of shapes. */
export function toShape(root: JsonSchema): Shape {
  const ids = new Map<JsonSchema, number>();
  const shapes = new Map<string, Shape>();
  const forms = new Map<string, Form[] | undefined>();
  const unfilled: (() => void)[] = [];

  function identify(schemas: readonly JsonSchema[]): string {
    for (const schema of schemas) if (!ids.has(schema)) ids.set(schema, ids.size);
    return [...new Set(schemas.map((schema) => ids.get(schema) ?? 0))].sort((a, b) => a - b).join();
  }

  /** Hands out the shape before it is filled, so that it can come to hold itself. */
  function shapeOf(schemas: readonly JsonSchema[]): Shape {
    const id = identify(schemas);
    const known = shapes.get(id);
    if (known) return known;
    const shape = createShape([]);
    shapes.set(id, shape);
    unfilled.push(() => Object.assign(shape, build(listBranches(schemas, root))));
    return shape;
  }

  function build(branches: readonly Branch[]): Shape {
    const found = branches.map(sharedForms);
    const common = (branches[0] ?? []).filter((part) => branches.every((branch) => branch.includes(part)));
    const described = branches.filter((_, index) => found[index]?.[0]?.kind !== "null");
    const notes = described.length === 1 ? (described[0] ?? []) : common;
    return createShape([...new Set(found.flatMap((some) => some ?? []))], {
      open: found.includes(undefined) || branches.flat().some((part) => part["x-coerces"]),
      description: notes.find((part) => part.description)?.description,
      default: notes.find((part) => part.default !== undefined)?.default,
    });
  }

  /** Every reference to one definition gets the same forms, which is how a description spots recursion. */
  function sharedForms(branch: Branch): Form[] | undefined {
    const telling = branch.filter((part) => Object.keys(part).some((key) => !SAYS_NOTHING.test(key)));
    const id = identify(telling);
    if (!forms.has(id)) forms.set(id, formsOf(telling, shapeOf));
    return forms.get(id);
  }

  const shape = shapeOf([root]);
  for (const fill of unfilled) fill();
  return shape;
}

/** Nothing, if the branch takes any kind of value. */
function formsOf(branch: Branch, shapeOf: ShapeOf): Form[] | undefined {
  const keywords: Keywords = Object.assign({}, ...branch.toReversed());
  const native = keywords["x-native"];
  const values = common(branch.map(valuesOf));
  if (native) return [{ kind: native, values: undefined, keywords }];
  if (values) return enumForms(values, keywords);

  const integer = branch.some(
    (part) => typesOf(part)?.includes("integer") && !typesOf(part)?.includes("number"),
  );
  const types = common(branch.map((part) => typesOf(part)?.map((type) => type.replace("integer", "number"))));
  return (types ?? impliedTypes(keywords))?.flatMap((type): Form[] => {
    if (type === "object") return [objectForm(branch, keywords, shapeOf)];
    if (type === "array") return [listForm(branch, keywords, shapeOf)];
    const kind = type === "number" && integer ? "integer" : SCALAR_KINDS.find((known) => known === type);
    return kind ? [{ kind, values: undefined, keywords }] : [];
  });
}

function typesOf({ type }: Keywords): readonly string[] | undefined {
  return typeof type === "string" ? [type] : type;
}

function valuesOf(schema: Keywords): readonly unknown[] | undefined {
  return schema.const === undefined ? schema.enum : [schema.const];
}

function impliedTypes(keywords: Keywords): string[] | undefined {
  if (keywords.properties) return ["object"];
  return keywords.items || keywords.prefixItems ? ["array"] : undefined;
}

/** What all the lists hold. An absent list rules nothing out. */
function common<T>(lists: readonly (readonly T[] | undefined)[]): T[] | undefined {
  const [first, ...others] = lists.filter((list) => list !== undefined);
  return first && [...new Set(first)].filter((item) => others.every((list) => list.includes(item)));
}

function enumForms(values: readonly unknown[], keywords: Keywords): Form[] | undefined {
  if (values.some((value) => typeof value === "object" && value !== null)) return undefined;
  return SCALAR_KINDS.map((kind) => ({
    kind,
    values: values.filter((value) => (value === null ? "null" : typeof value) === kind),
    keywords,
  })).filter((form) => form.values.length > 0);
}

function listForm(branch: Branch, keywords: Keywords, shapeOf: ShapeOf): ListForm {
  const parts = branch.map(({ items, prefixItems, additionalItems }) =>
    Array.isArray(items)
      ? { prefix: items, rest: additionalItems ?? true }
      : { prefix: prefixItems ?? [], rest: items ?? true },
  );
  const length = Math.max(...parts.map((part) => part.prefix.length));
  return {
    kind: "array",
    prefix: Array.from({ length }, (_, index) =>
      shapeOf(parts.map((part) => part.prefix[index] ?? part.rest)),
    ),
    items: shapeOf(parts.map((part) => part.rest)),
    keywords,
  };
}

function objectForm(branch: Branch, keywords: Keywords, shapeOf: ShapeOf): ObjectForm {
  const required = new Set(branch.flatMap((part) => part.required ?? []));
  const keys = new Set([...branch.flatMap(namedKeys), ...required]);
  const fields = [...keys].map((key) => ({
    key,
    required: required.has(key),
    shape: shapeOf(branch.map((part) => (own(part.properties, key) as JsonSchema) ?? (restOf(part) || true))),
  }));
  return {
    kind: "object",
    fields,
    byKey: new Map(fields.map((field) => [field.key, field])),
    requiredCount: required.size,
    rest: restRule(branch, shapeOf),
    keywords,
  };
}

/** A record whose keys are an enum names them as much as an object does. */
function recordKeys({ propertyNames }: Keywords): string[] | undefined {
  return typeof propertyNames === "object" ? valuesOf(propertyNames)?.map(String) : undefined;
}

function namedKeys(schema: Keywords): string[] {
  return recordKeys(schema) ?? Object.keys(schema.properties ?? {});
}

function restOf(schema: Keywords): JsonSchema | undefined {
  return schema.patternProperties ? true : schema.additionalProperties;
}

function restRule(branch: Branch, shapeOf: ShapeOf): ObjectForm["rest"] {
  const rests = branch.map((part) => (recordKeys(part) ? false : restOf(part)));
  const kept = rests.filter((rest) => rest !== undefined && rest !== false);
  if (kept.length > 0) return shapeOf(kept);
  if (rests.every((rest) => rest === false)) return "reject";
  // A bare `{ type: "object" }` is any object.
  return branch.some((part) => part.properties) ? "drop" : shapeOf([]);
}

/** Schemas that must all hold, each to be read without its `$ref`, `allOf`, `anyOf` and `oneOf`. */
type Branch = readonly Keywords[];

const NULL_BRANCH: Branch = [{ type: "null" }];

/** Every way to satisfy all of `schemas`: their intersections multiplied out over their unions. */
function listBranches(schemas: readonly JsonSchema[], root: JsonSchema): Branch[] {
  const entered = new Set<Keywords>();

  function branchesOf(schema: JsonSchema): Branch[] {
    if (typeof schema === "boolean") return schema ? [[]] : [];
    // A union that holds itself gains nothing by it.
    if (entered.has(schema) || isNever(schema)) return [];
    entered.add(schema);
    const parts: Branch[][] = [[[schema]], ...(schema.allOf ?? []).map(branchesOf)];
    if (schema.$ref !== undefined) parts.push(branchesOf(resolve(schema.$ref, root)));
    if (schema.anyOf) parts.push(schema.anyOf.flatMap(branchesOf));
    if (schema.oneOf) parts.push(schema.oneOf.flatMap(branchesOf));
    entered.delete(schema);
    return schema.nullable ? [...multiply(parts), NULL_BRANCH] : multiply(parts);
  }

  return multiply(schemas.map(branchesOf));
}

function multiply(parts: readonly Branch[][]): Branch[] {
  return parts.reduce<Branch[]>(
    (product, part) => product.flatMap((left) => part.map((right) => [...left, ...right])),
    [[]],
  );
}

function isNever({ not }: Keywords): boolean {
  return not === true || (typeof not === "object" && Object.keys(not).length === 0);
}

/** A reference that leads outside the document, or nowhere, allows anything. */
function resolve(ref: string, root: JsonSchema): JsonSchema {
  if (ref !== "#" && !ref.startsWith("#/")) return true;
  const steps = ref
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return (valueAt(root, steps) as JsonSchema | undefined) ?? true;
}
