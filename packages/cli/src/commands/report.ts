import { count, printable } from "#engine";
import { expectWritable } from "../files/expect-writable.js";
import { findFiles } from "../files/find-files.js";
import { writePieces } from "../files/write-file.js";
import { type Io, PASSED } from "../io.js";
import { renderPage } from "../report/render-page.js";
import { summarise } from "../report/summarise.js";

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
