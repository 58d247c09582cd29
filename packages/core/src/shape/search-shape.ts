import type { Shape } from "./shape.js";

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
