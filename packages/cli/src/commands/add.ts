import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface, type Interface } from "node:readline";
import type { Failure, Verdict } from "#core";
import { clip, count, printable, toJson } from "#engine";
import { asJson, BrokenInput, compare, type Expectation } from "#tooling";
import { isSameExpectation, readKnownCases, withoutDuplicates } from "../cases/duplicates.js";
import { type NewCase, readCase, type ReadingOptions, remarksOn } from "../cases/read-case.js";
import { recordedFailures } from "../cases/recorded-failures.js";
import { findFiles, matcherFor, realPath } from "../files/find-files.js";
import { Spool } from "../files/spool.js";
import { contentOf, expectWritable, lineAppender } from "../files/write-file.js";
import { FAILED, type Io, PASSED } from "../io.js";
import { loadProject, type Project } from "../project.js";

const MAX_SHOWN = 2000;
const ANSWERS = new Map<string, PassOrFail | undefined>([
  ["p", "pass"],
  ["f", "fail"],
  ["s", undefined],
]);

type PassOrFail = "pass" | "fail";

interface AddOptions extends ReadingOptions {
  readonly recording?: boolean;
  readonly node?: string;
  readonly to?: string;
  readonly expect?: PassOrFail;
  readonly value?: { readonly json: unknown };
  readonly failure?: Failure;
  readonly id?: string;
}

export async function add(file: string | undefined, options: AddOptions, io: Io): Promise<number> {
  const project = await loadProject(options, io);
  const stated = statedInOptions(options);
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
      io.stderr.write(
        `${printable(twin.location)} has this reply with another expectation. Edit it there.\n`,
      );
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
      const wanted = stated ?? (await asker.ask(reply, verdict));
      if (!wanted) continue;
      if (options.recording && wanted === "pass" && (reply.finish ?? "stop") !== "stop") {
        io.stderr.write(
          `${printable(reply.id ?? "")}: skipped: no contract can accept a reply that ended with "${reply.finish}"\n`,
        );
        continue;
      }
      const expect = expectationOf(wanted, verdict, options);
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

function statedInOptions({ expect, value, failure }: AddOptions): PassOrFail | undefined {
  const implied = value ? "pass" : failure && "fail";
  if (implied && expect && implied !== expect)
    throw new BrokenInput(`--${value ? "value" : "failure"} contradicts --expect ${expect}`);
  return expect ?? implied;
}

/** A reply that passes today is frozen with its value, so that a change in the value fails the gate. */
function expectationOf(
  wanted: PassOrFail,
  verdict: Verdict<unknown>,
  { value, failure }: AddOptions,
): Expectation {
  if (wanted === "fail") return { ok: false, failure };
  return { ok: true, value: value ? value.json : verdict.ok ? asJson(verdict.value) : undefined };
}

function agrees(expect: Expectation, wanted: PassOrFail, { value, failure }: AddOptions): boolean {
  if (expect.ok)
    return wanted === "pass" && (!value || isSameExpectation(expect, { ...expect, value: value.json }));
  return wanted === "fail" && (!failure || expect.failure === failure);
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

/** Shows the user a reply with today's verdict, and asks what must happen to it. */
class Asker {
  readonly #io: Io;
  #terminal: Interface | undefined;
  #answers: AsyncIterator<string> | undefined;

  constructor(io: Io) {
    this.#io = io;
  }

  /** Nothing when the user skips it, or has closed the input. */
  async ask({ id, raw }: NewCase, verdict: Verdict<unknown>): Promise<PassOrFail | undefined> {
    const { stdin, stderr } = this.#io;
    this.#terminal ??= createInterface({ input: stdin, terminal: false });
    this.#answers ??= this.#terminal[Symbol.asyncIterator]();
    const reply = clip(raw, MAX_SHOWN)
      .split(/\r?\n/)
      .map((line) => `│ ${line}`);
    const value = verdict.ok ? [`passes, as ${clip(toJson(verdict.value), MAX_SHOWN)}`] : [];
    stderr.write(
      `\n${[id ?? "The reply", ...reply, ...value, ...remarksOn(verdict)].map(printable).join("\n")}\n`,
    );
    for (;;) {
      stderr.write("Must this reply [p]ass or [f]ail? Or [s]kip it: ");
      const answer = await this.#answers.next();
      const letter = answer.done ? "s" : answer.value.trim().charAt(0).toLowerCase();
      if (ANSWERS.has(letter)) return ANSWERS.get(letter);
    }
  }

  close(): void {
    this.#terminal?.close();
  }
}
