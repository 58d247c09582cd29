import { printable } from "#engine";
import { BrokenInput, parseRecordedAttempt, type RecordedAttempt } from "#tooling";
import type { Io } from "../io.js";
import { decode, readRawLines, type Source } from "./read-text.js";

const MAX_WARNINGS = 10;

/** How `recordTo` and `attemptsOfThread` begin an attempt. Inside a string, these quotes would be escaped. */
const OPENINGS = /\{"v":1,"(?:at|node)":"/g;
/** An attempt's context may hold objects that begin in the same way. */
const MAX_OPENINGS_IN_ATTEMPT = 8;

interface FoundAttempt {
  readonly attempt: RecordedAttempt;
  readonly location: string;
  /** Its bytes in the file. */
  readonly start: number;
  readonly end: number;
}

interface Part {
  readonly read: RecordedAttempt | BrokenInput;
  readonly start: number;
  readonly end: number;
}

/** A writer that was killed leaves half a line, which must not cost the rest: it is skipped, and said. */
export async function* readRecording(source: Source, { stderr }: Io): AsyncGenerator<FoundAttempt> {
  let found = 0;
  let skipped = 0;
  for await (const { bytes, number, offset } of readRawLines(source)) {
    const location = `${source.name}:${number}`;
    for (const { read, start, end } of partsOf(bytes)) {
      if (read instanceof BrokenInput) {
        if (++skipped <= MAX_WARNINGS)
          stderr.write(`${printable(`${location}: skipped: ${read.message}`)}\n`);
        continue;
      }
      found++;
      yield { attempt: read, location, start: offset + start, end: offset + end };
    }
  }
  if (skipped > MAX_WARNINGS)
    stderr.write(`${printable(source.name)}: ${skipped} lines were skipped in all\n`);
  if (found === 0)
    throw new BrokenInput(
      `${source.name}: no recorded attempts. A recording is JSON Lines in UTF-8: one attempt a line, with no list around them`,
    );
}

export function readAttempt(bytes: Buffer): RecordedAttempt | BrokenInput {
  try {
    return parseRecordedAttempt(decode(bytes, "not UTF-8 text, or cut off inside a character").trim());
  } catch (error) {
    if (error instanceof BrokenInput) return error;
    throw error;
  }
}

/** Whether a line is a recording's, even a torn one. */
export function isOfRecording(line: Buffer): boolean {
  if (line[0] !== 0x7b) return false;
  return openingsIn(line)[0] === 0 || [...partsOf(line)].some(({ read }) => !(read instanceof BrokenInput));
}

/** The next writer appends straight after half a line, which may end inside a character. So a line is cut as bytes. */
function* partsOf(line: Buffer): Generator<Part> {
  const whole = readAttempt(line);
  if (!(whole instanceof BrokenInput)) return yield { read: whole, start: 0, end: line.length };
  if (line.toString().trim() === "") return;
  const cuts = [...new Set([0, ...openingsIn(line), line.length])];
  for (let at = 0; at < cuts.length - 1; ) {
    const start = cuts[at] as number;
    const ends = cuts.slice(at + 1, at + 1 + MAX_OPENINGS_IN_ATTEMPT);
    const length = ends.findIndex((end) => !(readAttempt(line.subarray(start, end)) instanceof BrokenInput));
    at += Math.max(length, 0) + 1;
    const end = cuts[at] as number;
    yield { read: readAttempt(line.subarray(start, end)), start, end };
  }
}

function openingsIn(line: Buffer): number[] {
  // One character for each byte, so that an index is an offset.
  return Array.from(line.toString("latin1").matchAll(OPENINGS), ({ index }) => index);
}
