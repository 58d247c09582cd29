import type { PlainObject } from "../json/paths.js";
import { createShape, isEnum, type ObjectForm, type Shape } from "./shape.js";

/** A key whose fixed values tell the objects of a union apart. */
export interface Tag {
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

export function tagShape(union: Shape, key: string): Shape | undefined {
  return unionTags(union).find((tag) => tag.key === key)?.shape;
}

/** The branches that an object's tag allows. Without a tag that is spelled exactly, all of them. */
export function taggedForms(union: Shape, object: PlainObject): readonly ObjectForm[] {
  const tag = union.objects.length > 1 ? unionTags(union)[0] : undefined;
  return tag?.forms.get(object[tag.key]) ?? union.objects;
}
