import { createInterface, type Interface } from "node:readline";
import type { Verdict } from "#core";
import { clip, printable, toJson } from "#engine";
import type { NewCase } from "./new-case.js";
import type { Io } from "../../io.js";
import { remarksOn } from "../../read-case.js";

const MAX_SHOWN = 2000;
const ANSWERS = new Map<string, "pass" | "fail" | undefined>([
  ["p", "pass"],
  ["f", "fail"],
  ["s", undefined],
]);

/** Shows the user a reply with today's verdict, and asks what must happen to it. */
export class Asker {
  readonly #io: Io;
  #terminal: Interface | undefined;
  #answers: AsyncIterator<string> | undefined;

  constructor(io: Io) {
    this.#io = io;
  }

  /** Nothing when the user skips it, or has closed the input. */
  async outcomeFor({ id, raw }: NewCase, verdict: Verdict<unknown>): Promise<"pass" | "fail" | undefined> {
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
