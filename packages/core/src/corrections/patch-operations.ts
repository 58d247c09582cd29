import { fromPointer, isPlainObject, toPointer } from "../json/paths.js";
import { PLACEHOLDER, printable } from "../json/text.js";
import type { Issue } from "../types/verdict.js";

const ENVELOPE = /^(?:json_?)?patch(?:es)?$|^op(?:eration)?s$/i;

/**
 * The operations in a value that is meant as a patch, well formed or not.
 * The test is wide, since a lenient schema could take a faulty patch for the whole value.
 */
export function operationsIn(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value.some(isOperationLike) ? value : undefined;
  if (isOperationLike(value)) return [value];
  if (!isPlainObject(value)) return undefined;
  const [key, ...others] = Object.keys(value);
  return key !== undefined && others.length === 0 && ENVELOPE.test(key)
    ? operationsIn(value[key])
    : undefined;
}

function isOperationLike(value: unknown): boolean {
  return isPlainObject(value) && "path" in value && ("op" in value || "value" in value);
}

/** Models forget that removing item 3 makes item 7 item 6. If such a patch fails the contract, what it leaves is nothing to build on. */
export function mayMiscount(operations: readonly unknown[]): boolean {
  const lowestShift = new Map<string, number>();
  for (const { op, path } of operations as readonly { op: string; path: string }[]) {
    const steps = fromPointer(path);
    const listAt = (depth: number): string => toPointer(steps.slice(0, depth));
    if (steps.some((step, depth) => Number(step) > (lowestShift.get(listAt(depth)) ?? Infinity))) return true;
    const index = Number(steps.at(-1));
    if (index >= 0 && (op === "remove" || op === "add")) lowestShift.set(listAt(-1), index);
  }
  return false;
}

/** With a patch to fill in. Asked only for "a JSON Patch", a small model writes the value again. */
export function askForPatch(issues: readonly Issue[]): string {
  const operations = new Set(issues.filter(({ path }) => path.length > 0).map(operationFor));
  if (operations.size === 0)
    return `Do not write the JSON again. Reply with a JSON Patch alone, in this form:\n[${operationFor({ code: "", path: ["field"] })}]`;
  return `Do not write the JSON again. Fill in or change this JSON Patch, and reply with it alone:\n[${[...operations].join(", ")}]`;
}

function operationFor({ code, path }: Pick<Issue, "code" | "path">): string {
  const pointer = printable(JSON.stringify(toPointer(path)));
  if (code === "unknown-key") return `{"op": "remove", "path": ${pointer}}`;
  if (code === "stray-key") return `{"op": "move", "from": ${pointer}, "path": <the right place>}`;
  return `{"op": "${code === "missing" ? "add" : "replace"}", "path": ${pointer}, "value": ${PLACEHOLDER}}`;
}
