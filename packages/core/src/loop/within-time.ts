import { onAbort } from "./on-abort.js";

export const OUT_OF_TIME = Symbol("out of time");

/** Past this, setTimeout fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Ends when the work does, the time is up or the caller aborts, even if the work ignores its signal. */
export async function withinTime<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | typeof OUT_OF_TIME> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopFollowing: (() => void) | undefined;
  try {
    // Each settles before it aborts, so the error that the abort causes in the work is not the one reported.
    return await new Promise<T | typeof OUT_OF_TIME>((resolve, reject) => {
      const timeUp = (): void => {
        resolve(OUT_OF_TIME);
        controller.abort(new DOMException("The time budget ran out.", "TimeoutError"));
      };
      const giveUp = (): void => {
        reject(outer?.reason);
        controller.abort(outer?.reason);
      };
      if (ms <= LONGEST_TIMER_MS) timer = setTimeout(timeUp, ms);
      if (outer) stopFollowing = onAbort(outer, giveUp);
      work(controller.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stopFollowing?.();
  }
}
