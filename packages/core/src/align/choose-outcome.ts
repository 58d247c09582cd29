import { sameValue } from "../read/repair/same-value.js";
import { likeness } from "../schema/nearest-form.js";
import { isPlainObject } from "../schema/plain-object.js";
import type { Shape } from "../schema/shape.js";
import { taggedForms } from "../schema/union-tags.js";
import { shapePhrase } from "../validate/phrases.js";
import { showValue } from "../validate/show-value.js";
import { ALIGNED, type Outcome, REFUSED, unchanged } from "./outcome.js";

/** The one aligned value on which all branches agree. If they disagree, the value is left to be refused. */
export function chooseOutcome(
  value: unknown,
  shape: Shape,
  direct: readonly Outcome[],
  converted: readonly Outcome[],
): Outcome {
  const passing = [...direct, ...converted].filter(({ standing }) => standing === ALIGNED);
  const [first] = passing.toSorted((a, b) => Number(isWrapped(a)) - Number(isWrapped(b)));
  if (!first) return nearest(value, shape, direct) ?? converted[0] ?? refuse(value, shape);
  // For `number | number[]`, 5 and [5] are one reading of "5".
  const agrees = (other: Outcome): boolean =>
    sameValue(other.value, first.value) || (isWrapped(other) && sameValue(other.value, [first.value]));
  return passing.every(agrees) ? first : unchanged(value, REFUSED);
}

/** To valibot and arktype a list is an object, so they might pass it and lose its items. */
function refuse(value: unknown, shape: Shape): Outcome {
  const wantsKeys = shape.objects.some(
    ({ fields, rest }) => fields.length > 0 || typeof rest === "string" || !rest.open,
  );
  if (!Array.isArray(value) || shape.lists.length > 0 || !wantsKeys) return unchanged(value, REFUSED);
  const expected = shapePhrase(shape);
  return {
    value,
    standing: REFUSED,
    notes: [
      {
        loss: {
          code: "wrong-type",
          expected,
          received: showValue(value),
          suggestion: "write one object, not a list",
        },
      },
    ],
  };
}

function isWrapped({ notes: [note] }: Outcome): boolean {
  return note !== undefined && "repair" in note && note.repair === "item-to-list";
}

/** Each branch is judged on the value as that branch aligned it. */
function nearest(value: unknown, shape: Shape, direct: readonly Outcome[]): Outcome | undefined {
  if (direct.length < 2) return direct[0];
  if (!isPlainObject(value)) return undefined;
  const scores = taggedForms(shape, value).map((form, index) => likeness(shape, form, direct[index]?.value));
  return direct[scores.indexOf(Math.max(...scores))];
}
