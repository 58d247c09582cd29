import type { Ledger, LedgerEntry } from "./ledger.js";

/** A ledger for one process. It forgets everything when the process ends, and nothing before. */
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
