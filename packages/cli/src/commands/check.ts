import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Readable } from "node:stream";
import { BrokenInput, compare, type Gate, parseFixture, slipsIn } from "#tooling";
import { BaseCases } from "../cases/base-cases.js";
import { findFiles, pathFrom, repositoryRoot } from "../files/find-files.js";
import { readLines, sourceOf } from "../files/read-text.js";
import { Spool } from "../files/spool.js";
import { contentOf, expectWritable, writeFile, writePieces } from "../files/write-file.js";
import { BROKEN, colorsFor, FAILED, type Io, PASSED } from "../io.js";
import { type ConfigOptions, loadProject } from "../project.js";
import { type CaseLocation, type CheckResult, nameOf } from "../reporters/check-result.js";
import { REPORTERS } from "../reporters/reporters.js";

interface CheckOptions extends ConfigOptions {
  readonly reporter: keyof typeof REPORTERS;
  readonly out?: string;
  readonly base?: string;
  readonly allowChanges?: boolean;
}

export async function check(named: readonly string[], options: CheckOptions, io: Io): Promise<number> {
  if (options.allowChanges && options.base === undefined)
    throw new BrokenInput("--allow-changes needs --base");
  if (options.out !== undefined) {
    await expectWritable("--out", options.out, io);
    // A run that stops early must not leave the last run's result in place.
    if (existsSync(resolve(io.cwd, options.out))) writeFile(options.out, "", io);
  }
  const { gate, fixtures } = await loadProject(options, io);
  const wanted = named.length > 0 ? { from: io.cwd, patterns: named } : fixtures;
  const files = findFiles(wanted, io.cwd);
  const base = options.base === undefined ? undefined : await BaseCases.at(options.base, wanted, io.cwd);

  // Only JUnit names the cases that pass.
  const result: CheckResult = {
    passed: 0,
    problems: [],
    passes: options.reporter === "junit" ? new Spool() : undefined,
  };
  try {
    for (const file of files) await checkFile(file, gate, base, result, io);
    if (result.passed + result.problems.length === 0) throw new BrokenInput(`${files.join(", ")}: no cases`);
    for (const problem of base?.problems() ?? [])
      result.problems.push(options.allowChanges ? { ...problem, kind: "waived" } : problem);
    await writeResult(result, options, io);
  } finally {
    result.passes?.close();
  }
  const kinds = new Set(result.problems.map(({ kind }) => kind));
  return kinds.has("broken") ? BROKEN : kinds.has("failed") || kinds.has("changed") ? FAILED : PASSED;
}

async function writeResult(result: CheckResult, { reporter, out }: CheckOptions, io: Io): Promise<void> {
  const root = repositoryRoot(io);
  const fromRoot = (file: string): string => pathFrom(root, resolve(io.cwd, file));
  const render = (name: CheckOptions["reporter"], stream?: Io["stdout"]): Readable =>
    Readable.from(REPORTERS[name](result, { colors: colorsFor(stream), fromRoot }));
  if (out !== undefined) await writePieces(out, render(reporter), io);
  for await (const piece of render(out === undefined ? reporter : "terminal", io.stdout))
    await new Promise((written) => io.stdout.write(piece, written));
}

async function checkFile(
  file: string,
  gate: Gate,
  base: BaseCases | undefined,
  result: CheckResult,
  io: Io,
): Promise<void> {
  for await (const { text, number } of readLines(sourceOf(file, io))) {
    const location: CaseLocation = { file, line: number };
    try {
      const fixture = parseFixture(text);
      location.id = fixture.id;
      base?.meet(fixture, location);
      for (const slip of slipsIn(fixture)) io.stderr.write(`${nameOf(location)}: warning: ${slip}\n`);
      const mismatch = compare(fixture.expect, await gate.check(fixture));
      if (mismatch) {
        result.problems.push({ kind: "failed", ...location, ...mismatch });
      } else {
        result.passed++;
        result.passes?.push(location);
      }
    } catch (error) {
      if (!(error instanceof BrokenInput)) throw error;
      const misfit = number === 1 && misfitOf(text);
      if (misfit) throw new BrokenInput(`${file}: ${misfit}`);
      result.problems.push({ kind: "broken", ...location, message: error.message });
    }
  }
}

/** What a first line shows about a whole file, of which every line would be broken. */
function misfitOf(line: string): string | undefined {
  if (contentOf(line) === "a recording") return "this is a recording; `add --recording` makes fixtures of it";
  return line.trim() === "["
    ? "fixtures are JSON Lines: one case a line, with no list around them"
    : undefined;
}
