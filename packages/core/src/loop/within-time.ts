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
  // Not a listener on `outer`: a fan-out shares that signal, and Node warns past ten listeners.
  const signal = outer ? AbortSignal.any([outer, controller.signal]) : controller.signal;
  const timeUp = (): void => controller.abort(new DOMException("The time budget ran out.", "TimeoutError"));
  const timer = ms <= LONGEST_TIMER_MS ? setTimeout(timeUp, ms) : undefined;
  let onAbort = (): void => {};
  try {
    return await new Promise<T | typeof OUT_OF_TIME>((resolve, reject) => {
      // The first listener, so the error that the abort causes in the work is not the one reported.
      onAbort = () => (outer?.aborted ? reject(outer.reason) : resolve(OUT_OF_TIME));
      signal.addEventListener("abort", onAbort);
      work(signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}
