/** What a ledger holds for a key, from just before its effect begins. A stored format. */
export interface LedgerEntry {
  /** A hash of the value that the effect was given. */
  readonly digest: string;
  /** The action that used the key. An entry that names none counts for any. */
  readonly action?: string | undefined;
  /** The effect's update, serialised. Absent until the effect is known to have finished. */
  readonly result?: string | undefined;
}

/** One worker's sole right to a key. It ends with `release`, or when the worker has died. */
export interface LedgerHold {
  /** The key's entry as it stood when the hold began, if it had one. */
  readonly entry: LedgerEntry | undefined;
  /** Aborts if the right is lost while the worker lives. It is read again after the write that begins an effect. */
  readonly signal: AbortSignal;
  /** Stores the key's entry durably, or rejects; `undefined` removes it. */
  write(entry: LedgerEntry | undefined): Promise<void>;
  /** Gives the key up, so that another worker can hold it. */
  release(): Promise<void>;
}

/**
 * The record of which effects have run, by which an `actionNode` runs each at most once. Use `memoryLedger`
 * or `postgresLedger`, or implement it for another store.
 */
export interface Ledger {
  /** Ties a proposal to this key unless it has one already, and gives the key that it is tied to. */
  bind(proposal: string, key: string): Promise<string>;
  /** Gives the key's entry, if it has one, without holding the key. */
  read(key: string): Promise<LedgerEntry | undefined>;
  /** Takes the sole right to a key. Gives `undefined` while a live worker holds it. */
  hold(key: string): Promise<LedgerHold | undefined>;
  /**
   * Whether the key's entry is unfinished and the hold that wrote it has ended.
   * Without this, a worker that only looks into such a key is taken for one that runs its effect.
   */
  isAbandoned?(key: string): Promise<boolean>;
}

/**
 * Keeps an `actionNode`'s record of effects in memory, for tests or for one process. It forgets everything
 * when the process ends, and nothing before.
 *
 * @example
 * const ledger = memoryLedger(); // Make it once, and give it to each actionNode as `ledger`.
 */
export function memoryLedger(): Ledger {
  const proposals = new Map<string, string>();
  const entries = new Map<string, LedgerEntry | undefined>();
  const holds = new Map<string, { hasWritten: boolean }>();
  return {
    async bind(proposal, key) {
      if (!proposals.has(proposal)) proposals.set(proposal, key);
      return proposals.get(proposal) as string;
    },
    read: async (key) => entries.get(key),
    async hold(key) {
      if (holds.has(key)) return undefined;
      const hold = { hasWritten: false };
      holds.set(key, hold);
      return {
        entry: entries.get(key),
        signal: new AbortController().signal,
        async write(entry) {
          hold.hasWritten = true;
          entries.set(key, entry);
        },
        release: async () => void holds.delete(key),
      };
    },
    async isAbandoned(key) {
      const entry = entries.get(key);
      return entry !== undefined && entry.result === undefined && !holds.get(key)?.hasWritten;
    },
  };
}
