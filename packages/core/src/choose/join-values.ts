import type { Whole } from "../repair/reading.js";
import { RepairLog } from "../repair/repair-log.js";

/** What may stand between the items of a list that has no brackets: a comma, a bullet, a number, fence marks. */
const SEPARATOR = /^[\s,]*(?:```\s*```\w*\s*)?(?:(?:[-*]|\d+[.)])\s+)?$/;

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
