import type { Expectation } from "#tooling";
import { caseKey } from "../../case-key.js";
import { Groups } from "../../files/groups.js";
import { Spool } from "../../files/spool.js";
import type { NewCase } from "./new-case.js";

/** A case that a fixture file has already. */
export interface KnownCase {
  readonly key: string;
  readonly place: string;
  readonly expect: Expectation;
}

interface Sightings {
  readonly twin?: KnownCase | undefined;
  /** The index of the first reply like this. */
  readonly first?: number | undefined;
  readonly times: number;
}

/** The first of each reply that is not a known case, in order. `onDuplicates` hears of the others. */
export async function* withoutDuplicates(
  replies: AsyncIterable<NewCase> | Iterable<NewCase>,
  known: AsyncIterable<KnownCase>,
  onDuplicates: (times: number, twin?: KnownCase) => void,
): AsyncGenerator<NewCase> {
  const all = new Spool<NewCase>();
  const sightings = new Groups<Sightings>((earlier, later) => ({
    twin: later.twin ?? earlier.twin,
    first: earlier.first ?? later.first,
    times: earlier.times + later.times,
  }));
  try {
    for await (const twin of known) sightings.add(twin.key, { twin, times: 0 });
    let total = 0;
    for await (const reply of replies) {
      all.push(reply);
      sightings.add(caseKey(reply), { first: total++, times: 1 });
    }
    const isNew = new Uint8Array(total);
    for await (const { twin, first, times } of sightings.merged()) {
      if (first === undefined) continue;
      if (!twin) isNew[first] = 1;
      onDuplicates(twin ? times : times - 1, twin);
    }
    let index = 0;
    for await (const reply of all) if (isNew[index++]) yield reply;
  } finally {
    all.close();
    sightings.close();
  }
}
