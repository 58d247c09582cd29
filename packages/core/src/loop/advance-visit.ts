import { seekAgreement } from "./several/agreement.js";
import { LongList } from "./several/long-list.js";
import { type Caller, SubVisits } from "./several/sub-visits.js";
import type { VisitSetup } from "./visit.js";

/** Takes a visit that is under way one step on: an attempt, all its samples, or some pieces of its list. */
export async function advanceVisit<T>(
  visit: VisitSetup<T>,
  caller: Caller<T>,
  notes?: readonly string[],
): Promise<void> {
  const progress = Object.assign({}, caller.visitState, { notes });
  if (visit.agree) {
    const { agree } = visit;
    const samples = new SubVisits(visit, caller);
    return samples.conclude(
      () => seekAgreement(visit, agree, samples, progress),
      () => ({ draft: progress.draft }),
    );
  }
  if (visit.list) {
    const pieces = new SubVisits(visit, caller);
    const list = new LongList(visit, visit.list, pieces, caller, progress);
    return pieces.conclude(
      () => list.step(),
      () => list.soFar,
    );
  }
  const { visitState, event } = await caller.attempt(visit, progress);
  caller.visitState = visitState;
  if (event) await caller.report(event);
}
