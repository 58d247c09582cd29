import { BrokenInput, parseRecordedAttempt, printable, type RecordedAttempt } from "#engine";
import type { Io } from "../io.js";
import { type Line, readLines, type Source } from "./read-text.js";

const MAX_WARNINGS = 10;

/** A writer that was killed leaves half a line, which must not cost the rest: it is skipped, and said. */
export async function* readRecording(
  source: Source,
  { stderr }: Io,
): AsyncGenerator<RecordedAttempt & { readonly place: string }> {
  let read = 0;
  let skipped = 0;
  for await (const { text, number } of linesOf(source)) {
    const place = `${source.name}:${number}`;
    try {
      const attempt = parseRecordedAttempt(text);
      read++;
      yield { ...attempt, place };
    } catch (error) {
      if (!(error instanceof BrokenInput)) throw error;
      if (++skipped <= MAX_WARNINGS) stderr.write(`${printable(`${place}: skipped: ${error.message}`)}\n`);
    }
  }
  if (skipped > MAX_WARNINGS)
    stderr.write(`${printable(source.name)}: ${skipped} lines were skipped in all\n`);
  if (read === 0) throw new BrokenInput(`${source.name}: no recorded attempts`);
}

/** The next writer appends straight after half a line. Inside a string, these quotes would be escaped. */
async function* linesOf(source: Source): AsyncGenerator<Line> {
  for await (const { text, number } of readLines(source)) {
    for (const part of text.trim().split(/(?=\{"v":1,"at":"[^"]+","node":)/)) yield { text: part, number };
  }
}
