import { mayBePlaceholder } from "../../json/text.js";
import { DEFAULT_LIMITS } from "../../types/reader-settings.js";
import { BACKSLASH, QUOTE, skipSpaceBack } from "../text/marks.js";
import { mayHideBackslash } from "./backslashes.js";
import type { ReadOptions } from "./cursor.js";
import { readLeniently } from "./read-leniently.js";
import type { Whole } from "./reading.js";

const MISSING_COMMA = /["\w]\r?\n\s*"/;
const TRAILING_COMMA = /,\r?\n\s*[}\]]/;

/**
 * The fast path: `JSON.parse` on the object or list from `start` to `end`.
 * It gives nothing if that fails or may have lost something, and then the lenient reader decides.
 */
export function readNatively(
  text: string,
  start: number,
  end: number,
  options: ReadOptions,
): Whole | undefined {
  const source = text.slice(start, end);
  if (plainlyFails(source)) return undefined;
  let value: object;
  try {
    value = JSON.parse(source) as object;
  } catch {
    return undefined;
  }
  const survey = new Survey();
  // The walk recurses, so what nests deeper than the default is left to the lenient reader, which does not.
  if (!survey.visit(value, Math.min(options.maxDepth, DEFAULT_LIMITS.maxDepth))) return undefined;
  // Fewer keys in the value than in the text: one was repeated.
  if (survey.keys !== countKeyEnds(source) || mayHideBackslash(source)) return undefined;
  const spelled = (): unknown => {
    const again = readLeniently(text, start, { ...options, spelled: true });
    return again.fault ? value : again.value;
  };
  const hasNoLeftovers = !survey.mayHoldPlaceholder && !source.includes("<") && !source.includes("\\u003");
  return { start, end, value, repairs: [], warnings: [], spelled, hasNoLeftovers };
}

/** The error from `JSON.parse` costs more than reading a short reply, and a habit with commas shows at either end. */
function plainlyFails(source: string): boolean {
  return MISSING_COMMA.test(source.slice(0, 100)) || TRAILING_COMMA.test(source.slice(-40));
}

/** What one walk over a parsed value finds. */
class Survey {
  keys = 0;
  mayHoldPlaceholder = false;

  /** False for a value that is too deep or holds a number that may have been rounded. */
  visit(value: unknown, room: number): boolean {
    if (typeof value === "string") this.mayHoldPlaceholder ||= mayBePlaceholder(value);
    else if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    else if (typeof value === "object" && value !== null) return room > 0 && this.enter(value, room - 1);
    return true;
  }

  private enter(container: object, room: number): boolean {
    if (Array.isArray(container)) {
      for (let index = 0; index < container.length; index++)
        if (!this.visit(container[index], room)) return false;
      return true;
    }
    for (const key in container) {
      this.keys++;
      if (!this.visit((container as Record<string, unknown>)[key], room)) return false;
    }
    return true;
  }
}

/** Counts each `":`. A string that begins with a colon is counted too, which only costs the fast path. */
function countKeyEnds(source: string): number {
  let count = 0;
  for (let colon = source.indexOf(":"); colon >= 0; colon = source.indexOf(":", colon + 1)) {
    const quote = source.charCodeAt(colon - 1) === QUOTE ? colon - 1 : skipSpaceBack(source, colon) - 1;
    if (source.charCodeAt(quote) !== QUOTE) continue;
    const escaped = source.charCodeAt(quote - 1) === BACKSLASH && source.charCodeAt(quote - 2) !== BACKSLASH;
    if (!escaped) count++;
  }
  return count;
}
