import type { AttemptEvent } from "#core";
import { expectKnownOptions } from "#engine";
import { type RecordingOptions, toRecordedAttempt } from "#tooling";
import { appendLine } from "./append-line.js";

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
