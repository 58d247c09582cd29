import { canonicalJson } from "../json/text.js";
import { formatPath } from "../json/paths.js";
import type { Path } from "../types/verdict.js";
import { listIssues } from "../validate/shortlist.js";
import { showValue } from "../validate/show-value.js";
import type { Rule } from "./rule.js";
import { onFields, select } from "./select.js";

/** No two values at a field, such as `"tasks[].id"`, are the same. */
export function uniqueIds(ids: string): Rule<unknown> {
  return onFields([ids], (value) => {
    const firstUse = new Map<string, Path>();
    const repeats = select(value, ids).flatMap(({ path, value: id }) => {
      const written = canonicalJson(id);
      const first = firstUse.get(written);
      if (!first) firstUse.set(written, path);
      return first ? { path, id, first } : [];
    });
    return listIssues(repeats, ({ path, id, first }) => {
      const expected = "an id of its own";
      const message = `expected ${expected}, received ${showValue(id)}, which ${formatPath(first)} has too`;
      const suggestion = "give it another id, and update what refers to it";
      return { code: "duplicate-id", path, message, expected, received: showValue(id), suggestion };
    });
  });
}
