import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import type { AttemptEvent } from "#core";
import { expectKnownOptions, type RecordingOptions, toRecordedAttempt } from "#engine";

export interface RecordOptions extends RecordingOptions {
  /** Hears of each attempt that could not be recorded. By default the first gives a process warning. */
  readonly onError?: (error: unknown) => void;
}

/** An `onAttempt` that appends each attempt to a JSON Lines file. It never fails the graph. */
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

/** In one write, which appending keeps whole among concurrent writers. `appendFile` would split a long line. */
async function appendLine(file: string, line: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const handle = await open(file, "a");
  try {
    const bytes = Buffer.from(`${line}\n`);
    const { bytesWritten } = await handle.write(bytes);
    if (bytesWritten < bytes.length) throw new Error("only a part of the line was written");
  } finally {
    await handle.close();
  }
}
