import { own, type PlainObject } from "../json/paths.js";
import {
  createShape,
  hasRoomFor,
  isEnum,
  itemShape,
  type ListForm,
  type ObjectForm,
  type Shape,
  takes,
} from "./shape.js";

/** A key whose fixed values tell the objects of a union apart. */
interface Tag {
  readonly key: string;
  /** All the values that it may have, over all branches. */
  readonly shape: Shape;
  readonly forms: ReadonlyMap<unknown, readonly ObjectForm[]>;
}

const tagsByUnion = new WeakMap<Shape, readonly Tag[]>();

export function unionTags(union: Shape): readonly Tag[] {
  let tags = tagsByUnion.get(union);
  if (!tags) {
    tags = (union.objects[0]?.fields ?? []).flatMap(({ key }) => tagAt(key, union.objects) ?? []);
    tagsByUnion.set(union, tags);
  }
  return tags;
}

function tagAt(key: string, objects: readonly ObjectForm[]): Tag | undefined {
  const shapes = objects.map((form) => form.byKey.get(key)?.shape);
  if (!shapes.every(isEnum)) return undefined;
  const shape = createShape(shapes.flatMap(({ forms }) => forms));
  if (shapes.every(({ values }) => values.size === shape.values.size)) return undefined;
  const formsWith = (value: unknown): ObjectForm[] =>
    objects.filter((_, index) => shapes[index]?.values.has(value));
  return { key, shape, forms: new Map([...shape.values].map((value) => [value, formsWith(value)])) };
}

function tagShape(union: Shape, key: string): Shape | undefined {
  return unionTags(union).find((tag) => tag.key === key)?.shape;
}

/** The branches that an object's tag allows. Without a tag that is spelled exactly, all of them. */
export function taggedForms(union: Shape, object: PlainObject): readonly ObjectForm[] {
  const tag = union.objects.length > 1 ? unionTags(union)[0] : undefined;
  return tag?.forms.get(object[tag.key]) ?? union.objects;
}

/** A wrong tag outweighs any number of keys that happen to match. */
const TAG_WEIGHT = 1000;

/** The branch of a union that an object was most likely meant for, judged by its own keys alone. */
export function nearestObject(shape: Shape, value: unknown): ObjectForm | undefined {
  return best(shape.objects, (form) => likeness(shape, form, value));
}

export function nearestList(shape: Shape, value: readonly unknown[]): ListForm | undefined {
  return best(
    shape.lists,
    (form) => Number(hasRoomFor(form, value.length)) + Number(takes(itemShape(form, 0), value[0])),
  );
}

function best<T>(forms: readonly T[], score: (form: T) => number): T | undefined {
  if (forms.length < 2) return forms[0];
  const scores = forms.map(score);
  return forms[scores.indexOf(Math.max(...scores))];
}

export function likeness(union: Shape, form: ObjectForm, value: unknown): number {
  let score = 0;
  for (const { key, shape, required } of form.fields) {
    const written = own(value, key);
    if (written === undefined) score -= Number(required);
    else if (takes(shape, written)) score += 4;
    else score += tagShape(union, key) ? -TAG_WEIGHT : 2;
  }
  return score;
}

/** The shape of what `value` holds, or should hold, at a key or an index. */
export function childShape(shape: Shape, value: unknown, step: string | number): Shape | undefined {
  if (shape.open) return undefined;
  if (Array.isArray(value)) {
    const list = nearestList(shape, value);
    return list && itemShape(list, Number(step));
  }
  const form = nearestObject(shape, value);
  const named = tagShape(shape, String(step)) ?? form?.byKey.get(String(step))?.shape;
  return named ?? (typeof form?.rest === "object" ? form.rest : undefined);
}

export function shapeAt(
  root: Shape | undefined,
  value: unknown,
  path: readonly (string | number)[],
): Shape | undefined {
  let shape = root;
  let parent = value;
  for (const step of path) {
    shape &&= childShape(shape, parent, step);
    parent = own(parent, step);
  }
  return shape;
}
