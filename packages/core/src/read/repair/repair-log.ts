import type { RepairCode } from "../../types/repair-codes.js";
import type { Repair } from "../../types/verdict.js";

const MAX_LISTED = 100;

/** Lists the first hundred repairs and counts the rest by code. */
export class RepairLog {
  private readonly listed: Repair[] = [];
  private counted: Map<RepairCode, { count: number }> | undefined;

  note(code: RepairCode, offset: number): void {
    if (this.listed.length < MAX_LISTED) this.listed.push({ code, offset });
    else this.count(code, 1);
  }

  addAll(repairs: readonly Repair[]): this {
    for (const repair of repairs) {
      if (repair.count === undefined && this.listed.length < MAX_LISTED) this.listed.push(repair);
      else this.count(repair.code, repair.count ?? 1);
    }
    return this;
  }

  toList(): readonly Repair[] {
    if (!this.counted) return this.listed;
    const repairs = this.listed.slice();
    for (const [code, { count }] of this.counted) repairs.push({ code, count });
    return repairs;
  }

  private count(code: RepairCode, more: number): void {
    const tally = (this.counted ??= new Map()).get(code);
    if (tally) tally.count += more;
    else this.counted.set(code, { count: more });
  }
}

export function joinRepairs(first: readonly Repair[], second: readonly Repair[]): readonly Repair[] {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  return new RepairLog().addAll(first).addAll(second).toList();
}
