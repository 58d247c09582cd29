import type { SchemaTarget } from "../schema/create-target.js";
import { isPlainObject } from "../schema/plain-object.js";
import { formatPath } from "../text/format-path.js";
import { toJson } from "../text/to-json.js";
import type { Path } from "../types/issue.js";
import type { Fit } from "../types/target.js";
import { type Arrival, rejectedArrival, toArrival } from "./arrival.js";

/** What a guarded function returned, as a reply. Of a parsed value, nothing is known but the value. */
export function readReturned(returned: unknown, target: SchemaTarget<unknown>): Arrival {
  if (returned === undefined)
    return {
      ...rejectedArrival("", "empty", { code: "no-value", message: "it gave no value" }),
      form: "value",
    };
  const arrival = toArrival(returned);
  return arrival.parsed
    ? { ...arrival, form: "value", vet: (fit) => expectOneTransform(fit, target) }
    : arrival;
}

/** A client's parser may have run this schema already, and 12 euros would become 120000 cents. */
async function expectOneTransform(
  { aligned, value }: Fit<unknown> & { ok: true },
  target: SchemaTarget<unknown>,
): Promise<never[]> {
  const place = findChange(aligned, value);
  if (!place) return [];
  // Trimming or capping comes to the same, however often it is done.
  const again = await target.validate(value);
  if (again.ok && !findChange(value, again.value)) return [];
  throw new TypeError(
    `The function returned a value that is already parsed, and the schema would transform ${place.length > 0 ? formatPath(place) : "it"}, ` +
      "perhaps for the second time. Return the model's message or its text.",
  );
}

/** A place that became another value of the same kind. A change of kind cannot have been made before, nor can a default. */
function findChange(before: unknown, after: unknown): Path | undefined {
  if (Object.is(before, after) || kindOf(before) !== kindOf(after)) return undefined;
  if (!Array.isArray(before) && !isPlainObject(before))
    return toJson(before) === toJson(after) ? undefined : [];
  if (Array.isArray(before) && before.length !== (after as unknown[]).length) return [];
  for (const [step, child] of Array.isArray(before) ? before.entries() : Object.entries(before)) {
    const rest = findChange(child, (after as Record<string, unknown>)[step]);
    if (rest) return [step, ...rest];
  }
  return undefined;
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}
