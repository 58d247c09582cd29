import { isPlainObject } from "../json/paths.js";
import { clip, printable } from "../json/text.js";
import type { Finish, ReadSettings } from "../types/reader-settings.js";
import type { Rejected } from "../types/verdict.js";
import { reject, rejectDepth } from "./choose/reject.js";

/** Rejects a reply for what can be told without reading it: how it ended, and its size. */
export function classifyReply(text: string, { finish, limits }: ReadSettings): Rejected | undefined {
  const byFinish = classifyFinish(finish, text);
  if (byFinish) return byFinish;
  if (text.length > limits.maxLength) {
    const expected = `at most ${limits.maxLength} characters`;
    const received = String(text.length);
    const message = `expected ${expected}, received ${received}`;
    return reject("too-large", {
      code: "too-long",
      message,
      expected,
      received,
      suggestion: "write a shorter reply",
    });
  }
  return /\S/.test(text) ? undefined : rejectEmpty();
}

export function classifyFinish(finish: Finish | undefined, text: string): Rejected | undefined {
  if (finish === undefined || finish === "stop") return undefined;
  if (finish === "length") {
    return reject("truncated", {
      code: "length-limit",
      message: "the reply was cut off at the output limit",
      suggestion: "write the whole reply again, compactly, keeping every item",
    });
  }
  const reason = finish === "refusal" ? "the model refused" : "a content filter stopped the reply";
  const received = printable(clip(text.trim(), 200));
  return reject(
    "refused",
    received
      ? { code: finish, message: `${reason}: ${received}`, received }
      : { code: finish, message: reason },
  );
}

export function rejectEmpty(): Rejected {
  return reject("empty", { code: "empty", message: "the reply is empty", suggestion: "write the answer" });
}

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

function isPlain(value: unknown): value is object {
  return Array.isArray(value) || isPlainObject(value);
}
