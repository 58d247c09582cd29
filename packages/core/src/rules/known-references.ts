import type { MaybePromise } from "../types/target.js";
import { listIssues } from "../validate/shortlist.js";
import { showSome, showValue } from "../validate/show-value.js";
import type { Rule } from "./rule.js";
import { onFields, select } from "./select.js";

const MAX_LISTED = 12;

/** Every value at `references` is among `ids`: another field of the value, or what a function finds in the context. */
export function knownReferences<Context = unknown>(
  references: string,
  ids: string | ((context: Context) => MaybePromise<Iterable<string | number>>),
): Rule<unknown, Context> {
  if (typeof ids !== "string" && typeof ids !== "function")
    throw new TypeError("knownReferences takes the ids as a field, or a function that gives them.");
  return onFields<Context>(
    typeof ids === "string" ? [references, ids] : [references],
    async (value, context) => {
      const known = new Set<unknown>(
        typeof ids === "string" ? select(value, ids).map((id) => id.value) : await ids(context),
      );
      const expected =
        known.size > 0
          ? `one of ${showSome([...known], MAX_LISTED)}`
          : "none, as there is nothing to refer to";
      const unknown = select(value, references).filter((reference) => !known.has(reference.value));
      return listIssues(unknown, ({ path, value: reference }) => ({
        code: "unknown-reference",
        path,
        message: `${showValue(reference)} does not exist; expected ${expected}`,
        expected,
        received: showValue(reference),
        suggestion: "refer only to what exists",
      }));
    },
  );
}
