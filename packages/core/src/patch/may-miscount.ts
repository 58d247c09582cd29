import { fromPointer, toPointer } from "../text/json-pointer.js";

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
