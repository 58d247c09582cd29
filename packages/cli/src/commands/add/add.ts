import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Verdict } from "#core";
import { count, printable } from "#engine";
import { asJson, BrokenInput, compare, type Expectation, parseFixture } from "#tooling";
import { Asker } from "./asker.js";
import { caseKey, isSameExpectation } from "../../case-key.js";
import { contentOf, expectWritable } from "../../files/expect-writable.js";
import { findFiles, matcherFor, realPath } from "../../files/find-files.js";
import { readLines, sourceOf } from "../../files/read-text.js";
import { lineAppender } from "../../files/write-file.js";
import { FAILED, type Io, PASSED } from "../../io.js";
import { loadProject, type Project } from "../../project.js";
import { readCase } from "../../read-case.js";
import { Spool } from "../../files/spool.js";
import { type KnownCase, withoutDuplicates } from "./without-duplicates.js";
import { recordedFailures } from "./recorded-failures.js";
import type { AddOptions, NewCase } from "./new-case.js";

export async function add(file: string | undefined, options: AddOptions, io: Io): Promise<number> {
  const project = await loadProject(options, io);
  const stated = statedOutcome(options);
  if (!stated && !(io.stdin.isTTY && file !== undefined && file !== "-")) {
    throw new BrokenInput(
      "Say what must happen, with --expect pass or --expect fail. To be asked, name a file and use a terminal.",
    );
  }
  const { target, files } = fixtureFiles(project, options, io);
  await expectWritable("--to", target, io, "fixtures");
  const replies = options.recording
    ? recordedFailures(file, options, project, io)
    : [await oneReply(file, options, project, io)];
  const totals = { added: 0, red: 0, present: 0, conflicts: 0 };
  const isConflict = (expect: Expectation): boolean =>
    stated !== undefined && !agrees(expect, stated, options);
  const fresh = withoutDuplicates(replies, readKnownCases(files, io), (times, twin) => {
    if (twin && isConflict(twin.expect)) {
      io.stderr.write(`${printable(twin.place)} has this reply with another expectation. Edit it there.\n`);
      totals.conflicts += times;
    } else totals.present += times;
  });

  const checked = new Spool<{ reply: NewCase; verdict: Verdict<unknown> }>();
  const asker = new Asker(io);
  try {
    // All are checked first, so that a contract that throws leaves the file as it was.
    for await (const reply of fresh)
      checked.push({ reply, verdict: storable(await project.gate.check(reply)) });
    const append = lineAppender(target, io);
    for await (const { reply, verdict } of checked) {
      const outcome = stated ?? (await asker.outcomeFor(reply, verdict));
      if (!outcome) continue;
      const expect = expectationOf(outcome, verdict, options);
      const { id, raw, ...reading } = reply;
      append({ id, ...reading, raw, expect });
      totals.added++;
      if (compare(expect, verdict)) totals.red++;
    }
  } finally {
    asker.close();
    checked.close();
  }
  const present = totals.present > 0 ? ` Skipped ${count(totals.present, "duplicate")}.` : "";
  const red = totals.red > 0 ? ` The gate fails on ${totals.red} until that is fixed.` : "";
  io.stdout.write(`Added ${count(totals.added, "case")} to ${printable(target)}.${present}${red}\n`);
  if (!matcherFor(project.fixtures)(realPath(resolve(io.cwd, target))))
    io.stderr.write(
      `${printable(target)} is not among the config's fixtures, so check runs it only if it is named.\n`,
    );
  return totals.conflicts > 0 ? FAILED : PASSED;
}

function storable(verdict: Verdict<unknown>): Verdict<unknown> {
  return verdict.ok ? { ...verdict, value: asJson(verdict.value) } : { ...verdict, partial: undefined };
}

function statedOutcome({ expect, value, failure }: AddOptions): AddOptions["expect"] {
  const implied = value ? "pass" : failure && "fail";
  if (implied && expect && implied !== expect)
    throw new BrokenInput(`--${value ? "value" : "failure"} contradicts --expect ${expect}`);
  return expect ?? implied;
}

/** A reply that passes today is frozen with its value, so that a change in the value fails the gate. */
function expectationOf(
  outcome: "pass" | "fail",
  verdict: Verdict<unknown>,
  { value, failure }: AddOptions,
): Expectation {
  if (outcome === "fail") return { ok: false, failure };
  return { ok: true, value: value ? value.json : verdict.ok ? asJson(verdict.value) : undefined };
}

function agrees(expect: Expectation, outcome: "pass" | "fail", { value, failure }: AddOptions): boolean {
  if (expect.ok)
    return outcome === "pass" && (!value || isSameExpectation(expect, { ...expect, value: value.json }));
  return outcome === "fail" && (!failure || expect.failure === failure);
}

async function oneReply(
  file: string | undefined,
  options: AddOptions,
  { gate }: Project,
  io: Io,
): Promise<NewCase> {
  const { isCut, ...reply } = await readCase(file, options, gate, io);
  if (isCut) throw new BrokenInput("The reply is past the length limit, and too large for a fixture.");
  if (contentOf(reply.raw.split("\n", 1)[0] ?? "") === "a recording")
    throw new BrokenInput("That is a recording. Give --recording.");
  return { id: options.id, ...reply };
}

function fixtureFiles(
  { fixtures }: Project,
  { to }: AddOptions,
  { cwd }: Io,
): { target: string; files: string[] } {
  let files: string[] = [];
  try {
    files = findFiles(fixtures, cwd);
  } catch (error) {
    // With --to, this may be the first fixture of the project.
    if (!(error instanceof BrokenInput)) throw error;
  }
  const target = to ?? (files.length === 1 ? files[0] : undefined);
  if (target === undefined)
    throw new BrokenInput(
      `Name the fixture file with --to: the config finds ${files.length === 0 ? "none" : files.join(", ")}.`,
    );
  return { target, files: existsSync(resolve(cwd, target)) ? [...files, target] : files };
}

async function* readKnownCases(files: readonly string[], io: Io): AsyncGenerator<KnownCase> {
  for (const file of new Set(files)) {
    for await (const { text, number } of readLines(sourceOf(file, io))) {
      try {
        const fixture = parseFixture(text);
        yield { key: caseKey(fixture), place: `${file}:${number}`, expect: fixture.expect };
      } catch (error) {
        throw error instanceof BrokenInput ? new BrokenInput(`${file}:${number}: ${error.message}`) : error;
      }
    }
  }
}
