import type { Expected, Kind } from "../types/target.js";
import type { Path } from "../types/verdict.js";
import { type Form, itemShape, type Shape } from "./shape.js";
import { respell } from "./spelling.js";

export const KINDS: Readonly<Record<Form["kind"], Kind>> = {
  object: "object",
  array: "array",
  string: "string",
  date: "string",
  number: "number",
  integer: "number",
  bigint: "number",
  boolean: "boolean",
  null: "null",
};

/** What any branch of the shape takes at this path. Nothing, if that is anything or the path leads nowhere. */
export function expectedAt(root: Shape, path: Path): Expected | undefined {
  let shapes = [root];
  for (const step of path) {
    if (shapes.some(({ open }) => open)) return undefined;
    shapes = [...new Set(shapes.flatMap((shape) => inside(shape, step)))];
  }
  if (shapes.length === 0 || shapes.some(({ open }) => open)) return undefined;
  return {
    kinds: new Set(shapes.flatMap(({ forms }) => forms.map(({ kind }) => KINDS[kind]))),
    namesValue: (word) =>
      shapes.some(({ values }) => values.has(word) || respell(word, values) !== undefined),
  };
}

function inside({ lists, objects }: Shape, step: string | number): Shape[] {
  if (typeof step === "number") return lists.map((list) => itemShape(list, step));
  return objects.flatMap(
    ({ byKey, rest }) =>
      (byKey.get(step) ?? byKey.get(respell(step, byKey) ?? step))?.shape ??
      (typeof rest === "object" ? rest : []),
  );
}

/** Whether some object, anywhere in the shape, has a field of this name. */
export function namesKey(root: Shape, key: string): boolean {
  // A set visits what is added while it is walked, and each shape of a recursive schema once.
  const shapes = new Set([root]);
  for (const { objects, lists } of shapes) {
    for (const { byKey, fields, rest } of objects) {
      if (byKey.has(key)) return true;
      for (const { shape } of fields) shapes.add(shape);
      if (typeof rest === "object") shapes.add(rest);
    }
    for (const { prefix, items } of lists) for (const shape of [...prefix, items]) shapes.add(shape);
  }
  return false;
}

/** Whether a value of this shape can hold something at these steps, where `"[]"` is any item of a list. */
export function canReach(shape: Shape, [step, ...steps]: readonly string[]): boolean {
  if (step === undefined || shape.open) return true;
  const inside =
    step === "[]"
      ? shape.lists.flatMap(({ prefix, items }) => [...prefix, items])
      : shape.objects.flatMap(
          ({ byKey, rest }) => byKey.get(step)?.shape ?? (typeof rest === "object" ? rest : []),
        );
  return inside.some((next) => canReach(next, steps));
}
