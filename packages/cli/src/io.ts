import type { Readable, Writable } from "node:stream";
import colors from "picocolors";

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
