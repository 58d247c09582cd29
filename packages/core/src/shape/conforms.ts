import { isPlainObject, own, type PlainObject } from "../json/paths.js";
import {
  hasRoomFor,
  itemShape,
  type ListForm,
  mayTakeWord,
  type ObjectForm,
  type Shape,
  takes,
  takesString,
} from "./shape.js";
import { taggedForms } from "./unions.js";

/** Past this depth a value is left to the schema. The application's own values may even be circular. */
export const MAX_DEPTH = 512;

/**
 * Whether there is surely nothing to align and no key to lose. Every clean reply takes this walk, so it
 * allocates nothing and tries one branch of a union. When in doubt it says no, and `align` decides.
 */
export function conforms(value: unknown, shape: Shape, depth: number): boolean {
  if (shape.firstCast) return false;
  if (typeof value === "string") return shape.open || takesString(shape, value) || takes(shape, value);
  if (typeof value === "number") return shape.anyNumber || shape.open || shape.values.has(value);
  if (typeof value !== "object" || value === null) return takes(shape, value);
  if (shape.open || depth > MAX_DEPTH) return true;
  if (Array.isArray(value)) {
    const form = shape.lists[0];
    return form !== undefined && listConforms(value, form, depth + 1);
  }
  if (!isPlainObject(value)) return true;
  const form = shape.objects.length > 1 ? surestBranch(value, shape) : shape.objects[0];
  return form !== undefined && objectConforms(value, form, depth + 1);
}

function listConforms(list: readonly unknown[], form: ListForm, depth: number): boolean {
  for (let index = 0; index < list.length; index++) {
    if (!conforms(list[index], itemShape(form, index), depth)) return false;
  }
  return hasRoomFor(form, list.length);
}

function objectConforms(object: PlainObject, form: ObjectForm, depth: number): boolean {
  const { fields, rest } = form;
  let position = 0;
  let required = 0;
  for (const key in object) {
    // Models mostly keep the schema's order, which saves the look-up.
    let field = position < fields.length ? fields[position++] : undefined;
    if (field === undefined || field.key !== key) field = form.byKey.get(key);
    if (field !== undefined) {
      if (field.required) required++;
      else if (object[key] === "" && !mayTakeWord(field.shape, "")) return false;
      if (!conforms(object[key], field.shape, depth)) return false;
    } else if (typeof rest === "string" || fields.length > 0 || key === "__proto__") {
      return false;
    } else if (!conforms(object[key], rest, depth)) {
      return false;
    }
  }
  return required === form.requiredCount;
}

/** Nothing, if a bound or a refinement could hand the object to a branch that drops one of its keys. */
function surestBranch(object: PlainObject, union: Shape): ObjectForm | undefined {
  const forms = taggedForms(union, object);
  if (forms.length === 1) return forms[0];
  for (const form of forms) {
    if (form.rest !== "drop" || !isPossible(object, form)) continue;
    for (const key in object) if (!form.byKey.has(key)) return undefined;
  }
  return firstPossible(object, union);
}

/** A union takes its first branch that passes, and no earlier one than this can. */
export function firstPossible(object: PlainObject, union: Shape): ObjectForm | undefined {
  const forms = taggedForms(union, object);
  if (forms.length === 1) return forms[0];
  for (const form of forms) if (isPossible(object, form)) return form;
  return undefined;
}

export function isPossible(object: PlainObject, form: ObjectForm): boolean {
  for (const { key, shape, required } of form.fields) {
    const written = own(object, key);
    if (written === undefined ? required : !takes(shape, written)) return false;
  }
  return true;
}
