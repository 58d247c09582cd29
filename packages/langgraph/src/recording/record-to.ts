import { mkdir, open } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { AttemptEvent } from "#core";
import { expectKnownOptions } from "#engine";
import { type RecordingOptions, toRecordedAttempt } from "#tooling";

interface RecordOptions extends RecordingOptions {
  /** Hears of each attempt that could not be recorded. By default the first gives a process warning. */
  readonly onError?: (error: unknown) => void;
}

/**
 * Makes an `onAttempt` that appends each attempt to a JSON Lines file, from which the `guarded-node` command
 * makes fixtures and reports. It never fails the graph.
 *
 * @example
 * const model = guardedModel(new ChatOpenAI({ model: "gpt-4o" }), {
 *   onAttempt: recordTo("logs/attempts.jsonl"),
 * });
 */
export function recordTo(file: string, options: RecordOptions = {}): (event: AttemptEvent) => Promise<void> {
  if (typeof file !== "string") throw new TypeError("recordTo takes the path of a file.");
  expectKnownOptions("recordTo", options, ["redact", "context", "onError"]);
  let hasWarned = false;
  const warnOnce = (error: unknown): void => {
    if (!hasWarned) process.emitWarning(`guarded-node cannot record to ${file}: ${String(error)}`);
    hasWarned = true;
  };
  return async (event) => {
    try {
      await appendLine(file, JSON.stringify(await toRecordedAttempt(event, options)));
    } catch (error) {
      await Promise.resolve(error)
        .then(options.onError ?? warnOnce)
        .catch(warnOnce);
    }
  };
}

/** For the whole process, however many recorders and files it has. */
const MAX_OPEN_FILES = 4;

interface WaitingLine {
  readonly bytes: Buffer;
  readonly written: () => void;
  readonly failed: (error: unknown) => void;
}

const waiting = new Map<string, WaitingLine[]>();
const writing = new Set<string>();

/** Lines that wait for one file are written together, in the order in which they came. */
function appendLine(file: string, line: string): Promise<void> {
  return new Promise((written, failed) => {
    const path = resolve(file);
    const lines = waiting.get(path) ?? [];
    lines.push({ bytes: Buffer.from(`${line}\n`), written, failed });
    waiting.set(path, lines);
    startWrites();
  });
}

function startWrites(): void {
  for (const [path, lines] of waiting) {
    if (writing.size >= MAX_OPEN_FILES) return;
    if (writing.has(path)) continue;
    waiting.delete(path);
    writing.add(path);
    void write(path, lines)
      .catch((error: unknown) => {
        for (const { failed } of lines) failed(error);
      })
      .finally(() => {
        writing.delete(path);
        startWrites();
      });
  }
}

/** Appending keeps one write whole among processes. `appendFile` would split a long line into several. */
async function write(path: string, lines: readonly WaitingLine[]): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  // Replies hold users' data, so a new file is its owner's alone.
  const handle = await open(path, "a", 0o600);
  let { bytesWritten } = await handle.writev(lines.map(({ bytes }) => bytes)).finally(() => handle.close());
  for (const { bytes, written, failed } of lines) {
    bytesWritten -= bytes.length;
    if (bytesWritten >= 0) written();
    else failed(new Error("the line was not written whole; the disk may be full"));
  }
}
