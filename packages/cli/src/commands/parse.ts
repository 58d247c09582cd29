import { asJson } from "#tooling";
import { readCase, type ReadingOptions, remarksOn } from "../cases/read-case.js";
import { FAILED, type Io, PASSED, printableJson } from "../io.js";
import { loadProject } from "../project.js";

export async function parse(file: string | undefined, options: ReadingOptions, io: Io): Promise<number> {
  const { gate } = await loadProject(options, io);
  const verdict = await gate.check(await readCase(file, options, gate, io));
  for (const line of remarksOn(verdict)) io.stderr.write(`${line}\n`);
  if (!verdict.ok) return FAILED;
  io.stdout.write(printableJson(asJson(verdict.value), io.stdout.isTTY ? 2 : undefined));
  return PASSED;
}
