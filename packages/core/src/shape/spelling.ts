import type { ObjectForm } from "./shape.js";

/** A gap between words. Not the sign in `A-` or `-1`, nor the dash in `1-2`. */
const WORD_GAP = /(?<=\p{L})[ _-](?=[\p{L}\p{N}])|(?<=\p{N})[ _-](?=\p{L})/gu;

/** The same for spellings that differ only in letter case and spacing: `In Progress`, `in_progress`. */
export function foldSpelling(text: string): string {
  return text.trim().toLowerCase().replace(/\s+/g, " ").replace(WORD_GAP, "");
}

const indexes = new WeakMap<object, ReadonlyMap<string, string | undefined>>();

/** The one word among `words` that `written` is a spelling of. */
export function respell(
  written: string,
  words: ReadonlySet<unknown> | ReadonlyMap<string, unknown>,
): string | undefined {
  let index = indexes.get(words);
  if (!index) {
    const folded = new Map<string, string | undefined>();
    for (const word of words.keys()) {
      if (typeof word !== "string") continue;
      const fold = foldSpelling(word);
      folded.set(fold, folded.has(fold) ? undefined : word);
    }
    index = folded;
    indexes.set(words, index);
  }
  return index.size === 0 ? undefined : index.get(foldSpelling(written));
}

/** Whether any of the objects has this key, in this spelling or another. */
export function anyHasKey(forms: readonly ObjectForm[], key: string): boolean {
  return forms.some(({ byKey }) => byKey.has(key) || respell(key, byKey) !== undefined);
}
