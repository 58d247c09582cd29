import { createHash } from "node:crypto";
import { canonicalJson } from "#engine";
import { BrokenInput, type Case, type Expectation, parseFixture } from "#tooling";
import { readLines, sourceOf } from "../files/read-text.js";
import { Groups, Spool } from "../files/spool.js";
import type { Io } from "../io.js";
import type { NewCase } from "./read-case.js";

/** Two cases are the same when the same reply is read in the same way, whatever their ids and other keys. */
export function caseKey({ raw, contract, schema, tolerance, context, finish, listPart }: Case): string {
  return createHash("sha256")
    .update(canonicalJson({ raw, contract, schema, tolerance, context, finish, listPart }))
    .digest("base64");
}

export function isSameExpectation(a: Expectation, b: Expectation): boolean {
  const tidy = (expect: Expectation): unknown =>
    expect.ok && expect.repairs ? { ...expect, repairs: [...new Set(expect.repairs)].sort() } : expect;
  return canonicalJson(tidy(a)) === canonicalJson(tidy(b));
}

/** A case that a fixture file has already. */
interface KnownCase {
  readonly key: string;
  readonly location: string;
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

export async function* readKnownCases(files: readonly string[], io: Io): AsyncGenerator<KnownCase> {
  for (const file of new Set(files)) {
    for await (const { text, number } of readLines(sourceOf(file, io))) {
      try {
        const fixture = parseFixture(text);
        yield { key: caseKey(fixture), location: `${file}:${number}`, expect: fixture.expect };
      } catch (error) {
        throw error instanceof BrokenInput ? new BrokenInput(`${file}:${number}: ${error.message}`) : error;
      }
    }
  }
}
