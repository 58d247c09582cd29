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
  const timed = ms <= LONGEST_TIMER_MS;
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let onAbort = (): void => {};
  try {
    // Each ending is settled before the abort, so the error that the abort causes is not the one reported.
    return await new Promise<T | typeof OUT_OF_TIME>((resolve, reject) => {
      onAbort = () => {
        reject(outer?.reason);
        controller.abort(outer?.reason);
      };
      outer?.addEventListener("abort", onAbort);
      if (timed) {
        timer = setTimeout(() => {
          resolve(OUT_OF_TIME);
          controller.abort(new DOMException("The time budget ran out.", "TimeoutError"));
        }, ms);
      }
      work(controller.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", onAbort);
  }
}
