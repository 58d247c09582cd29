const MAX_LENGTH = 64;

/** The one word that `written` is most likely a slip for. It is only ever suggested, never put in its place. */
export function nearMiss(written: unknown, words: Iterable<unknown>): string | undefined {
  if (typeof written !== "string" || written.length > MAX_LENGTH) return undefined;
  const slip = simplify(written);
  let nearest: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const word of words) {
    if (typeof word !== "string" || word === written) continue;
    const plain = simplify(word);
    const allowed = Math.min(3, Math.floor(Math.max(slip.length, plain.length) / 3));
    if (Math.abs(slip.length - plain.length) > allowed) continue;
    const edits = editDistance(slip, plain);
    if (edits > allowed || edits > least) continue;
    nearest = edits === least ? undefined : word;
    least = edits;
  }
  return nearest;
}

function simplify(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

/** Swapping two neighbours counts as one edit. */
function editDistance(from: string, to: string): number {
  let older: number[] = [];
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const swapped = i > 0 && j > 0 && from[i] === to[j - 1] && from[i - 1] === to[j];
      const replace = swapped ? (older[j - 1] ?? 0) + 1 : (above[j] ?? 0) + Number(from[i] !== to[j]);
      row.push(Math.min(replace, (above[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1));
    }
    older = above;
    above = row;
  }
  return above[to.length] ?? 0;
}
