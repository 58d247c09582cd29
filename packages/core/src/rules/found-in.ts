import { isPlainObject } from "../json/paths.js";
import { type MaybePromise, once } from "../types/maybe-promise.js";
import type { Path } from "../types/verdict.js";
import { showValue } from "../validate/phrases.js";
import { listIssues } from "../validate/shortlist.js";
import { passagesOf } from "./nearest-passage.js";
import type { Rule } from "./rule.js";
import { absentFrom, type Sought } from "./search-source.js";
import { onFields, select, type Selected } from "./select.js";

/** A search for a passage reads the whole source, so it is made only for issues that feedback may show. */
const MAX_SEARCHES = 25;

/**
 * A rule that every string and number at a field occurs in the source text, as whole words and whole numbers.
 * It catches a value that the model made up, but not a wrong one that the source holds too.
 *
 * @example
 * const invoice = defineContract({
 *   schema: z.object({ rows: z.array(z.object({ price: z.number() })) }),
 *   rules: [foundIn("rows[].price", (state: { text: string }) => state.text)],
 * });
 */
export function foundIn<Context = unknown>(
  field: string,
  source: (context: Context) => MaybePromise<string>,
): Rule<unknown, Context> {
  if (typeof source !== "function")
    throw new TypeError("foundIn takes a field, and a function that gives the source text.");
  return onFields<Context>([field], async (value, context) => {
    const text: unknown = await source(context);
    if (typeof text !== "string") {
      throw new TypeError(
        `The function of foundIn("${field}") must give the source as a string, but gave ${kindOf(text)}.`,
      );
    }
    const written = select(value, field).flatMap(stringsAndNumbers);
    if (written.length === 0) return [];
    const absent = absentFrom(
      text,
      written.map((each) => each.value),
    );
    const nearest = once(() => passagesOf(text));
    let searches = 0;
    return listIssues(
      written.filter((each) => absent.has(each.value)),
      ({ path, value: invented }) => {
        const passage = searches++ < MAX_SEARCHES ? nearest()(String(invented)) : undefined;
        const advice = "copy it exactly as the source has it";
        return {
          code: "not-in-source",
          path,
          message: "not found in the source",
          received: showValue(invented),
          suggestion: passage === undefined ? advice : `${advice}; its nearest passage is "${passage}"`,
        };
      },
    );
  });
}

function stringsAndNumbers({ path, value }: Selected): { path: Path; value: Sought }[] {
  if (typeof value === "string" || typeof value === "number" || typeof value === "bigint")
    return [{ path, value }];
  const members = Array.isArray(value)
    ? [...value.entries()]
    : isPlainObject(value)
      ? Object.entries(value)
      : [];
  return members.flatMap(([step, member]) => stringsAndNumbers({ path: [...path, step], value: member }));
}

/** Never the value itself, which is the application's. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "an object";
  return `a ${typeof value}`;
}
