import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { BrokenInput } from "#engine";
import type { Io } from "../io.js";

/** Room for the longest reply with its escapes and its expected value. */
const MAX_LINE = 64 * 1024 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  ERR_ENCODING_INVALID_ENCODED_DATA: "not UTF-8 text; save it as UTF-8",
  EISDIR: "that is a folder; name a file",
};

export interface Source {
  readonly name: string;
  readonly bytes: AsyncIterable<Uint8Array>;
}

export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

/** A file, or standard input for `-` or none. */
export function sourceOf(file: string | undefined, { cwd, stdin }: Io): Source {
  if (file === undefined || file === "-") return { name: "standard input", bytes: stdin };
  return { name: file, bytes: createReadStream(resolve(cwd, file)) };
}

/** Stops reading once it is past `max` characters, so that an endless input is refused at once. */
export async function readText(source: Source, max: number): Promise<string> {
  let text = "";
  for await (const piece of decode(source)) {
    text += piece;
    if (text.length > max) break;
  }
  return text;
}

/** The lines that are not blank, without holding more than one piece of the file. */
export async function* readLines(source: Source): AsyncGenerator<Line> {
  let number = 0;
  let rest = "";
  for await (const piece of decode(source)) {
    const texts = piece.split("\n");
    texts[0] = rest + texts[0];
    rest = texts.pop() as string;
    for (const text of texts) {
      number++;
      if (/\S/.test(text)) yield { text, number };
    }
    if (rest.length > MAX_LINE)
      throw new BrokenInput(`${source.name}:${number + 1}: the line is longer than 64 MiB`);
  }
  if (/\S/.test(rest)) yield { text: rest, number: number + 1 };
}

async function* decode({ name, bytes }: Source): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new BrokenInput(`${name}: ${CAUSES[code] ?? message}`);
  }
}
