import type { Path } from "../types/issue.js";
import { clip } from "./clip.js";

const PLAIN_KEY = /^[\p{L}_$][\p{L}\p{N}_$-]{0,59}$/u;

/** `rows[3].qty`; a key that is no plain word goes in quotes. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === "number") return `[${step}]`;
      if (!PLAIN_KEY.test(step)) return `[${JSON.stringify(clip(step, 60))}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}
