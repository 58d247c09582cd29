import { printable } from "../json/text.js";
import type { Keywords } from "../shape/json-schema.js";
import type { Form, ListForm, ObjectForm, Shape } from "../shape/shape.js";
import { boundPhrase, formatPhrase, isKnownFormat, type Measure, typePhrase } from "../validate/phrases.js";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const MAX_INLINE = 60;

/** A shape as a TypeScript type, with what a type cannot say in comments. */
export function describeShape(root: Shape): string {
  const names = new Map([...repeatedForms(root)].map((form, index) => [form, `Type${index + 1}`]));

  function typeOf(shape: Shape, indent: string): string {
    const types = shape.forms.map((form) => names.get(form) ?? spellOut(form, indent));
    return [...new Set(types)].join(" | ") || (shape.open ? "unknown" : "never");
  }

  /** For a place with no line of its own to put a comment on. */
  function annotated(shape: Shape, indent: string): string {
    const notes = notesOn(shape).replaceAll("*/", "*\\/");
    return notes ? `${typeOf(shape, indent)} /* ${notes} */` : typeOf(shape, indent);
  }

  function spellOut(form: Form, indent: string): string {
    if (form.kind === "object") return objectType(form, indent);
    if (form.kind === "array") return listType(form, indent);
    if (form.values) return form.values.map(literal).join(" | ");
    if (form.kind === "date") return "string";
    return form.kind === "bigint" ? "integer" : form.kind;
  }

  function listType({ prefix, items, keywords }: ListForm, indent: string): string {
    const item = annotated(items, indent);
    const isOneTerm = /^\w+$/.test(item) || (items.forms.length === 1 && /[}\]]$/.test(item));
    // A small model misses a `[]` that is lines away from its key, and writes one object.
    const list = item.includes("\n") ? `Array<${item}>` : isOneTerm ? `${item}[]` : `(${item})[]`;
    if (prefix.length === 0) return list;
    const needed = keywords.minItems ?? prefix.length;
    const leading = prefix.map((shape, index) => annotated(shape, indent) + (index < needed ? "" : "?"));
    const isClosed = item === "never" || keywords.maxItems === prefix.length;
    return `[${[...leading, ...(isClosed ? [] : [`...${list}`])].join(", ")}]`;
  }

  function objectType({ fields, rest }: ObjectForm, indent: string): string {
    const members = fields.map(({ key, shape, required }) => ({
      label: (IDENTIFIER.test(key) ? key : literal(key)) + (required ? "" : "?"),
      shape,
    }));
    // That an object with fields tolerates more keys is nothing to ask a model for.
    const isRecord = typeof rest === "object" && (fields.length === 0 || rest.forms.length > 0);
    if (isRecord) members.push({ label: "[key: string]", shape: rest });

    const inner = `${indent}  `;
    const lines = members.map(({ label, shape }) => ({
      code: `${label}: ${typeOf(shape, inner)}`,
      notes: notesOn(shape),
    }));
    const inline = lines.map(({ code }) => code).join("; ");
    if (inline.length <= MAX_INLINE && !inline.includes("\n") && lines.every(({ notes }) => !notes)) {
      return inline ? `{ ${inline} }` : "{}";
    }
    return `{\n${lines.map(({ code, notes }) => `${inner}${withComment(`${code};`, notes)}\n`).join("")}${indent}}`;
  }

  const definitions = [...names].map(([form, name]) => `type ${name} = ${spellOut(form, "")}`);
  return [withComment(typeOf(root, ""), notesOn(root)), ...definitions].join("\n\n");
}

/** The comment goes on the first line, where the key is. */
function withComment(code: string, notes: string): string {
  return notes ? code.replace(/$/m, () => ` // ${notes}`) : code;
}

/** The forms that need a name: objects that are used twice, and lists that hold themselves. */
function repeatedForms(root: Shape): Set<Form> {
  const seen = new Set<Form>();
  const repeated = new Set<Form>();
  function visit(shape: Shape, enclosingLists: readonly Form[]): void {
    for (const form of shape.lists) {
      if (enclosingLists.includes(form)) repeated.add(form);
      else for (const item of [...form.prefix, form.items]) visit(item, [...enclosingLists, form]);
    }
    for (const form of shape.objects) {
      if (seen.has(form)) {
        repeated.add(form);
        continue;
      }
      seen.add(form);
      for (const field of form.fields) visit(field.shape, []);
      if (typeof form.rest === "object") visit(form.rest, []);
    }
  }
  visit(root, []);
  return repeated;
}

function notesOn(shape: Shape): string {
  const notes = [shape.description?.replace(/\s+/g, " ").trim(), ...shape.forms.flatMap(constraintsOf)];
  if (shape.default !== undefined) notes.push(`default ${literal(shape.default)}`);
  return [...new Set(notes.filter(Boolean))].join("; ");
}

function constraintsOf(form: Form): (string | undefined)[] {
  const { keywords } = form;
  switch (form.kind) {
    case "date":
      return [typePhrase("date")];
    case "string":
      return [...range(keywords.minLength, keywords.maxLength, "character"), textRule(keywords)];
    case "array":
      if (form.prefix.length > 0) return [];
      return [
        ...range(keywords.minItems, keywords.maxItems, "item"),
        keywords.uniqueItems ? "no repeats" : undefined,
      ];
    case "number":
    case "integer":
      return [
        ...range(keywords.exclusiveMinimum, keywords.exclusiveMaximum, "number", true),
        ...range(keywords.minimum, keywords.maximum, "number"),
        keywords.multipleOf === undefined ? undefined : `a multiple of ${keywords.multipleOf}`,
      ];
    default:
      return [];
  }
}

function range(
  min: number | undefined,
  max: number | undefined,
  measure: Measure,
  exclusive = false,
): string[] {
  if (min !== undefined && min === max) return [boundPhrase({ side: "exact", limit: min }, measure)];
  const bounds = [
    { side: "min", limit: min, exclusive },
    { side: "max", limit: max, exclusive },
  ] as const;
  // zod gives every integer the bounds of a safe one.
  return bounds
    .filter(({ limit }) => typeof limit === "number" && Math.abs(limit) !== Number.MAX_SAFE_INTEGER)
    .map((bound) => boundPhrase(bound, measure));
}

/** A format that has a name says more than the long pattern that comes with it. */
function textRule({ format, pattern }: Keywords): string | undefined {
  if (pattern !== undefined && !isKnownFormat(format ?? "")) return `matches /${printable(pattern)}/`;
  return format && formatPhrase(format);
}

function literal(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  return JSON.stringify(value, (_, item: unknown) => (typeof item === "bigint" ? String(item) : item));
}
