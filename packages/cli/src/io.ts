import type { Readable, Writable } from "node:stream";
import colors from "picocolors";
import { printable } from "#engine";

/** All that a command knows of its surroundings. */
export interface Io {
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Writable & { readonly isTTY?: boolean };
  readonly stderr: Writable & { readonly isTTY?: boolean };
}

export const PASSED = 0;
export const FAILED = 1;
export const BROKEN = 2;

export type Colors = ReturnType<typeof colors.createColors>;

/** Only for a terminal: left to itself, picocolors also colours a pipe whenever CI is set. */
export function colorsFor(stream: Io["stdout"] | undefined): Colors {
  return colors.createColors(stream?.isTTY === true && colors.isColorSupported);
}

/** A CI runner obeys `::command` at the start of a line of its log, and `##[command]` anywhere. The escapes are also JSON's. */
export function inertInCiLog(text: string): string {
  return text.replace(/^(\s*):(?=:)/gm, "$1\\u003a").replaceAll("##[", "#\\u0023[");
}

/** JSON with a line end, in which whatever a terminal or a CI runner would obey is an escape. It still parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return `${inertInCiLog(JSON.stringify(value, undefined, indent).split("\n").map(printable).join("\n"))}\n`;
}
