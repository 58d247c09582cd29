/** How often each of some names has come up. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(name: string): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  commonest(max = Infinity): [name: string, times: number][] {
    return [...this.#counts].sort(([, a], [, b]) => b - a).slice(0, max);
  }
}
