import type { Issue } from "../types/verdict.js";

/** The value that was read is no longer what the model wrote, in just the respect that is at fault. */
export function isHiddenByReading({ code }: Issue): boolean {
  return code === "repair-not-allowed" || code === "lossy-number";
}
