import { isPlainObject } from "../json/paths.js";
import { sameValue } from "../json/same-value.js";
import { passesCast } from "../shape/casts.js";
import { MAX_DEPTH } from "../shape/conforms.js";
import {
  hasRoomFor,
  itemShape,
  type ListForm,
  meetsCastFirst,
  type Shape,
  takes,
  takesUncast,
} from "../shape/shape.js";
import { likeness, taggedForms } from "../shape/unions.js";
import { type Nested, type ReadNested, SpelledNumber } from "../types/target.js";
import { count, shapePhrase, showValue } from "../validate/phrases.js";
import { alignObject } from "./align-object.js";
import {
  type AlignChild,
  type Aligned,
  ALIGNED,
  AS_WRITTEN,
  type Grade,
  type Note,
  REFUSED,
  repaired,
  unchanged,
  worse,
} from "./aligned.js";
import { convertScalar } from "./convert-scalar.js";
import { isOneItem, openEnvelope, openList } from "./wrappers.js";

interface AlignerOptions {
  readonly name: string | undefined;
  readonly readNested: ReadNested;
  /** The value was read from text, so its numbers are as the model wrote them. */
  readonly fromText: boolean;
  /** Each number that prints otherwise than it was written is a `SpelledNumber`. */
  readonly isSpelled: boolean;
}

