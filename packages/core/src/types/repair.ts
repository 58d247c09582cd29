import type { AlignCode } from "./align-code.js";
import type { Path } from "./issue.js";
import type { TextRepairCode } from "./text-repair-code.js";

export type RepairCode = TextRepairCode | AlignCode;

/** One change made to a reply: at an `offset` in its text, or at a `path` in its value. */
export interface Repair {
  readonly code: RepairCode;
  readonly offset?: number;
  readonly path?: Path;
  /** In place of a position: how many more repairs of this code were made and not listed. */
  readonly count?: number;
}

/** Which repairs a reply may need and still be accepted. */
export type Tolerance = "strict" | "fenced" | "repair" | readonly RepairCode[];
