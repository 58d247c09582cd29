import { clip } from "../text/clip.js";
import { printable } from "../text/printable.js";
import type { Finish, ReadSettings } from "../types/reading.js";
import type { Rejected } from "../types/verdict.js";
import { reject } from "./reject.js";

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
