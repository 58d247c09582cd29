import { own } from "../json/paths.js";
import type { Path } from "../types/verdict.js";
import type { Rule } from "./rule.js";

const FIELDS = Symbol.for("guarded-node.fields");
const PATTERN = /^(\[\]|[^.[\]]+)(\[\]|\.[^.[\]]+)*$/;

/** Stands for every item of a list. */
export const EACH = "[]";

export interface Selected {
  readonly path: Path;
  readonly value: unknown;
}

/** `"tasks[].id"` as `["tasks", "[]", "id"]`. */
export function stepsOf(field: string): string[] {
  if (typeof field !== "string" || !PATTERN.test(field)) {
    throw new TypeError(`A field is written like "tasks[].id", not ${JSON.stringify(field)}.`);
  }
  return field.match(/\[\]|[^.[\]]+/g) as string[];
}

/** Every value at a field. One that is absent or null is the schema's concern; a list stands for its items. */
export function select(value: unknown, field: string): Selected[] {
  const items = ({ path, value: list }: Selected): Selected[] =>
    Array.isArray(list) ? list.map((item, index) => ({ path: [...path, index], value: item })) : [];
  let found: Selected[] = [{ path: [], value }];
  for (const step of stepsOf(field)) {
    found =
      step === EACH
        ? found.flatMap(items)
        : found.map((at) => ({ path: [...at.path, step], value: own(at.value, step) }));
  }
  return found
    .flatMap((at) => (Array.isArray(at.value) ? items(at) : at))
    .filter((at) => at.value !== undefined && at.value !== null);
}

/** A rule on a misspelt field would pass everything, so the contract checks these against its schema. */
export function onFields<Context>(
  fields: readonly string[],
  rule: Rule<unknown, Context>,
): Rule<unknown, Context> {
  for (const field of fields) stepsOf(field);
  return Object.assign(rule, { [FIELDS]: fields });
}

export function fieldsOf(rule: object): readonly string[] {
  return (rule as { [FIELDS]?: readonly string[] })[FIELDS] ?? [];
}
