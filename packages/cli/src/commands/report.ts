import { count, printable, type RecordedAttempt } from "#engine";
import { expectWritable } from "../files/expect-writable.js";
import { findFiles } from "../files/find-files.js";
import { readRecording } from "../files/read-recording.js";
import { sourceOf } from "../files/read-text.js";
import { writeFile } from "../files/write-file.js";
import { type Io, PASSED } from "../io.js";
import { renderPage } from "../report/render-page.js";
import { groupVisits } from "../report/summarise.js";

export async function report(
  patterns: readonly string[],
  { out }: { readonly out: string },
  io: Io,
): Promise<number> {
  const files = findFiles({ from: io.cwd, patterns }, io.cwd);
  await expectWritable("--out", out, io);
  const attempts: RecordedAttempt[] = [];
  for (const file of files)
    for await (const attempt of readRecording(sourceOf(file, io), io)) attempts.push(attempt);
  const visits = groupVisits(attempts);
  writeFile(out, renderPage(visits), io);
  io.stdout.write(`Wrote ${printable(out)}, on ${count(visits.length, "visit")}.\n`);
  return PASSED;
}
