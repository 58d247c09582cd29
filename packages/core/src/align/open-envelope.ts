import { isPlainObject, own } from "../json/paths.js";
import type { ObjectForm, Shape } from "../shape/shape.js";
import { foldSpelling, namesKey } from "./fold-spelling.js";

/** Keys that say nothing about what they hold, as `error`, `example` or `before` would. */
const NEUTRAL = new Set(
  "result results data response output answer value json payload object properties parameters params arguments args".split(
    " ",
  ),
);
const NEUTRAL_FOR_LISTS = new Set(["items", "list", "array", "values"]);
/** As XML names the items of a list. */
const ITEM_TAGS = new Set(["item", "element"]);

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

/** The list that was written as `[[…]]`, `{"0": …, "1": …}` or `{"item": […]}`. */
export function openList(value: unknown, shape: Shape, isTop: boolean): unknown[] | undefined {
  if (shape.lists.length === 0) return undefined;
  if (Array.isArray(value)) return value.length === 1 && Array.isArray(value[0]) ? value[0] : undefined;
  if (!isPlainObject(value)) return undefined;
  const keys = Object.keys(value);
  const [first] = keys;
  if (first === undefined || namesKey(topObjects(shape), first)) return undefined;
  if (keys.every((key, index) => key === String(index))) return Object.values(value);
  // At the top, a neutral key is an envelope.
  const word = foldSpelling(first);
  const isWrapper = ITEM_TAGS.has(word) || (!isTop && NEUTRAL_FOR_LISTS.has(word));
  const content = value[first];
  return isWrapper && keys.length === 1 && Array.isArray(content) ? content : undefined;
}

/** An object that stands for a list may be its one item, so the items' forms count too. */
export function topObjects(shape: Shape): ObjectForm[] {
  return [...shape.objects, ...shape.lists.flatMap((list) => list.items.objects)];
}
