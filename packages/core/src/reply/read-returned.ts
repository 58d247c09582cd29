import { formatPath, isPlainObject, valueAt } from "../json/paths.js";
import { toJson } from "../json/text.js";
import type { SchemaTarget } from "../target/create-target.js";
import type { SchemaResult } from "../types/target.js";
import type { Issue, Path } from "../types/verdict.js";
import { type ModelReply, rejectedReply, toModelReply } from "./model-reply.js";

/** What a guarded function returned, as a reply. Of a parsed value, nothing is known but the value. */
export function readReturned(returned: unknown, target: SchemaTarget<unknown>): ModelReply {
  if (returned === undefined)
    return {
      ...rejectedReply("", "empty", { code: "no-value", message: "it gave no value" }),
      form: "value",
    };
  const reply = toModelReply(returned);
  return reply.parsed
    ? {
        ...reply,
        form: "value",
        vet: async (result) => {
          await expectOneTransform(result, target);
          return coercedOutputs(returned, result);
        },
      }
    : reply;
}

/** A client's parser may have run this schema already, and 12 euros would become 120000 cents. */
async function expectOneTransform(
  { aligned, value }: SchemaResult<unknown> & { ok: true },
  target: SchemaTarget<unknown>,
): Promise<void> {
  const [place] = changedPlaces(aligned, value);
  if (!place) return;
  // Trimming or capping comes to the same, however often it is done.
  const again = await target.validate(value);
  if (again.ok && changedPlaces(value, again.value).length === 0) return;
  throw new TypeError(
    `The function returned a value that is already parsed, and the schema would transform ${place.length > 0 ? formatPath(place) : "it"}, ` +
      "perhaps for the second time. Return the model's message or its text.",
  );
}

/**
 * A transform that changes the kind cannot take its own output, unless alignment turns "1200" back into 1200.
 * It is an issue and no error, since a model may have quoted its number.
 */
function coercedOutputs(
  returned: unknown,
  { aligned, value }: SchemaResult<unknown> & { ok: true },
): Issue[] {
  return changedPlaces(returned, value).flatMap((path) => {
    const given = valueAt(aligned, path);
    if (given === undefined || kindOf(given) === kindOf(valueAt(value, path))) return [];
    return {
      code: "wrong-type",
      path,
      message: "this has the type of the schema's output, so it may be transformed already",
      suggestion:
        "write it in the type that is asked for; a function that parses with this schema must return the model's message or its text",
    };
  });
}

/** The places that became another value of the same kind. Of those, a value does not show whether it was transformed. */
export function changedPlaces(before: unknown, after: unknown): Path[] {
  if (Object.is(before, after) || kindOf(before) !== kindOf(after)) return [];
  if (!Array.isArray(before) && !isPlainObject(before)) return toJson(before) === toJson(after) ? [] : [[]];
  if (Array.isArray(before) && before.length !== (after as unknown[]).length) return [[]];
  return [...(Array.isArray(before) ? before.entries() : Object.entries(before))].flatMap(([step, child]) =>
    changedPlaces(child, (after as Record<string, unknown>)[step]).map((rest) => [step, ...rest]),
  );
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}
