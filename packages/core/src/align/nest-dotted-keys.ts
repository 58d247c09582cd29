import { isPlainObject, type PlainObject } from "../json/paths.js";
import { sameValue } from "../json/same-value.js";
import { itemShape, type ObjectForm, type Shape } from "../shape/shape.js";
import { respell } from "../shape/spelling.js";
import type { IssueWording } from "../validate/create-issue.js";
import { showValue } from "../validate/phrases.js";
import type { Note } from "./aligned.js";

type Step = string | number;
/** An object or a list that is being put together. A list's steps are numbers. */
class Nest extends Map<Step, unknown> {}

const MAX_KEY = 400;
const INDEX = /^(?:0|[1-9]\d{0,8})$/;

/** The steps of `address.city`, `rows[0].id` or `filter[status]`. Nothing for any other key. */
export function splitKey(key: string): string[] | undefined {
  if (key.length > MAX_KEY || !/^[^.[\]]+(?:\.[^.[\]\s][^.[\]]*|\[[^.[\]]+\])+$/.test(key)) return undefined;
  return key.split(/[.[]/).map((step) => step.replace("]", ""));
}

/** Moves each unknown key that spells a path of the schema to that path. Nothing, if there is no such key. */
export function nestDottedKeys(
  object: PlainObject,
  form: ObjectForm,
): { readonly value: PlainObject; readonly note: Note } | undefined {
  // Every key of a record is known.
  if (typeof form.rest === "object" && !form.rest.open) return undefined;
  const moves = Object.keys(object).flatMap((key) => {
    const path = form.byKey.has(key) ? undefined : pathOf(key, form);
    return path ? [{ key, path }] : [];
  });
  const [first] = moves;
  if (!first) return undefined;

  const root = new Nest(Object.entries(object));
  for (const { key } of moves) root.delete(key);
  const clash = moves.find(({ key, path }) => !put(root, path, object[key]));
  const value = clash ? undefined : finish(root);
  if (isPlainObject(value)) return { value, note: { repair: "dotted-keys" } };
  const { key, path } = clash ?? moves.find((move) => move.path.some(Number.isInteger)) ?? first;
  return { value: object, note: { step: key, notes: [{ loss: cannotNest(key, path) }] } };
}

function pathOf(key: string, form: ObjectForm): Step[] | undefined {
  const [head, ...steps] = splitKey(key) ?? [];
  const field = head === undefined ? undefined : fieldOf(form, head);
  if (!field || respell(key, form.byKey) !== undefined) return undefined;
  const path: Step[] = [field.step];
  let shapes = new Set([field.shape]);
  for (const step of steps) {
    const found = [...shapes].flatMap((shape) => childrenAt(shape, step));
    if (!found[0]) return undefined;
    path.push(found[0].step);
    shapes = new Set(found.map(({ shape }) => shape));
  }
  return path;
}

interface Child {
  readonly step: Step;
  readonly shape: Shape;
}

function fieldOf({ byKey }: ObjectForm, written: string): Child | undefined {
  const field = byKey.get(written) ?? byKey.get(respell(written, byKey) ?? written);
  return field && { step: field.key, shape: field.shape };
}

function childrenAt({ lists, objects }: Shape, step: string): Child[] {
  const items = INDEX.test(step) ? lists.map((list) => ({ step: +step, shape: itemShape(list, +step) })) : [];
  const named = objects.flatMap((form) => {
    const { fields, rest } = form;
    return (
      fieldOf(form, step) ?? (fields.length === 0 && typeof rest === "object" ? { step, shape: rest } : [])
    );
  });
  return [...items, ...named];
}

/** False if something else is already there. */
function put(nest: Nest, [step = "", ...steps]: readonly Step[], value: unknown): boolean {
  const held = nest.get(step);
  if (steps.length === 0) {
    if (held === undefined) nest.set(step, value);
    return held === undefined || (!(held instanceof Nest) && sameValue(held, value));
  }
  const inner = toNest(held);
  if (inner) nest.set(step, inner);
  return inner !== undefined && put(inner, steps, value);
}

function toNest(held: unknown): Nest | undefined {
  if (held instanceof Nest) return held;
  if (held === undefined) return new Nest();
  if (Array.isArray(held)) return new Nest(held.entries());
  // A copy with dotted keys of its own would be copied again by each branch of a union, at each level.
  const isSettled = isPlainObject(held) && !Object.keys(held).some(splitKey);
  return isSettled ? new Nest(Object.entries(held)) : undefined;
}

/** Nothing, if a list has a gap, or has keys beside its items. */
function finish(nest: Nest): unknown {
  const entries: [Step, unknown][] = [];
  for (const [step, held] of nest) {
    const value = held instanceof Nest ? finish(held) : held;
    if (held instanceof Nest && value === undefined) return undefined;
    entries.push([step, value]);
  }
  const object = Object.fromEntries(entries);
  if (entries.every(([step]) => typeof step === "string")) return object;
  return entries.every((_, index) => nest.has(index)) ? Object.values(object) : undefined;
}

function cannotNest(key: string, [head]: readonly Step[]): IssueWording {
  return {
    code: "conflicting-keys",
    expected: `all of ${showValue(head)} in one nested value`,
    received: `the key ${showValue(key)}, which does not fit in with the rest of it`,
    suggestion: `remove ${showValue(key)}, and write its value inside ${showValue(head)}`,
  };
}
