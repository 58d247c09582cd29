import { BrokenInput, compare, type Gate, parseFixture } from "#engine";
import { BaseCases } from "../base-cases.js";
import { findFiles } from "../files/find-files.js";
import { readLines, sourceOf } from "../files/read-text.js";
import { writeFile } from "../files/write-file.js";
import { BROKEN, colorsFor, FAILED, type Io, PASSED } from "../io.js";
import { type ConfigOptions, loadProject } from "../project.js";
import { REPORTERS } from "../reporters/index.js";
import type { Outcome, Place } from "../reporters/outcome.js";

interface CheckOptions extends ConfigOptions {
  readonly reporter: keyof typeof REPORTERS;
  readonly out?: string;
  readonly base?: string;
  readonly allowChanges?: boolean;
}

export async function check(named: readonly string[], options: CheckOptions, io: Io): Promise<number> {
  const { gate, fixtures } = await loadProject(options, io);
  const wanted = named.length > 0 ? { from: io.cwd, patterns: named } : fixtures;
  const files = findFiles(wanted, io.cwd);
  const base = options.base === undefined ? undefined : await BaseCases.at(options.base, wanted, io.cwd);

  // Only JUnit names the cases that pass. Otherwise they are counted, and memory stays flat.
  const outcome: Outcome = { passed: 0, problems: [], passes: options.reporter === "junit" ? [] : undefined };
  for (const file of files) await checkFile(file, gate, base, outcome, io);
  if (outcome.passed + outcome.problems.length === 0) throw new BrokenInput(`${files.join(", ")}: no cases`);
  for (const problem of base?.problems() ?? [])
    outcome.problems.push(options.allowChanges ? { ...problem, kind: "waived" } : problem);

  if (options.out !== undefined)
    writeFile(options.out, REPORTERS[options.reporter](outcome, colorsFor(undefined)), io);
  io.stdout.write(
    REPORTERS[options.out === undefined ? options.reporter : "terminal"](outcome, colorsFor(io.stdout)),
  );
  const kinds = new Set(outcome.problems.map(({ kind }) => kind));
  return kinds.has("broken") ? BROKEN : kinds.has("failed") || kinds.has("changed") ? FAILED : PASSED;
}

async function checkFile(
  file: string,
  gate: Gate,
  base: BaseCases | undefined,
  outcome: Outcome,
  io: Io,
): Promise<void> {
  for await (const { text, number } of readLines(sourceOf(file, io))) {
    const place: Place = { file, line: number };
    try {
      const fixture = parseFixture(text);
      place.id = fixture.id;
      base?.meet(fixture, place);
      const mismatch = compare(fixture.expect, await gate.check(fixture));
      if (mismatch) {
        outcome.problems.push({ kind: "failed", ...place, ...mismatch });
      } else {
        outcome.passed++;
        outcome.passes?.push(place);
      }
    } catch (error) {
      if (!(error instanceof BrokenInput)) throw error;
      outcome.problems.push({ kind: "broken", ...place, message: error.message });
    }
  }
}
