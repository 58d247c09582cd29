import { isPlainObject, own } from "../schema/plain-object.js";
import type { ObjectForm, Shape } from "../schema/shape.js";
import { foldSpelling, namesKey } from "./fold-spelling.js";

/** Keys that say nothing about what they hold, as `error`, `example` or `before` would. */
const NEUTRAL = new Set(
  "result results data response output answer value json payload object properties parameters params arguments args".split(
    " ",
  ),
);
const NEUTRAL_FOR_LISTS = new Set(["items", "list", "array", "values"]);

/** What an object wraps in one neutral key, or in a call to the contract by its name. */
export function openEnvelope(value: unknown, shape: Shape, name: string | undefined): unknown {
  if (!isPlainObject(value)) return undefined;
  const allKeys = Object.keys(value);
  if (allKeys.length > 2) return undefined;
  const isCall = name !== undefined && allKeys.length === 2 && own(value, "name") === name;
  const [key, another] = isCall ? allKeys.filter((written) => written !== "name") : allKeys;
  if (key === undefined || another !== undefined || namesKey(topObjects(shape), key)) return undefined;

  const word = foldSpelling(key);
  const isNeutral =
    NEUTRAL.has(word) ||
    (shape.lists.length > 0 && NEUTRAL_FOR_LISTS.has(word)) ||
    (name !== undefined && word === foldSpelling(name) && !/^errors?$/.test(word));
  return isNeutral ? value[key] : undefined;
}

/** An object that stands for a list may be its one item, so the items' forms count too. */
export function topObjects(shape: Shape): ObjectForm[] {
  return [...shape.objects, ...shape.lists.flatMap((list) => list.items.objects)];
}
