import { isPlainObject, own } from "../json/paths.js";
import type { ObjectForm, Shape } from "../shape/shape.js";
import { anyHasKey, foldSpelling } from "../shape/spelling.js";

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
  if (key === undefined || another !== undefined || anyHasKey(topObjects(shape), key)) return undefined;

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
  if (first === undefined || anyHasKey(topObjects(shape), first)) return undefined;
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

/** Brackets, quotes, separators and bullets: the string may be a list, whole, broken or cut off. */
const LIST_LIKE = /^[[({"'`]|^(?:[-*•]|\d+[.)])\s|[\]}]$|[,;|\n，、；]|\[["'{]/;
const SAYS_NOTHING = /^(?:|none|null|nil|undefined|nothing|empty|n\/?a|-+|\.{3}|…)$/i;

/** Whether a value that stands where a list should is plainly one item of it. */
export function isOneItem(value: unknown, item: Shape): boolean {
  if (typeof value === "string") return !LIST_LIKE.test(value.trim()) && !SAYS_NOTHING.test(value.trim());
  if (!isPlainObject(value))
    return value !== null && value !== undefined && value !== false && !Array.isArray(value);
  // An object with no key of an item, or with more inside it, may be a wrapper around the list or an error.
  const strays = Object.keys(value).filter((key) => !anyHasKey(item.objects, key));
  const holdsMore = strays.some((key) => Array.isArray(value[key]) || isPlainObject(value[key]));
  return strays.length < Object.keys(value).length && !holdsMore;
}
