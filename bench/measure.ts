export type Task = () => unknown;

const ROUNDS = 40;
const BATCH_MS = 12;
/** A slow task sits out the later rounds once it has had about this long. */
const BUDGET_MS = 2000;

/**
 * Milliseconds a call, for each task. The tasks take turns and each keeps its best round,
 * so that a busy moment on the machine does not favour one of them.
 */
export async function measure(tasks: readonly Task[]): Promise<number[]> {
  const best: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, task] of tasks.entries()) {
      const earlier = best[index];
      if (earlier !== undefined && earlier * round > BUDGET_MS) continue;
      const calls = earlier === undefined ? 1 : Math.ceil(BATCH_MS / earlier);
      const start = performance.now();
      for (let call = 0; call < calls; call++) await task();
      best[index] = Math.min(earlier ?? Infinity, (performance.now() - start) / calls);
    }
  }
  return best;
}

/** Mean milliseconds a call, garbage collection included. For slower tasks: they take turns call by call. */
export async function meanTimes(tasks: readonly Task[], calls: number): Promise<number[]> {
  const totals = tasks.map(() => 0);
  for (let call = 0; call < calls; call++) {
    for (const [index, task] of tasks.entries()) {
      const start = performance.now();
      await task();
      totals[index] = (totals[index] as number) + performance.now() - start;
    }
  }
  return totals.map((total) => total / calls);
}