const OPENS_JSON = /^\s*[[{"`]/;

/** Makes the function that aligns one reply. It changes no value in place, and leaves numbers spelled. */
export function createAligner({
  name,
  readNested,
  fromText,
  isSpelled,
}: AlignerOptions): (value: unknown, shape: Shape) => Aligned {
  // Each branch of a recursive union meets the same children: without these, time would be exponential.
  const results = new Map<Shape, Map<unknown, Aligned>>();
  const nestedValues = new Map<string, Nested | undefined>();
  let depth = 0;

  function alignTop(value: unknown, shape: Shape): Aligned {
    const result = align(value, shape, true);
    const nested = typeof value === "string" && result.grade === REFUSED ? readString(value) : undefined;
    const wrapper = nested ? nested.value : value;
    const content = openEnvelope(wrapper, shape, name);
    const isSound = result.grade !== REFUSED && !result.notes.some((note) => "loss" in note);
    if (content === undefined || isSound) return result;

    const inner = align(content, shape, true);
    const isObject = isPlainObject(inner.value) && shape.objects.some((form) => form.fields.length > 0);
    const isList = Array.isArray(inner.value) && shape.lists.length > 0 && typeof content === "object";
    if (!isObject && !isList) return result;
    return nested ? fromString(nested, repaired("envelope", inner)) : repaired("envelope", inner);
  }

  function alignChild(value: unknown, shape: Shape): Aligned {
    if (typeof value !== "object" && !shape.firstCast && takesUncast(shape, value))
      return unchanged(value, AS_WRITTEN);
    const known = results.get(shape) ?? new Map<unknown, Aligned>();
    results.set(shape, known);
    let result = known.get(value);
    if (!result) {
      // Until it is settled it counts as refused, which ends `type L = L[]` wrapping a value for ever.
      known.set(value, unchanged(value, REFUSED));
      result = align(value, shape, false);
      known.set(value, result);
    }
    return result;
  }

  function align(value: unknown, shape: Shape, isTop: boolean): Aligned {
    const result = alignToForms(value, shape, isTop);
    return shape.firstCast && result.grade !== REFUSED ? refuseIfCastFirst(result, shape) : result;
  }

  function alignToForms(value: unknown, shape: Shape, isTop: boolean): Aligned {
    if (depth > MAX_DEPTH || (passesUntouched(value, shape) && !mayLoseSpelling(value, shape)))
      return unchanged(value, AS_WRITTEN);
    depth++;
    const direct = alignInside(value, shape, isTop);
    const result =
      firstAsWritten(direct) ??
      chooseReading(value, shape, direct, [
        ...reshape(value, shape, direct, isTop),
        ...convert(value, shape, isTop),
      ]);
    depth--;
    return result;
  }

  /** A cast makes "1.5" of 1.50. */
  function mayLoseSpelling(value: unknown, { casts, anyNumber, open }: Shape): boolean {
    if (open || anyNumber || !casts.includes("string")) return false;
    return value instanceof SpelledNumber || (typeof value === "number" && fromText && !isSpelled);
  }

  function reshape(value: unknown, shape: Shape, direct: readonly Aligned[], isTop: boolean): Aligned[] {
    const list = direct.some(({ grade }) => grade === ALIGNED) ? undefined : openList(value, shape, isTop);
    return list
      ? shape.lists.map((form) => repaired("reshaped-list", alignList(list, form, alignChild)))
      : [];
  }

  function alignInside(value: unknown, shape: Shape, isTop: boolean): Aligned[] {
    if (Array.isArray(value)) return shape.lists.map((form) => alignList(value, form, alignChild));
    if (!isPlainObject(value)) return [];
    return taggedForms(shape, value).map((form) => alignObject(value, form, alignChild, isTop));
  }

  /** The readings of a value as one of another kind. */
  function convert(value: unknown, shape: Shape, isTop: boolean): Aligned[] {
    if (Array.isArray(value)) {
      const [item] = value;
      if (value.length !== 1 || shape.lists.length > 0 || item === null || Array.isArray(item)) return [];
      return [repaired("list-to-item", align(item, shape, isTop))].filter(isWorthKeeping(shape));
    }
    const readings = convertScalar(value, shape, fromText);
    const nested = typeof value === "string" ? readString(value) : undefined;
    if (nested) readings.push(fromString(nested, align(nested.value, shape, isTop)));
    return [...readings, ...wrapInList(value, shape)].filter(isWorthKeeping(shape));
  }

  function wrapInList(value: unknown, shape: Shape): Aligned[] {
    return shape.lists
      .filter((form) => isOneItem(value, itemShape(form, 0)))
      .map((form) => repaired("item-to-list", alignList([value], form, alignChild)))
      .filter(({ grade }) => grade === ALIGNED || isPlainObject(value));
  }

  function readString(text: string): Nested | undefined {
    if (!OPENS_JSON.test(text)) return undefined;
    if (!nestedValues.has(text)) {
      const nested = readNested(text);
      nestedValues.set(text, nested?.value === text ? undefined : nested);
    }
    return nestedValues.get(text);
  }

  return alignTop;
}

function passesUntouched(value: unknown, shape: Shape): boolean {
  if (value instanceof SpelledNumber) return !value.lossy && takes(shape, value.value);
  if (value === undefined || shape.open) return true;
  if (typeof value !== "object" || value === null) return takes(shape, value);
  // An instance of a class is the application's own.
  return !Array.isArray(value) && !isPlainObject(value);
}

/** A union takes its first branch that passes. An earlier one is better if, once aligned, it drops fewer keys. */
function firstAsWritten(branches: readonly Aligned[]): Aligned | undefined {
  const index = branches.findIndex(({ grade }) => grade === AS_WRITTEN);
  const first = branches[index];
  if (!first || index === 0) return first;
  const dropped = ({ notes }: Aligned): number =>
    notes.filter((note) => "step" in note && note.notes.some((inner) => "unnamed" in inner)).length;
  const better = branches
    .slice(0, index)
    .find((other) => other.grade === ALIGNED && dropped(other) < dropped(first));
  return better ?? first;
}

/** A refused reading makes for better issues only if it is a list or an object where one is wanted. */
function isWorthKeeping(shape: Shape): (result: Aligned) => boolean {
  return ({ grade, value }) =>
    grade !== REFUSED || ((Array.isArray(value) || isPlainObject(value)) && takes(shape, value));
}

/** The one aligned value on which all branches agree. If they disagree, the value is left to be refused. */
function chooseReading(
  value: unknown,
  shape: Shape,
  direct: readonly Aligned[],
  converted: readonly Aligned[],
): Aligned {
  const passing = [...direct, ...converted].filter(({ grade }) => grade === ALIGNED);
  const [first] = passing.toSorted((a, b) => Number(isWrapped(a)) - Number(isWrapped(b)));
  if (!first) return nearest(value, shape, direct) ?? converted[0] ?? refuse(value, shape);
  // For `number | number[]`, 5 and [5] are one reading of "5".
  const agrees = (other: Aligned): boolean =>
    sameValue(other.value, first.value) || (isWrapped(other) && sameValue(other.value, [first.value]));
  return passing.every(agrees) ? first : refuse(value, shape);
}

/** With a loss, where the schema itself might pass the value. */
function refuse(value: unknown, shape: Shape): Aligned {
  const wantsKeys = shape.objects.some(
    ({ fields, rest }) => fields.length > 0 || typeof rest === "string" || !rest.open,
  );
  // To valibot and arktype a list is an object, so they might pass it and lose its items.
  const losesItems = Array.isArray(value) && shape.lists.length === 0 && wantsKeys;
  // A lossy number has an issue of its own.
  const isLossy = value instanceof SpelledNumber && value.lossy;
  const isGarbled = !isLossy && shape.casts.some((kind) => passesCast(value, kind));
  if (!losesItems && !isGarbled) return unchanged(value, REFUSED);
  const expected = shapePhrase(shape);
  const received = showValue(value instanceof SpelledNumber ? value.value : value);
  const suggestion = losesItems ? "write one object, not a list" : `write ${expected}`;
  return { value, grade: REFUSED, notes: [{ loss: { code: "wrong-type", expected, received, suggestion } }] };
}

function refuseIfCastFirst(result: Aligned, shape: Shape): Aligned {
  const value = result.value instanceof SpelledNumber ? result.value.value : result.value;
  if (!meetsCastFirst(shape, value)) return result;
  const received = showValue(value);
  const message = `the schema would change ${received}, since its union tries z.coerce before the other types`;
  return {
    value: result.value,
    grade: REFUSED,
    notes: [{ loss: { code: "wrong-type", received, message } }],
  };
}

/** The reading of a string's JSON, with what the reader could not settle in it. */
function fromString({ unclear }: Nested, inner: Aligned): Aligned {
  const notes: Note[] = unclear
    ? [{ loss: { ...unclear, code: "unclear-escape", received: "a backslash" } }]
    : [];
  return repaired("json-in-string", { ...inner, notes: [...inner.notes, ...notes] });
}

function isWrapped({ notes: [note] }: Aligned): boolean {
  return note !== undefined && "repair" in note && note.repair === "item-to-list";
}

/** Each branch is judged on the value as that branch aligned it. */
function nearest(value: unknown, shape: Shape, direct: readonly Aligned[]): Aligned | undefined {
  if (direct.length < 2) return direct[0];
  if (!isPlainObject(value)) return undefined;
  const scores = taggedForms(shape, value).map((form, index) => likeness(shape, form, direct[index]?.value));
  return direct[scores.indexOf(Math.max(...scores))];
}

function alignList(list: readonly unknown[], form: ListForm, alignChild: AlignChild): Aligned {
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
