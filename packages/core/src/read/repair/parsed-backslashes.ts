import { isPlainObject } from "../../json/paths.js";
import type { Issue } from "../../types/verdict.js";
import type { Repair } from "../../types/repair.js";
import { decode, unclearEscapeIssue } from "./decode-escapes.js";
import { RepairLog } from "./repair-log.js";

interface Restoration {
  /** The value itself if nothing was restored; otherwise a copy. */
  readonly restored: unknown;
  readonly repairs: readonly Repair[];
  /** The first few strings that read both ways. */
  readonly unclear: readonly Issue[];
}

const CONTROL = /[\b\f\n\r\t]/;
const MAX_ISSUES = 20;

/**
 * Gives back the backslashes that a client's parser took for escapes, as in a tool call's `"\frac"`.
 * It recurses, so the value's depth must have been checked.
 */
export function restoreBackslashes(root: unknown): Restoration {
  const repairs = new RepairLog();
  const unclear: Issue[] = [];
  const path: (string | number)[] = [];

  function restore(value: unknown): unknown {
    if (typeof value === "string") return CONTROL.test(value) ? restoreString(value) : value;
    if (!Array.isArray(value) && !isPlainObject(value)) return value;
    const isList = Array.isArray(value);
    let copy: object | undefined;
    for (const [key, member] of isList ? value.entries() : Object.entries(value)) {
      path.push(key);
      const restored = restore(member);
      path.pop();
      // The copy has the key as its own, so setting `__proto__` changes no prototype.
      if (!Object.is(restored, member))
        Reflect.set((copy ??= isList ? [...value] : { ...value }), key, restored);
    }
    return copy ?? value;
  }

  function restoreString(value: string): string {
    const decoded = decode(JSON.stringify(value).slice(1, -1), '"');
    if (decoded.unclear !== undefined && unclear.length < MAX_ISSUES)
      unclear.push(unclearEscapeIssue([...path]));
    if (decoded.kept === undefined) return value;
    repairs.addAll([{ code: "kept-backslash", path: [...path] }]);
    return decoded.content;
  }

  return { restored: restore(root), repairs: repairs.toList(), unclear };
}
