import type { ReadOptions } from "../repair/cursor.js";
import { matchesAt } from "../repair/look-ahead.js";
import { readLeniently } from "../repair/read-leniently.js";
import type { Reading } from "../repair/reading.js";
import type { Repair } from "../../types/repair.js";
import type { Kind } from "../../types/target.js";

const WORD = /[-+]?[\p{L}\p{N}](?:[\p{L}\p{N}_,./+-]{0,99}[\p{L}\p{N}])?$/uy;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/iy;
const SCALAR_KINDS: readonly Kind[] = ["string", "number", "boolean"];

/**
 * Reads a string, number, literal or tuple that is all of `text` from `start` on.
 * In prose these are too common to mean anything, so they count only alone.
 */
export function readLoneScalar(
  text: string,
  start: number,
  options: ReadOptions,
  kinds: ReadonlySet<Kind> | undefined,
): Reading | undefined {
  const first = text.charAt(start);
  if (first === "(") return readTuple(text, start, options);
  if (first === '"' || first === "'") {
    const close = closingQuote(text, start);
    if (close === text.length - 1) return readAsItem(text, start, options);
    const isCut = close === undefined && first === '"';
    return isCut
      ? { start, end: text.length, value: undefined, fault: { code: "open-string", offset: text.length } }
      : undefined;
  }
  if (!matchesAt(WORD, text, start) && !matchesAt(NUMBER, text, start)) return undefined;
  const reading = readAsItem(text, start, options);
  if (reading && !reading.fault && !reading.hasBareWords) return reading;
  if (!SCALAR_KINDS.some((kind) => kinds?.has(kind))) return undefined;
  return {
    start,
    end: text.length,
    value: text.slice(start),
    repairs: [{ code: "bare-word", offset: start }],
    warnings: [],
  };
}

function readTuple(text: string, start: number, options: ReadOptions): Reading | undefined {
  if (!text.endsWith(")")) return undefined;
  const reading = readLeniently(text, start, options);
  return !reading.fault && reading.end === text.length ? reading : undefined;
}

/** Inside a list, a scalar reads like any other value. */
function readAsItem(text: string, start: number, { maxDepth }: ReadOptions): Reading | undefined {
  const list = readLeniently(`[${text.slice(start)}]`, 0, { maxDepth });
  if (list.fault || (list.value as unknown[]).length !== 1) return undefined;
  const shift = (repair: Repair): Repair =>
    repair.offset === undefined ? repair : { ...repair, offset: repair.offset + start - 1 };
  return {
    ...list,
    start,
    end: text.length,
    value: (list.value as unknown[])[0],
    spelled: () => (list.spelled?.() as unknown[] | undefined)?.[0],
    repairs: list.repairs.map(shift),
    warnings: list.warnings.map((warning) => ({ ...warning, path: [] })),
  };
}

function closingQuote(text: string, start: number): number | undefined {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === text[start]) return at;
  }
  return undefined;
}
