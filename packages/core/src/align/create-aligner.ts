import { isPlainObject } from "../schema/plain-object.js";
import { itemShape, type Shape, takes } from "../schema/shape.js";
import { taggedForms } from "../schema/union-tags.js";
import { type ReadNested, SpelledNumber } from "../types/target.js";
import { alignList, isOneItem } from "./align-list.js";
import { alignObject } from "./align-object.js";
import { chooseOutcome } from "./choose-outcome.js";
import { convertScalar } from "./convert-scalar.js";
import { openEnvelope } from "./open-envelope.js";
import { ALIGNED, AS_WRITTEN, MAX_DEPTH, type Outcome, REFUSED, repaired, unchanged } from "./outcome.js";

export interface AlignerOptions {
  readonly name: string | undefined;
  readonly readNested: ReadNested;
  /** The value was read from text, so its numbers are as the model wrote them. */
  readonly fromText: boolean;
}

const OPENS_JSON = /^\s*[[{"`]/;

/** Makes the function that aligns one reply. It changes no value in place, and leaves numbers spelled. */
export function createAligner({
  name,
  readNested,
  fromText,
}: AlignerOptions): (value: unknown, shape: Shape) => Outcome {
  // Each branch of a recursive union meets the same children: without these, time would be exponential.
  const outcomes = new Map<Shape, Map<unknown, Outcome>>();
  const nestedValues = new Map<string, ReturnType<ReadNested>>();
  let depth = 0;

  function alignTop(value: unknown, shape: Shape): Outcome {
    const outcome = align(value, shape, true);
    const wrapper =
      typeof value === "string" && outcome.standing === REFUSED ? readString(value)?.value : value;
    const content = openEnvelope(wrapper, shape, name);
    const isSound = outcome.standing !== REFUSED && !outcome.notes.some((note) => "loss" in note);
    if (content === undefined || isSound) return outcome;

    const inner = align(content, shape, true);
    const isObject = isPlainObject(inner.value) && shape.objects.some((form) => form.fields.length > 0);
    const isList = Array.isArray(inner.value) && shape.lists.length > 0 && typeof content === "object";
    if (!isObject && !isList) return outcome;
    return wrapper === value
      ? repaired("envelope", inner)
      : repaired("json-in-string", repaired("envelope", inner));
  }

  function alignChild(value: unknown, shape: Shape): Outcome {
    if (typeof value !== "object" && takes(shape, value)) return unchanged(value, AS_WRITTEN);
    const known = outcomes.get(shape) ?? new Map<unknown, Outcome>();
    outcomes.set(shape, known);
    let outcome = known.get(value);
    if (!outcome) {
      // Until it is settled it counts as refused, which ends `type L = L[]` wrapping a value for ever.
      known.set(value, unchanged(value, REFUSED));
      outcome = align(value, shape, false);
      known.set(value, outcome);
    }
    return outcome;
  }

  function align(value: unknown, shape: Shape, isTop: boolean): Outcome {
    if (depth > MAX_DEPTH || passesUntouched(value, shape)) return unchanged(value, AS_WRITTEN);
    depth++;
    const direct = alignInside(value, shape, isTop);
    // A union takes its first branch that passes.
    const outcome =
      direct.find(({ standing }) => standing === AS_WRITTEN) ??
      chooseOutcome(value, shape, direct, convert(value, shape, isTop));
    depth--;
    return outcome;
  }

  function alignInside(value: unknown, shape: Shape, isTop: boolean): Outcome[] {
    if (Array.isArray(value)) return shape.lists.map((form) => alignList(value, form, alignChild));
    if (!isPlainObject(value)) return [];
    return taggedForms(shape, value).map((form) => alignObject(value, form, alignChild, isTop));
  }

  /** The readings of a value as one of another kind. */
  function convert(value: unknown, shape: Shape, isTop: boolean): Outcome[] {
    if (Array.isArray(value)) {
      const [item] = value;
      if (value.length !== 1 || shape.lists.length > 0 || item === null || Array.isArray(item)) return [];
      return [repaired("list-to-item", align(item, shape, isTop))].filter(isWorthKeeping(shape));
    }
    const readings = convertScalar(value, shape, fromText);
    const nested = typeof value === "string" ? readString(value) : undefined;
    if (nested) readings.push(repaired("json-in-string", align(nested.value, shape, isTop)));
    return [...readings, ...wrapInList(value, shape)].filter(isWorthKeeping(shape));
  }

  function wrapInList(value: unknown, shape: Shape): Outcome[] {
    return shape.lists
      .filter((form) => isOneItem(value, itemShape(form, 0)))
      .map((form) => repaired("item-to-list", alignList([value], form, alignChild)))
      .filter(({ standing }) => standing === ALIGNED || isPlainObject(value));
  }

  function readString(text: string): ReturnType<ReadNested> {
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

/** A refused reading makes for better issues only if it is a list or an object where one is wanted. */
function isWorthKeeping(shape: Shape): (outcome: Outcome) => boolean {
  return ({ standing, value }) =>
    standing !== REFUSED || ((Array.isArray(value) || isPlainObject(value)) && takes(shape, value));
}
