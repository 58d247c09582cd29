import type { TextRepairCode } from "../../types/text-repair-code.js";
import type { ReadOptions } from "./cursor.js";
import { readLeniently } from "./read-leniently.js";
import type { Broken, Whole } from "./reading.js";

/** Reads `json`, which was made from a broken stretch by the repair `code`, in place of that stretch. */
export function readRewritten(
  json: string,
  { start, end }: Broken,
  code: TextRepairCode,
  { maxDepth }: ReadOptions,
): Whole | undefined {
  const reading = readLeniently(json, 0, { maxDepth });
  if (reading.fault || reading.end < json.length) return undefined;
  // Offsets in the rewritten text mean nothing in the reply.
  const further = reading.repairs.map((repair) =>
    repair.count ? repair : { code: repair.code, offset: start },
  );
  return { ...reading, start, end, repairs: [{ code, offset: start }, ...further] };
}
