import { execFileSync } from "node:child_process";
import { relative, resolve } from "node:path";
import { Readable } from "node:stream";
import { BrokenInput, type Expectation, type Fixture, parseFixture } from "#tooling";
import { findFiles, matcherFor, type Patterns, realPath } from "../files/find-files.js";
import { readLines } from "../files/read-text.js";
import type { CaseLocation, Problem } from "../reporters/check-result.js";
import { caseKey, isSameExpectation } from "./duplicates.js";

interface BaseCase {
  readonly key: string;
  readonly location: CaseLocation;
  readonly expect: Expectation;
}

/** The cases that existed at a git ref. Each is struck off when it is met again, in whichever file. */
export class BaseCases {
  readonly #ref: string;
  readonly #unmet = new Map<string, BaseCase[]>();
  readonly #changed = new Map<string, Omit<BaseCase, "key">>();

  private constructor(ref: string) {
    this.#ref = ref;
  }

  static async at(ref: string, wanted: Patterns, cwd: string): Promise<BaseCases> {
    const base = new BaseCases(ref);
    for (const { file, bytes } of filesAt(ref, wanted, cwd)) {
      for await (const { text, number } of readLines({
        name: `${file} at ${ref}`,
        bytes: Readable.from([bytes]),
      })) {
        const fixture = parseIfSound(text);
        if (!fixture) continue;
        const key = caseKey(fixture);
        const found = { key, location: { file, line: number, id: fixture.id }, expect: fixture.expect };
        base.#unmet.set(key, [...(base.#unmet.get(key) ?? []), found]);
      }
    }
    return base;
  }

  meet(fixture: Fixture, location: CaseLocation): void {
    const key = caseKey(fixture);
    const left = this.#unmet.get(key)?.filter(({ expect }) => !isSameExpectation(expect, fixture.expect));
    if (!left) return;
    this.#unmet.set(key, left);
    this.#changed.set(key, { location, expect: fixture.expect });
  }

  problems(): Problem[] {
    return [...this.#unmet.values()].flat().map(({ key, location, expect }): Problem => {
      const now = this.#changed.get(key);
      return now
        ? {
            kind: "changed",
            ...now.location,
            message: `the expectation has changed since ${this.#ref}`,
            expected: expect,
            actual: now.expect,
          }
        : {
            kind: "changed",
            ...location,
            removed: true,
            message: `the case at this line in ${this.#ref} has been removed or edited`,
          };
    });
  }
}

/** From the tree, not the disk, so that a file that has been deleted counts too. */
function* filesAt(ref: string, wanted: Patterns, cwd: string): Generator<{ file: string; bytes: Buffer }> {
  const git = (...args: string[]): Buffer => {
    try {
      return execFileSync("git", args, { cwd: wanted.from, stdio: "pipe", maxBuffer: Infinity });
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: Buffer };
      const said = String(stderr ?? "").trim() || message;
      const cause = said.includes("single revision")
        ? "no such ref. A shallow clone must fetch it first."
        : said;
      throw new BrokenInput(`--base ${ref}: ${cause}`);
    }
  };
  const tree = git("rev-parse", "--verify", "--end-of-options", `${ref}^{tree}`).toString().trim();
  const top = git("rev-parse", "--show-toplevel").toString().trim();
  const matches = matcherFor(wanted);
  // A link inside a folder may lead anywhere.
  const onDisk = new Set(findFiles(wanted, cwd).map((file) => realPath(resolve(cwd, file))));
  for (const name of git("ls-tree", "-r", "-z", "--full-tree", "--name-only", tree).toString().split("\0")) {
    const path = resolve(top, name);
    if (name && (onDisk.has(path) || matches(path)))
      yield { file: relative(realPath(cwd), path), bytes: git("cat-file", "blob", `${tree}:${name}`) };
  }
}

/** A line that was broken then was never a case, and mending it is no change. */
function parseIfSound(line: string): Fixture | undefined {
  try {
    return parseFixture(line);
  } catch (error) {
    if (error instanceof BrokenInput) return undefined;
    throw error;
  }
}
