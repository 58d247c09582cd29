import { type ScalarKind, passesCast, survivesCast } from "./casts.js";
import type { Keywords } from "./json-schema.js";

/**
 * What a schema takes at one place: references followed, intersections merged, unions flattened.
 * It settles kinds, keys and fixed values. Bounds, patterns and refinements are the library's to judge,
 * so a schema refuses all that its shape refuses, and may refuse more.
 */
export interface Shape {
  readonly forms: readonly Form[];
  readonly description: string | undefined;
  readonly default: unknown;
  /** Anything may pass here, whatever `forms` advises. */
  readonly open: boolean;

  // The rest is `forms` again, sorted for the walk that every reply takes.
  readonly anyString: boolean;
  readonly anyNumber: boolean;
  /** Every fixed value, with `null`, `true` and `false` where they pass. */
  readonly values: ReadonlySet<unknown>;
  /** The kinds that the schema casts any value to. */
  readonly casts: readonly ScalarKind[];
  /** A branch that casts, and so may take a value that is meant for a later one. */
  readonly firstCast: ScalarForm | undefined;
  readonly objects: readonly ObjectForm[];
  readonly lists: readonly ListForm[];
}

/** One branch of a union, or the whole of any other schema. */
export type Form = ScalarForm | ListForm | ObjectForm;

interface ScalarForm {
  readonly kind: ScalarKind;
  /** Of an enum or a literal. */
  readonly values: readonly unknown[] | undefined;
  readonly keywords: Keywords;
}

export interface ListForm {
  readonly kind: "array";
  /** The leading items of a tuple. */
  readonly prefix: readonly Shape[];
  readonly items: Shape;
  readonly keywords: Keywords;
}

export interface ObjectForm {
  readonly kind: "object";
  readonly fields: readonly Field[];
  readonly byKey: ReadonlyMap<string, Field>;
  readonly requiredCount: number;
  /** What becomes of keys that no field names. */
  readonly rest: Shape | "drop" | "reject";
  readonly keywords: Keywords;
}

export interface Field {
  readonly key: string;
  readonly shape: Shape;
  readonly required: boolean;
}

type ShapeNotes = Partial<Pick<Shape, "open" | "description" | "default">>;

export function createShape(forms: readonly Form[], notes: ShapeNotes = {}): Shape {
  const takesAny = (kind: ScalarKind): boolean => forms.some((form) => form.kind === kind && !form.values);
  return {
    forms,
    description: notes.description,
    default: notes.default,
    open: notes.open ?? false,
    anyString: takesAny("string"),
    anyNumber: takesAny("number") || takesAny("integer"),
    values: new Set(forms.flatMap(fixedValues)),
    casts: forms.flatMap((form) => ("values" in form && form.keywords["x-casts"] ? [form.kind] : [])),
    firstCast: forms.find(
      (form): form is ScalarForm =>
        "values" in form && !!form.keywords["x-casts"] && !!form.keywords["x-casts-first"],
    ),
    objects: forms.filter((form) => form.kind === "object"),
    lists: forms.filter((form) => form.kind === "array"),
  };
}

function fixedValues(form: Form): readonly unknown[] {
  if (form.kind === "object" || form.kind === "array") return [];
  if (form.values) return form.values;
  if (form.kind === "boolean") return [true, false];
  return form.kind === "null" ? [null] : [];
}

export function hasForm(shape: Shape, kind: Form["kind"]): boolean {
  return shape.forms.some((form) => form.kind === kind);
}

/** Whether the shape takes this kind of value, without a look inside a list or an object. */
export function takes(shape: Shape, value: unknown): boolean {
  return takesUncast(shape, value) || shape.casts.some((kind) => survivesCast(value, kind));
}

