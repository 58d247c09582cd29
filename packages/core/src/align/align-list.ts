import { isPlainObject } from "../json/paths.js";
import { hasRoomFor, itemShape, type ListForm, type Shape } from "../shape/shape.js";
import { count, showValue } from "../validate/show-value.js";
import { namesKey } from "./fold-spelling.js";
import {
  type AlignChild,
  AS_WRITTEN,
  type Note,
  type Aligned,
  REFUSED,
  type Grade,
  worse,
} from "./aligned.js";

/** Brackets, quotes, separators and bullets: the string may be a list, whole, broken or cut off. */
const LIST_LIKE = /^[[({"'`]|^(?:[-*•]|\d+[.)])\s|[\]}]$|[,;|\n，、；]|\[["'{]/;
const SAYS_NOTHING = /^(?:|none|null|nil|undefined|nothing|empty|n\/?a|-+|\.{3}|…)$/i;

export function alignList(list: readonly unknown[], form: ListForm, alignChild: AlignChild): Aligned {
  const notes: Note[] = [];
  let grade: Grade = hasRoomFor(form, list.length) ? AS_WRITTEN : REFUSED;
  let copy: unknown[] | undefined;
  for (const [index, item] of list.entries()) {
    const result = alignChild(item, itemShape(form, index));
    grade = worse(grade, result.grade);
    if (result.notes.length > 0) notes.push({ step: index, notes: result.notes });
    if (!Object.is(result.value, item)) (copy ??= [...list])[index] = result.value;
  }
  const { prefix, keywords } = form;
  // valibot's tuples would pass, and cut the list short.
  if (prefix.length > 0 && keywords.maxItems === prefix.length && list.length > prefix.length) {
    const expected = `at most ${count(prefix.length, "item")}`;
    notes.push({
      loss: { code: "too-big", expected, received: showValue(list), suggestion: "keep fewer items" },
    });
  }
  return { value: copy ?? list, grade, notes };
}

/** Whether a value that stands where a list should is plainly one item of it. */
export function isOneItem(value: unknown, item: Shape): boolean {
  if (typeof value === "string") return !LIST_LIKE.test(value.trim()) && !SAYS_NOTHING.test(value.trim());
  if (!isPlainObject(value))
    return value !== null && value !== undefined && value !== false && !Array.isArray(value);
  // An object with no key of an item, or with more inside it, may be a wrapper around the list or an error.
  const strays = Object.keys(value).filter((key) => !namesKey(item.objects, key));
  const holdsMore = strays.some((key) => Array.isArray(value[key]) || isPlainObject(value[key]));
  return strays.length < Object.keys(value).length && !holdsMore;
}
