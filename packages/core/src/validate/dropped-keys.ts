import type { Alignment } from "../align/align-candidate.js";
import type { Judgement } from "../shape/library.js";
import { isPlainObject, valueAt } from "../json/paths.js";
import type { Shape } from "../shape/shape.js";
import type { Issue, Path } from "../types/verdict.js";
import { listFaults } from "./fault.js";
import { toIssues } from "./to-issues.js";

/** An issue for each key that the reply holds and the schema's output does not. */
export function droppedKeys({ value, unnamed }: Alignment, judgement: Judgement, shape: Shape): Issue[] {
  let paths = unnamed;
  if (!judgement.faults) {
    const output = judgement.value;
    if (shape.open) paths = compareKeys(value, output, [], []);
    else if (paths.length > 0) paths = paths.filter((path) => valueAt(output, path) === undefined);
  }
  if (paths.length === 0) return [];
  const lost = paths.filter((path) => valueAt(value, path) !== undefined).map((path) => ({ path }));
  return toIssues(
    listFaults(lost, ({ path }) => ({ kind: "unknown-key", path })),
    { value, shape },
  );
}

/** Where the shape is unknown, or the schema converts its input, only the output can tell. */
function compareKeys(input: unknown, output: unknown, path: (string | number)[], found: Path[]): Path[] {
  if (input === output) return found;
  function compareAt(step: string | number, before: unknown, after: unknown): void {
    path.push(step);
    compareKeys(before, after, path, found);
    path.pop();
  }
  if (Array.isArray(input) && Array.isArray(output) && input.length === output.length) {
    for (const [index, item] of input.entries()) compareAt(index, item, output[index]);
  } else if (isPlainObject(input) && isPlainObject(output)) {
    // A key that is new in the output may be an old one, renamed by a transform.
    const mayRename = Object.keys(output).some((key) => !Object.hasOwn(input, key));
    for (const key of Object.keys(input)) {
      if (Object.hasOwn(output, key)) compareAt(key, input[key], output[key]);
      else if (!mayRename) found.push([...path, key]);
    }
  }
  return found;
}
