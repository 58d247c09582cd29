import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { resolve } from "node:path";
import { BrokenInput } from "#tooling";
import type { Io } from "../io.js";

/** Room for the longest reply with its escapes and its expected value. */
const MAX_LINE = 64 * 1024 * 1024;

export const NOT_UTF8 = "not UTF-8 text; save it as UTF-8";
const CAUSES: Readonly<Record<string, string>> = {
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_UTF8,
  EISDIR: "that is a folder; name a file",
};

const utf8 = new TextDecoder("utf-8", { fatal: true });

export interface Source {
  readonly name: string;
  readonly bytes: AsyncIterable<Buffer>;
}

interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

interface RawLine {
  readonly bytes: Buffer;
  /** Counted from 1. */
  readonly number: number;
  /** Of its first byte in the file. */
  readonly offset: number;
}

/** A file, or standard input for `-` or none. */
export function sourceOf(file: string | undefined, { cwd, stdin }: Io): Source {
  if (file === undefined || file === "-") return { name: "standard input", bytes: stdin };
  return { name: file, bytes: createReadStream(resolve(cwd, file)) };
}

/** Stops reading once it is past `max` characters, so that an endless input is refused at once. */
export async function readText(source: Source, max: number): Promise<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  try {
    for await (const chunk of source.bytes) {
      text += decoder.decode(chunk, { stream: true });
      if (text.length > max) return text;
    }
    return text + decoder.decode();
  } catch (error) {
    throw unreadable(source.name, error);
  }
}

/** The lines that are not blank. */
export async function* readLines(source: Source): AsyncGenerator<Line> {
  for await (const { bytes, number } of readRawLines(source)) {
    const text = decode(bytes, `${source.name}:${number}: ${NOT_UTF8}`);
    if (/\S/.test(text)) yield { text, number };
  }
}

/** Every line, not yet decoded, without holding more than one line and one piece of the file. */
export async function* readRawLines(source: Source): AsyncGenerator<RawLine> {
  let [number, offset, held] = [1, 0, 0];
  let pieces: Buffer[] = [];
  for await (const chunk of chunksOf(source)) {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, start)) {
      const last = chunk.subarray(start, end);
      const bytes = held === 0 ? last : Buffer.concat([...pieces, last]);
      yield { bytes, number: number++, offset };
      offset += bytes.length + 1;
      [pieces, held, start] = [[], 0, end + 1];
    }
    pieces.push(chunk.subarray(start));
    held += chunk.length - start;
    if (held > MAX_LINE) throw new BrokenInput(`${source.name}:${number}: the line is longer than 64 MiB`);
  }
  if (held > 0) yield { bytes: Buffer.concat(pieces), number, offset };
}

export function readBytes(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(end - start);
  const descriptor = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, { position: start }));
  } finally {
    closeSync(descriptor);
  }
}

export function decode(bytes: Buffer, complaint: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new BrokenInput(complaint);
  }
}

async function* chunksOf({ name, bytes }: Source): AsyncGenerator<Buffer> {
  try {
    yield* bytes;
  } catch (error) {
    throw unreadable(name, error);
  }
}

function unreadable(name: string, error: unknown): BrokenInput {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new BrokenInput(`${name}: ${CAUSES[code] ?? message}`);
}
