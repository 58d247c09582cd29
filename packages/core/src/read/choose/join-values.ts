import { matchesAt, skipSpace } from "../repair/look-ahead.js";
import type { Broken, Reading, Whole } from "../repair/reading.js";
import { RepairLog } from "../repair/repair-log.js";

/** What may stand between the items of a list that has no brackets: a comma, a bullet, a number, fence marks. */
const SEPARATOR = /^[\s,]*(?:```\s*```\w*\s*)?(?:(?:[-*]|\d+[.)])\s+)?$/;

const ELLIPSIS = /(?:,\s*)?(?:\.\.\.|…)/y;

/** An item that is broken, or left out after the last. No item is dropped to make a list pass. */
export function findGapInItems(text: string, items: readonly Reading[]): Broken | undefined {
  const broken = items.find((item) => item.fault !== undefined);
  if (broken) return broken;
  const offset = skipSpace(text, items.at(-1)?.end ?? 0);
  const code = matchesAt(ELLIPSIS, text, offset)
    ? "ellipsis"
    : text[offset] === "{"
      ? "not-a-value"
      : undefined;
  return (
    code && { start: offset, end: offset, value: items.map(({ value }) => value), fault: { code, offset } }
  );
}

/** Makes one list of values that stand side by side or one a line. Prose between them could mean anything. */
export function joinValues(text: string, items: readonly Whole[]): Whole | undefined {
  const [first] = items;
  if (!first) return undefined;
  const repairs = new RepairLog();
  repairs.note("joined-values", first.start);
  let end = first.start;
  for (const item of items) {
    if (item.start - end > 200 || !SEPARATOR.test(text.slice(end, item.start))) return undefined;
    repairs.addAll(item.repairs);
    end = item.end;
  }
  return {
    start: first.start,
    end,
    value: items.map(({ value }) => value),
    lossy: items.some(({ lossy }) => lossy),
    spelled: () => items.map(({ spelled, value }) => spelled?.() ?? value),
    repairs: repairs.toList(),
    warnings: items.flatMap(({ warnings }, index) =>
      warnings.map((issue) => ({ ...issue, path: [index, ...issue.path] })),
    ),
  };
}
