import type { AttemptRecord } from "../types/attempt-record.js";
import type { Issue } from "../types/issue.js";
import type { Redact } from "../feedback/condense-issues.js";
import type { AttemptReport } from "./attempt-event.js";

/** A model that is told to be shorter often drops items, and the shorter list passes the schema. */
export function warnOfLostItems(value: unknown, earlier: readonly AttemptRecord[]): Issue[] {
  const arrived = Math.max(0, ...earlier.map((attempt) => attempt.arrived ?? 0));
  const returned = arrived > 0 ? longestList(value) : 0;
  if (returned >= arrived) return [];
  const message = `${arrived} items had arrived before a reply was cut off, and this one has ${returned}`;
  return [{ code: "fewer-items", path: [], message }];
}

/** What history keeps of a rejected reply's lists. */
export function recordLists(
  { failure, form, partial }: AttemptReport,
  _redact: Redact,
): Pick<AttemptRecord, "arrived"> {
  const arrived = failure === "truncated" && form !== "patch" ? longestList(partial) : 0;
  return arrived > 0 ? { arrived } : {};
}

function longestList(value: unknown): number {
  let longest = 0;
  // A set visits what is added while it is walked, and each object once.
  const pending = new Set([value]);
  for (const item of pending) {
    if (typeof item !== "object" || item === null) continue;
    if (Array.isArray(item)) longest = Math.max(longest, item.length);
    for (const child of Object.values(item)) if (typeof child === "object") pending.add(child);
  }
  return longest;
}
