import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  type WriteFileOptions,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import type { Io } from "../io.js";

export function writeFile(file: string, text: string, { cwd }: Io, options?: WriteFileOptions): void {
  const path = resolve(cwd, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, options);
}

/** Appends lines of JSON, ending each as the file's own do, and first the last of those if it was left open. */
export function lineAppender(file: string, io: Io): (value: unknown) => void {
  const path = resolve(io.cwd, file);
  const before = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const newline = before.includes("\r\n") ? "\r\n" : "\n";
  let opening = before.length === 0 || before.at(-1) === 0x0a ? "" : newline;
  return (value) => {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${opening}${JSON.stringify(value)}${newline}`);
    opening = "";
  };
}
