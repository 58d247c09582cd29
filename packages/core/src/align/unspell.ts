import { isPlainObject } from "../schema/plain-object.js";
import { clip } from "../text/clip.js";
import type { Issue } from "../types/issue.js";
import { SpelledNumber } from "../types/target.js";
import { createIssue } from "../validate/create-issue.js";
import { Shortlist, withMore } from "../validate/shortlist.js";

const MAX_SPELLING = 60;

/** Puts plain numbers in place of spelled ones, with an issue for each that loses digits by it. */
export function unspell(root: unknown): { value: unknown; issues: Issue[] } {
  const issues: Issue[] = [];
  const shortlist = new Shortlist();
  const path: (string | number)[] = [];
  const entered = new Set<unknown>();

  function visitAt(step: string | number, value: unknown): unknown {
    if (typeof value !== "object" || entered.has(value)) return value;
    path.push(step);
    entered.add(value);
    const plain = visit(value);
    entered.delete(value);
    path.pop();
    return plain;
  }

  function visit(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item, index) => visitAt(index, item));
    if (isPlainObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visitAt(key, item)]));
    }
    if (!(value instanceof SpelledNumber)) return value;
    if (value.lossy && shortlist.admit(path)) {
      issues.push(
        createIssue(path, {
          code: "lossy-number",
          expected: "a number that can be held exactly",
          received: clip(value.spelling, MAX_SPELLING),
          suggestion: `keep it within ±${Number.MAX_SAFE_INTEGER}, or quote it if a string is allowed`,
        }),
      );
    }
    return value.value;
  }

  const value = visit(root);
  return { value, issues: withMore(issues, shortlist.unlisted) };
}
