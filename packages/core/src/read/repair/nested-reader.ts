import type { ReadSettings } from "../../types/reading.js";
import type { ReadNested } from "../../types/target.js";
import { readLeniently } from "./read-leniently.js";

/** Reads the JSON inside a string. It is repaired only where every repair is tolerated, since none is listed. */
export function nestedReader({ tolerance, limits }: ReadSettings): ReadNested {
  return (text) => {
    // Inside a list, a scalar reads like any other value.
    const list = `[${text}\n]`;
    const reading = readLeniently(list, 0, { maxDepth: limits.maxDepth + 1, spelled: true });
    if (reading.fault || reading.end < list.length || reading.hasBareWords) return undefined;
    const items = reading.value as readonly unknown[];
    const mayRepair = tolerance === "repair" && /^\s*[{[]/.test(text);
    return items.length === 1 && (mayRepair || reading.repairs.length === 0)
      ? { value: items[0] }
      : undefined;
  };
}
