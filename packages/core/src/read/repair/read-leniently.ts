import { sameValue } from "../../json/same-value.js";
import type { ReadSettings } from "../../types/reader-settings.js";
import type { RepairCode } from "../../types/repair-codes.js";
import type { ReadNested } from "../../types/target.js";
import { CLOSE_BRACE, closerOf, matchesAt, skipSpaceBack } from "../text/marks.js";
import { Cursor, type ReadOptions } from "./cursor.js";
import type { Fault } from "./faults.js";
import type { Reading, Whole } from "./reading.js";
import { StructureReader } from "./structure-reader.js";
import { CLOSER_MEANINGS, type CloserMeaning, findLostMark } from "./two-readings.js";

const LEFT_OVER = /\s*[,}\]]|[^\n]{0,200}["'}\]],/y;

/** Reads the value whose opening bracket is at `start`, repairing what reads one way only. */
export function readLeniently(text: string, start: number, options: ReadOptions): Reading {
  const reading = readBrackets(text, start, options);
  const fault = reading.fault ? undefined : findLostMark(text, reading, options);
  return fault ? { ...reading, fault } : reading;
}

function readBrackets(text: string, start: number, options: ReadOptions): Reading {
  const first = pass(text, start, options, "slip");
  if (first.wrongCloser === undefined) return toReading(first, start, "slip");

  // Only the rest of the text can tell what a wrong closer meant: keep the meanings that leave all brackets paired.
  const readings = CLOSER_MEANINGS.map((meaning) =>
    toReading(pass(text, start, options, meaning), start, meaning),
  );
  const detour = Math.max(...readings.map(({ end }) => end)) - start;
  const [best, ...others] = readings.filter((reading) => pairsUp(text, reading));
  if (best && others.every((other) => sameValue(other.value, best.value))) return { ...best, detour };
  const { cursor, root, wrongCloser: offset } = first;
  // Running out of closers, in a reply that ends with one, is no sign of a cut.
  const ranOut =
    cursor.fault?.code === "cut-off" && /[}\]]/.test(text.charAt(skipSpaceBack(text, cursor.at) - 1));
  const fault: Fault = cursor.fault && !ranOut ? cursor.fault : { code: "unclear-closer", offset };
  return { start, end: cursor.at, detour, value: root.content, fault };
}

function pass(text: string, start: number, options: ReadOptions, meaning: CloserMeaning): StructureReader {
  const closer = closerOf(text.charCodeAt(start)) ?? CLOSE_BRACE;
  return new StructureReader(new Cursor(text, start, options), closer, meaning).read();
}

function toReading({ cursor, root }: StructureReader, start: number, meaning: CloserMeaning): Reading {
  const { text, at: end, fault, options } = cursor;
  // `spelled` lives as long as the reading does, so it must not hold on to the reader.
  const value = root.content;
  if (fault) return { start, end, value, fault };
  return {
    start,
    end,
    value,
    repairs: cursor.repairs.toList(),
    warnings: cursor.warnings,
    lossy: cursor.lossy,
    hasBareWords: cursor.bareWords > 0,
    hasNoLeftovers: !cursor.mayHoldPlaceholder && !mayHoldTag(text.slice(start, end)),
    spelled: () => {
      const again = pass(text, start, { ...options, spelled: true }, meaning);
      // One key with both `1` and `1.0` has no single spelling.
      return again.cursor.fault ? value : again.root.content;
    },
  };
}

/** An escape may spell a `<`. */
function mayHoldTag(source: string): boolean {
  return source.includes("<") || source.includes("\\");
}

function pairsUp(text: string, reading: Reading): reading is Whole {
  if (reading.fault || matchesAt(LEFT_OVER, text, reading.end)) return false;
  // One lost opener explains a wrong closer and a spare one better than two slips do.
  const has = (code: RepairCode): boolean => reading.repairs.some((repair) => repair.code === code);
  return !has("missing-closer") && !has("early-closer") && !(has("mismatched-closer") && has("stray-closer"));
}

/** Reads all of `text` as one value, which may be a scalar. `offset` is where that text stands in the reply. */
export function readItem(text: string, offset: number, options: ReadOptions): Reading | undefined {
  const { maxDepth, spelled = false, allowsUnclearEscape, namesKey, expectedAt } = options;
  // Inside a list, a scalar reads like any other value.
  const source = `[${text}\n]`;
  const list = readLeniently(source, 0, {
    maxDepth: maxDepth + 1,
    spelled,
    allowsUnclearEscape,
    namesKey,
    expectedAt: expectedAt && ((path) => expectedAt(path.slice(1))),
  });
  const span = { start: offset, end: offset + text.length };
  const first = (items: unknown): unknown => (items as unknown[] | undefined)?.[0];
  if (list.fault) {
    const { code, offset: at, path = [] } = list.fault;
    return { ...span, value: undefined, fault: { code, offset: offset + at - 1, path: path.slice(1) } };
  }
  if (list.end < source.length || (list.value as unknown[]).length !== 1) return undefined;
  return {
    ...list,
    ...span,
    value: first(list.value),
    spelled: () => first(list.spelled?.()),
    repairs: list.repairs.map((repair) =>
      repair.offset === undefined ? repair : { ...repair, offset: offset + repair.offset - 1 },
    ),
    warnings: list.warnings.map((warning) => ({ ...warning, path: warning.path.slice(1) })),
  };
}

/** Reads the JSON inside a string. It is repaired only where every repair is tolerated, since none is listed. */
export function nestedReader({ tolerance, limits }: ReadSettings): ReadNested {
  return (text) => {
    const reading = readItem(text, 0, {
      maxDepth: limits.maxDepth,
      spelled: true,
      allowsUnclearEscape: true,
    });
    if (!reading || reading.fault || reading.hasBareWords) return undefined;
    const mayRepair = tolerance === "repair" && /^\s*[{[]/.test(text);
    return mayRepair || reading.repairs.length === 0
      ? { value: reading.value, unclear: reading.warnings[0] }
      : undefined;
  };
}
