// Told only that a field is missing or wrong, a model makes a value up.
import { valueAt } from "../json/paths.js";
import { meetsCastFirst, type Shape } from "../shape/shape.js";
import { nearestObject, shapeAt } from "../shape/unions.js";
import type { Issue } from "../types/verdict.js";

/** The issues that ask for another value in one place. */
const ASKS_FOR_VALUE = new Set([
  "missing",
  "wrong-type",
  "not-an-option",
  "too-small",
  "too-big",
  "wrong-format",
  "not-a-multiple",
  "invalid",
  "placeholder",
  "expected-value",
  "not-a-value",
  "not-in-source",
]);

/** Where the schema takes null or no value at the issue's place, the suggestion says when that is the right answer. */
export function offerNone(issue: Issue, root: Shape, written: unknown): Issue {
  const none = asksForValue(issue) ? noneFor(issue, root, written) : undefined;
  if (none === undefined) return issue;
  // To a model that wrote `"null"`, the usual words read as approval.
  const isQuoted = none === "null" && valueAt(written, issue.path) === "null";
  const offer = `the source gives none, ${isQuoted ? "write null without quotes" : `${none} is the right answer`}`;
  const { suggestion } = issue;
  if (suggestion === undefined) return { ...issue, suggestion: `if ${offer}` };
  return { ...issue, suggestion: `${suggestion}${suggestion.endsWith("?") ? " If" : "; if"} ${offer}` };
}

/** Not the dots that stand for the rest of a list, nor a wrong key of a record. */
function asksForValue({ code, path, expected, received }: Issue): boolean {
  return (
    ASKS_FOR_VALUE.has(code) &&
    path.length > 0 &&
    expected !== "every item" &&
    !received?.startsWith("the key ")
  );
}

function noneFor({ code, path, line }: Issue, root: Shape, written: unknown): string | undefined {
  const shape = shapeAt(root, written, path);
  const value = valueAt(written, path);
  // A refinement that refuses null or absence knows more than the shape does.
  if (!shape || (code === "invalid" && (value === null || value === undefined))) return undefined;
  if (value !== null && shape.values.has(null) && !meetsCastFirst(shape, null)) return "null";

  // An issue with a line is the reader's, which stopped before it had the value.
  if (value === undefined && line === undefined) return undefined;
  // A rule would be given the default, which is not from the source either.
  if (code === "not-in-source" && (shape.default ?? "") !== "") return undefined;
  const parentPath = path.slice(0, -1);
  const parent = shapeAt(root, written, parentPath);
  const field = parent && nearestObject(parent, valueAt(written, parentPath))?.byKey.get(String(path.at(-1)));
  return field?.required === false ? "leaving it out" : undefined;
}