/** Whether a union's cast would garble this value before its own branch saw it, as `z.coerce.number()` does `null`. */
export function meetsCastFirst({ forms, firstCast }: Shape, value: unknown): boolean {
  if (!firstCast || value === undefined || !passesBoundedCast(value, firstCast)) return false;
  // A form from outside the union, as that of `.nullable()` is, has its turn before it.
  const last = forms.indexOf(firstCast);
  const triedFirst = forms.filter((form, index) => index <= last || !form.keywords["x-casts-first"]);
  return !takes(createShape(triedFirst), value);
}

function passesBoundedCast(value: unknown, { kind, keywords }: ScalarForm): boolean {
  const isObject = typeof value === "object" && value !== null;
  if (kind === "boolean") return true;
  if (kind === "string") return isObject || mayHold(keywords, `${value as string}`);
  // A list of one is cast as its item is, and an empty one as `""`.
  if (isObject) return Array.isArray(value) && value.length < 2;
  if (kind === "date") return passesCast(value, kind);
  const { minimum = -Infinity, exclusiveMinimum = -Infinity } = keywords;
  const number = kind === "bigint" && value === null ? Number.NaN : Number(value);
  return number >= minimum && number > exclusiveMinimum;
}

export function takesUncast(shape: Shape, value: unknown): boolean {
  if (shape.open) return true;
  switch (typeof value) {
    case "string":
      return takesString(shape, value);
    case "number":
      return shape.anyNumber || shape.values.has(value);
    case "bigint":
      return hasForm(shape, "bigint");
    case "object":
      if (value === null) return shape.values.has(null);
      if (Array.isArray(value)) return shape.lists.length > 0;
      return value instanceof Date ? hasForm(shape, "date") : shape.objects.length > 0;
    default:
      return shape.values.has(value);
  }
}

export function takesString(shape: Shape, text: string): boolean {
  const { anyString, values } = shape;
  if (!anyString) return values.has(text);
  // The one place where bounds count: `"null"` for a date or a phone number that may be null.
  const mayMeanNull = text.length === 4 && values.has(null) && text.toLowerCase() === "null";
  return !mayMeanNull || mayTakeWord(shape, text);
}

/** False when the shape, or a bound or format of its strings, surely refuses this word. */
export function mayTakeWord({ open, values, forms }: Shape, word: string): boolean {
  return (
    open ||
    values.has(word) ||
    forms.some((form) => form.kind === "string" && !form.values && mayHold(form.keywords, word))
  );
}

export function itemShape(form: ListForm, index: number): Shape {
  return index < form.prefix.length ? (form.prefix[index] ?? form.items) : form.items;
}

/** Only a tuple's length is part of its shape. A list's is a bound. */
export function hasRoomFor({ prefix, keywords }: ListForm, length: number): boolean {
  return (
    prefix.length === 0 || (length >= (keywords.minItems ?? 0) && length <= (keywords.maxItems ?? length))
  );
}

export function isEnum(shape: Shape | undefined): shape is Shape {
  if (!shape || shape.open) return false;
  return shape.forms.some(isFixed) && shape.forms.every((form) => form.kind === "null" || isFixed(form));
}

export function isFixed(form: Form): boolean {
  return "values" in form && form.values !== undefined;
}

const NEVER_A_WORD =
  /^(?:date|time|date-?time|iso_date|iso_timestamp|duration|email|ur[il]|uuid|ip(?:v[46])?)$/;

/** False when a string with these constraints surely cannot be this plain word. */
function mayHold(
  { minLength = 0, maxLength = Infinity, pattern, format = "" }: Keywords,
  word: string,
): boolean {
  if (word.length < minLength || word.length > maxLength) return false;
  if (pattern === undefined) return !NEVER_A_WORD.test(format);
  // A pattern has lost its flags, so it is tried in each way that it may have been meant.
  return ["i", "iu", "iv"].some((flags) => mayMatch(pattern, flags, word));
}

function mayMatch(pattern: string, flags: string, word: string): boolean {
  try {
    return new RegExp(pattern, flags).test(word);
  } catch {
    return false;
  }
}
