import { isPlainObject } from "../schema/plain-object.js";
import type { Rejected } from "../types/verdict.js";
import { reject } from "./reject.js";

/** Rejects a parsed value that nests too deeply, as one that holds itself does. Class instances are not entered. */
export function classifyDepth(value: unknown, maxDepth: number): Rejected | undefined {
  // A set for each level, so that a part that is shared many times is walked once there.
  let level = new Set<object>(isPlain(value) ? [value] : []);
  const seen = new Set<object>();
  for (let depth = 1; level.size > 0; depth++) {
    for (const container of level) seen.add(container);
    // A path with more steps than there are containers goes round a cycle.
    if (depth > maxDepth || depth > seen.size) return rejectDepth(maxDepth);
    const below = new Set<object>();
    for (const container of level) {
      for (const member of Object.values(container)) if (isPlain(member)) below.add(member);
    }
    level = below;
  }
  return undefined;
}

export function rejectDepth(maxDepth: number): Rejected {
  const expected = `at most ${maxDepth} levels of nesting`;
  const message = `expected ${expected}, received more`;
  return reject("too-large", { code: "too-deep", message, expected, suggestion: "write a flatter value" });
}

function isPlain(value: unknown): value is object {
  return Array.isArray(value) || isPlainObject(value);
}
