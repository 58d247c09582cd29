import { own, type PlainObject } from "../json/paths.js";
import { sameValue } from "../json/same-value.js";
import { mayTakeWord, type ObjectForm, type Shape, takes } from "../shape/shape.js";
import { respell } from "../shape/spelling.js";
import { missing, type IssueWording } from "../validate/create-issue.js";
import { shapePhrase, showSome, showValue } from "../validate/phrases.js";
import {
  type AlignChild,
  type Aligned,
  ALIGNED,
  AS_WRITTEN,
  type Grade,
  type Note,
  REFUSED,
  unchanged,
  worse,
} from "./aligned.js";
import { nestDottedKeys } from "./nest-dotted-keys.js";

const MAX_KEYS_SHOWN = 10;

export function alignObject(
  given: PlainObject,
  form: ObjectForm,
  alignChild: AlignChild,
  isTop: boolean,
): Aligned {
  const { rest } = form;
  const nested = nestDottedKeys(given, form);
  const object = nested?.value ?? given;
  const { renames, notes } = matchKeys(object, form);
  if (nested) notes.unshift(nested.note);
  const entries: [string, unknown][] = [];
  let grade: Grade = object === given ? AS_WRITTEN : ALIGNED;
  let changed = renames.size > 0;
  let named = 0;
  let required = 0;

  for (const written of Object.keys(object)) {
    const key = renames.get(written) ?? written;
    const field = form.byKey.get(key);
    const value = object[written];
    if (field) named++;
    if (field?.required) required++;
    // Under its wrong spelling an optional key is dropped, not refused.
    if (key !== written && (field?.required || rest === "reject")) grade = worse(grade, ALIGNED);

    if (field && !field.required && standsForAbsent(value, field.shape)) {
      notes.push({ step: key, notes: [{ repair: value === null ? "null-to-absent" : "empty-to-absent" }] });
      grade = worse(grade, ALIGNED);
      changed = true;
      continue;
    }

    const shape = field?.shape ?? rest;
    const result =
      typeof shape === "string"
        ? unchanged(value, shape === "drop" ? AS_WRITTEN : REFUSED)
        : alignChild(value, shape);
    // zod and valibot leave `__proto__` out even of a record.
    if (shape === "drop" || key === "__proto__") notes.push({ step: key, notes: [{ unnamed: true }] });
    if (result.notes.length > 0) notes.push({ step: key, notes: result.notes });
    grade = worse(grade, result.grade);
    changed ||= !Object.is(result.value, value);
    entries.push([key, result.value]);
  }

  if (required < form.requiredCount) {
    grade = REFUSED;
    notes.push(...castFromNothing(form, new Set(entries.map(([key]) => key))));
  }
  // A loose object further down is a place for whatever the model has; at the top it is the answer itself.
  const needsNamedKey =
    form.fields.length > 0 && (rest === "drop" || (isTop && rest !== "reject" && rest.open));
  if (needsNamedKey && named === 0 && entries.length > 0 && grade !== REFUSED) {
    notes.push({ loss: noKnownKey(object, form) });
  }
  // Unlike assignment, `fromEntries` makes `__proto__` an ordinary key.
  return { value: changed ? Object.fromEntries(entries) : object, grade, notes };
}

function standsForAbsent(value: unknown, shape: Shape): boolean {
  return value === null ? !takes(shape, null) : value === "" && !mayTakeWord(shape, "");
}

/** A cast may make `false` or "undefined" of a field that is missing. */
function castFromNothing({ fields }: ObjectForm, written: ReadonlySet<string>): Note[] {
  return fields
    .filter(({ key, required, shape }) => required && shape.casts.length > 0 && !written.has(key))
    .map(({ key, shape }) => ({
      step: key,
      notes: [{ loss: missing(shapePhrase(shape), `add ${showValue(key)}`) }],
    }));
}

/** Finds the keys that are another spelling of a field's. */
function matchKeys(object: PlainObject, form: ObjectForm): { renames: Map<string, string>; notes: Note[] } {
  const renames = new Map<string, string>();
  const notes: Note[] = [];
  const takenBy = new Map<string, string>();
  for (const written of Object.keys(object)) {
    const key = form.byKey.has(written) ? undefined : respell(written, form.byKey);
    if (key === undefined) continue;
    const rival = Object.hasOwn(object, key) ? key : takenBy.get(key);
    if (rival === undefined) {
      renames.set(written, key);
      takenBy.set(key, written);
      notes.push({ step: key, notes: [{ repair: "key-spelling" }] });
    } else if ((form.rest === "drop" || rival !== key) && !sameValue(own(object, rival), object[written])) {
      notes.push({ step: key, notes: [{ loss: conflictingKeys(key, [rival, written]) }] });
    }
  }
  return { renames, notes };
}

function conflictingKeys(key: string, spellings: readonly string[]): IssueWording {
  return {
    code: "conflicting-keys",
    expected: "one value",
    received: `different values under ${spellings.map(showValue).join(" and ")}`,
    suggestion: `write ${showValue(key)} once`,
  };
}

function noKnownKey(object: PlainObject, form: ObjectForm): IssueWording {
  return {
    code: "no-known-key",
    expected: `an object with any of ${showSome([...form.byKey.keys()], MAX_KEYS_SHOWN)}`,
    received: showValue(object),
    suggestion: "use the schema's keys",
  };
}
