import { mayHideBackslash } from "./backslashes.js";
import type { ReadOptions } from "./cursor.js";
import { skipSpaceBack } from "./look-ahead.js";
import { BACKSLASH, QUOTE } from "./marks.js";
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
  const keys = countKeys(value, options.maxDepth);
  // Fewer keys in the value than in the text: one was repeated.
  if (keys !== countKeyEnds(source) || mayHideBackslash(source)) return undefined;
  const spelled = (): unknown => {
    const again = readLeniently(text, start, { ...options, spelled: true });
    return again.fault ? value : again.value;
  };
  return { start, end, value, repairs: [], warnings: [], spelled };
}

/** The error from `JSON.parse` costs more than reading a short reply, and a habit with commas shows at either end. */
function plainlyFails(source: string): boolean {
  return MISSING_COMMA.test(source.slice(0, 100)) || TRAILING_COMMA.test(source.slice(-40));
}

/** Walks level by level. Gives nothing for a value that is too deep or holds a number that may have been rounded. */
function countKeys(root: object, maxDepth: number): number | undefined {
  let keys = 0;
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > maxDepth) return undefined;
    const below: object[] = [];
    for (const container of level) {
      if (Array.isArray(container)) {
        for (const item of container) if (!visit(item, below)) return undefined;
        continue;
      }
      for (const key in container) {
        keys++;
        if (!visit((container as Record<string, unknown>)[key], below)) return undefined;
      }
    }
    level = below;
  }
  return keys;
}

function visit(member: unknown, below: object[]): boolean {
  if (typeof member === "number") return Math.abs(member) <= Number.MAX_SAFE_INTEGER;
  if (typeof member === "object" && member !== null) below.push(member);
  return true;
}

/** Counts each `":`. A string that begins with a colon is counted too, which only costs the fast path. */
function countKeyEnds(source: string): number {
  let count = 0;
  for (let colon = source.indexOf(":"); colon >= 0; colon = source.indexOf(":", colon + 1)) {
    const quote = skipSpaceBack(source, colon) - 1;
    if (source.charCodeAt(quote) !== QUOTE) continue;
    const escaped = source.charCodeAt(quote - 1) === BACKSLASH && source.charCodeAt(quote - 2) !== BACKSLASH;
    if (!escaped) count++;
  }
  return count;
}
