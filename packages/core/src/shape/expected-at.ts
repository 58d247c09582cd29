import { respell } from "../align/fold-spelling.js";
import type { Path } from "../types/verdict.js";
import type { Expected, Kind } from "../types/target.js";
import { type Form, itemShape, type Shape } from "./shape.js";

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
