import type { Tokens } from "./tokens.js";

export interface Phrase {
  readonly keys: readonly string[];
  /** It may not begin or end inside a run of letters and digits: `a12` is not in `a12b`. */
  readonly isWhole: boolean;
}

interface Prefix {
  readonly length: number;
  readonly next: Map<string, Prefix>;
  /** Those that end here and have not been found yet. */
  phrases: Phrase[];
  /** The longest other prefix that this one ends with. */
  fallback?: Prefix;
  /** The next among the fallbacks at which phrases may end. */
  shorter?: Prefix | undefined;
}

/** The phrases that occur in any of the texts. It reads each text once, however many they are (Aho and Corasick). */
export function findPhrases(phrases: readonly Phrase[], texts: readonly Tokens[]): Set<Phrase> {
  const root = prefixesOf(phrases);
  const found = new Set<Phrase>();
  for (const { keys, attached } of texts) {
    let at = root;
    for (const [index, key] of keys.entries()) {
      at = advance(at, key, root);
      for (let end: Prefix | undefined = at; end; end = shorterThan(end)) {
        if (end.phrases.length === 0) continue;
        const isInside = attached.has(index + 1) || attached.has(index + 1 - end.length);
        // Phrases with the same keys are alike in this too.
        if (isInside && end.phrases[0]?.isWhole) continue;
        for (const phrase of end.phrases) found.add(phrase);
        end.phrases = [];
      }
    }
  }
  return found;
}

function shorterThan(prefix: Prefix): Prefix | undefined {
  while (prefix.shorter?.phrases.length === 0) prefix.shorter = prefix.shorter.shorter;
  return prefix.shorter;
}

function advance(from: Prefix | undefined, key: string, root: Prefix): Prefix {
  for (let at = from; at; at = at.fallback) {
    const next = at.next.get(key);
    if (next) return next;
  }
  return root;
}

function prefixesOf(phrases: readonly Phrase[]): Prefix {
  const root: Prefix = { length: 0, next: new Map(), phrases: [] };
  for (const phrase of phrases) {
    let at = root;
    for (const key of phrase.keys) {
      const next = at.next.get(key) ?? { length: at.length + 1, next: new Map(), phrases: [] };
      at.next.set(key, next);
      at = next;
    }
    at.phrases.push(phrase);
  }
  const byLength = [root];
  for (const parent of byLength) {
    for (const [key, prefix] of parent.next) {
      const fallback = advance(parent.fallback, key, root);
      prefix.fallback = fallback;
      prefix.shorter = fallback.phrases.length > 0 ? fallback : fallback.shorter;
      byLength.push(prefix);
    }
  }
  return root;
}
