import type { AttemptRecord } from "../types/attempt-record.js";
import { type Policy, type Spent, spentBy } from "./decide.js";

/** The time and tokens that one visit has spent, or several together. */
export class Budget {
  #spent: Spent;
  #lastCharged = -Infinity;

  /** `ms` is the time that the earlier attempts took, if some ran at once. */
  constructor(earlier: readonly AttemptRecord[], ms?: number) {
    this.#spent = { ...spentBy(earlier), ...(ms !== undefined && { ms }) };
  }

  get spent(): Spent {
    return this.#spent;
  }

  timeLeft({ timeBudgetMs }: Policy): number {
    return timeBudgetMs - this.#spent.ms;
  }

  /** Adds an attempt that has just ended. Time in which several ran at once counts once. */
  charge({ ms, tokens = 0 }: { readonly ms: number; readonly tokens?: number | undefined }): Spent {
    const now = performance.now();
    const uncharged = Math.min(ms, Math.round(now - this.#lastCharged));
    this.#lastCharged = now;
    this.#spent = { ms: this.#spent.ms + uncharged, tokens: this.#spent.tokens + tokens };
    return this.#spent;
  }
}

export const OUT_OF_TIME = Symbol("out of time");

/** Past this, setTimeout fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Ends when the work does, the time is up or the caller aborts, even if the work ignores its signal. */
export async function withinTime<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal, abort: (reason: unknown) => void) => Promise<T>,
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
      work(controller.signal, (reason) => controller.abort(reason)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stopFollowing?.();
  }
}

const FOLLOWERS = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `follow` when the signal aborts, until the returned function is called. A fan-out shares one signal:
 * Node warns past ten listeners, and `AbortSignal.any` costs more than reading a reply.
 */
function onAbort(signal: AbortSignal, follow: () => void): () => void {
  const followers = FOLLOWERS.get(signal) ?? listenTo(signal);
  followers.add(follow);
  return () => followers.delete(follow);
}

function listenTo(signal: AbortSignal): Set<() => void> {
  const followers = new Set<() => void>();
  signal.addEventListener("abort", () => followers.forEach((follow) => follow()));
  FOLLOWERS.set(signal, followers);
  return followers;
}
