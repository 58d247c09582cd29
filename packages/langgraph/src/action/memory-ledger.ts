import type { Ledger, LedgerEntry } from "./ledger.js";

/** A ledger for one process. It forgets everything when the process ends, and nothing before. */
export function memoryLedger(): Ledger {
  const proposals = new Map<string, string>();
  const entries = new Map<string, LedgerEntry | undefined>();
  const held = new Set<string>();
  return {
    async bind(proposal, key) {
      if (!proposals.has(proposal)) proposals.set(proposal, key);
      return proposals.get(proposal) as string;
    },
    read: async (key) => entries.get(key),
    async hold(key) {
      if (held.has(key)) return undefined;
      held.add(key);
      return {
        entry: entries.get(key),
        signal: new AbortController().signal,
        write: async (entry) => void entries.set(key, entry),
        release: async () => void held.delete(key),
      };
    },
  };
}
