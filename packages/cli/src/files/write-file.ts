import {
  appendFileSync,
  createWriteStream,
  mkdirSync,
  statSync,
  type WriteFileOptions,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { BrokenInput, parseFixture, parseRecordedAttempt } from "#tooling";
import type { Io } from "../io.js";
import { isOfRecording } from "./read-recording.js";
import { decode, NOT_UTF8, readBytes, readRawLines, sourceOf } from "./read-text.js";

const TAIL_BYTES = 1024 * 1024;
const PARSERS = { fixtures: parseFixture, "a recording": parseRecordedAttempt };

export function writeFile(file: string, text: string, { cwd }: Io, options?: WriteFileOptions): void {
  const path = resolve(cwd, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, options);
}

/** For a text that may be too long to hold. */
export async function writePieces(
  file: string,
  pieces: Iterable<string> | AsyncIterable<string>,
  { cwd }: Io,
): Promise<void> {
  const path = resolve(cwd, file);
  mkdirSync(dirname(path), { recursive: true });
  await pipeline(pieces, createWriteStream(path));
}

/** Appends lines of JSON, ending each as the file's own do, and first the last of those if it was left open. */
export function lineAppender(file: string, io: Io, options?: WriteFileOptions): (value: unknown) => void {
  const path = resolve(io.cwd, file);
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const before = size === 0 ? Buffer.alloc(0) : readBytes(path, Math.max(0, size - TAIL_BYTES), size);
  const newline = before.includes("\r\n") ? "\r\n" : "\n";
  let opening = before.length === 0 || before.at(-1) === 0x0a ? "" : newline;
  return (value) => {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${opening}${JSON.stringify(value)}${newline}`, options);
    opening = "";
  };
}

type Content = keyof typeof PARSERS;

/** Fixtures and recordings cannot be made again, so neither is written over, nor mixed with the other. */
export async function expectWritable(
  option: string,
  file: string,
  io: Io,
  appended?: Content,
): Promise<void> {
  const found = statSync(resolve(io.cwd, file), { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new BrokenInput(`${option} ${file}: that is a folder; name a file`);
  if (!found?.isFile()) return;
  for await (const { bytes, number } of readRawLines(sourceOf(file, io))) {
    const content = isOfRecording(bytes)
      ? "a recording"
      : contentOf(decode(bytes, `${file}:${number}: ${NOT_UTF8}`));
    if (content === undefined) continue;
    if (content === appended) return;
    throw new BrokenInput(`${option} ${file}: that file holds ${content}; name another`);
  }
}

export function contentOf(line: string): Content | undefined {
  if (!line.trimStart().startsWith("{")) return undefined;
  return (Object.keys(PARSERS) as Content[]).find((content) => {
    try {
      return PARSERS[content](line);
    } catch {
      return false;
    }
  });
}
