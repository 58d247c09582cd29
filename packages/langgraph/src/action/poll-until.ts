/** Asks, at growing intervals, until there is an answer or `patienceMs` is over. */
export async function pollUntil<T>(
  ask: () => Promise<T | undefined>,
  patienceMs: number,
  signal: AbortSignal | undefined,
): Promise<T | undefined> {
  const giveUpAt = performance.now() + patienceMs;
  for (let pause = 2; ; pause = Math.min(2 * pause, 200)) {
    const answer = await ask();
    if (answer !== undefined || performance.now() >= giveUpAt) return answer;
    await new Promise((resolve) => setTimeout(resolve, pause));
    signal?.throwIfAborted();
  }
}
