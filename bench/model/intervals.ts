const RESAMPLES = 2000;
const Z = 1.96;

/** A figure with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** Wilson's interval for a count. Unlike a resample, it allows that 0 of 60 may be luck. */
export function countOf(count: number, total: number): Estimate {
  const middle = count + Z ** 2 / 2;
  const spread = Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4);
  const scale = total / (total + Z ** 2);
  return { value: count, low: Math.max(0, (middle - spread) * scale), high: (middle + spread) * scale };
}

/** A bootstrap interval. A task is drawn with all its arms, so a ratio of two arms is paired. */
export function resampled<Task>(
  tasks: readonly Task[],
  measure: (tasks: readonly Task[]) => number,
): Estimate {
  // A fixed seed, so that the same replies give the same tables.
  let state = 1;
  const draw = (): Task => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return tasks[Math.floor((state / 2 ** 32) * tasks.length)] as Task;
  };
  const values = Float64Array.from({ length: RESAMPLES }, () => measure(tasks.map(draw))).sort();
  const at = (share: number): number => values[Math.round(share * (RESAMPLES - 1))] as number;
  return { value: measure(tasks), low: at(0.025), high: at(0.975) };
}
