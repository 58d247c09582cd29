import { statSync } from "node:fs";
import { resolve } from "node:path";
import { BrokenInput, parseFixture, parseRecordedAttempt } from "#tooling";
import type { Io } from "../io.js";
import { isOfRecording } from "./read-recording.js";
import { decode, NOT_UTF8, readRawLines, sourceOf } from "./read-text.js";

const PARSERS = { fixtures: parseFixture, "a recording": parseRecordedAttempt };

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
