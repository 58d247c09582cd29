import { count, printable } from "#engine";
import { findFiles } from "../files/find-files.js";
import { expectWritable, writePieces } from "../files/write-file.js";
import { renderPage } from "../html-report/render-page.js";
import { summarise } from "../html-report/summarise.js";
import { type Io, PASSED } from "../io.js";

export async function report(
  patterns: readonly string[],
  { out }: { readonly out: string },
  io: Io,
): Promise<number> {
  const files = findFiles({ from: io.cwd, patterns }, io.cwd);
  await expectWritable("--out", out, io);
  const summary = await summarise(files, io);
  await writePieces(out, renderPage(summary), io);
  io.stdout.write(`Wrote ${printable(out)}, on ${count(summary.visits, "visit")}.\n`);
  return PASSED;
}
