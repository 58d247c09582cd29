import type { Issue } from "../../types/verdict.js";
import type { Target } from "../../types/target.js";
import type { TextRepairCode } from "../../types/repair.js";
import type { Fault, FaultCode } from "./faults.js";
import { RepairLog } from "./repair-log.js";

export interface ReadOptions {
  readonly maxDepth: number;
  /** The provider reported a normal stop. */
  readonly stopped?: boolean;
  /** The value stands in a code fence, so a fence mark after it shows that it ended by itself. */
  readonly fenced?: boolean;
  /** Give a `SpelledNumber` wherever `String(number)` is not what the reply wrote. */
  readonly spelled?: boolean;
  readonly allowsUnclearEscape?: boolean | undefined;
  /** Whether the schema has a field of this name, at any depth. Absent when there is no schema. */
  readonly namesKey?: ((key: string) => boolean) | undefined;
  readonly expectedAt?: Target<unknown>["expectedAt"];
}

/** A place in the text, and what was learnt on the way to it. A reader that gives `undefined` has set `fault`. */
export class Cursor {
  readonly repairs = new RepairLog();
  readonly warnings: Issue[] = [];
  fault: Fault | undefined = undefined;
  lossy = false;
  bareWords = 0;
  /** The bare words that look like the names of variables, and where the first stood. */
  variables: { count: number; readonly first: Fault } | undefined = undefined;
  /** The last comment that was passed. */
  comment: { readonly start: number; readonly end: number } | undefined = undefined;
  /** Some string had a quote or a line break that should have been escaped. */
  leftUnescaped = false;
  /** Where a string ended at what may be the first quote of `split(",")`. */
  quotedComma: number | undefined = undefined;
  /** The string that was just read has an escape that reads two ways, which the contract allows. */
  unclearEscape = false;

  constructor(
    readonly text: string,
    public at: number,
    readonly options: ReadOptions,
  ) {}

  note(code: TextRepairCode, offset: number = this.at): void {
    this.repairs.note(code, offset);
  }

  fail(code: FaultCode, offset: number = this.at): undefined {
    this.fault ??= { code, offset };
    return undefined;
  }

  /** Whatever is missing at the very end of the text may simply not have arrived. */
  failUnlessCut(code: FaultCode): undefined {
    return this.fail(this.at >= this.text.length ? "cut-off" : code);
  }
}
