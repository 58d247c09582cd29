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
    const edits = editDistance(slip, plain, Math.min(allowed, least));
    if (edits > allowed || edits > least) continue;
    nearest = edits === least ? undefined : word;
    least = edits;
  }
  return nearest;
}

const stems = new WeakMap<object, readonly string[]>();

/** The keys that `written` is a slip for. Narrower than `nearMiss`, since it refuses a reply: `reason` is not `region`. */
export function slipsFor(written: string, keys: ReadonlyMap<string, unknown>): string[] {
  const slip = written.length > MAX_LENGTH ? "" : stem(written);
  if (slip === "") return [];
  const known = stems.get(keys) ?? [...keys.keys()].map(stem);
  stems.set(keys, known);
  return [...keys.keys()].filter((_, index) => {
    const plain = known[index] ?? "";
    const length = Math.max(slip.length, plain.length);
    const allowed = length < 4 ? 0 : length < 8 ? 1 : 2;
    // `line1` and `line2` are two things.
    return (
      editDistance(slip, plain, allowed) <= allowed && slip.replace(/\D/g, "") === plain.replace(/\D/g, "")
    );
  });
}

/** A key without its accents, marks, `is` or `has`, and plural. */
function stem(key: string): string {
  const letters = key
    .replace(/^(?:is|has)(?=[A-Z_-])/, "")
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "");
  return letters
    .toLowerCase()
    .replace(/ies$/, "y")
    .replace(/(?<=[^s])s$/, "");
}

function simplify(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

/** Swapping two neighbours counts as one edit. Past `most` edits it gives some larger number. */
function editDistance(from: string, to: string, most: number, i = 0, j = 0): number {
  while (i < from.length && from[i] === to[j]) [i, j] = [i + 1, j + 1];
  const [fromLeft, toLeft] = [from.length - i, to.length - j];
  if (fromLeft === 0 || toLeft === 0) return fromLeft + toLeft;
  if (most === 0 || Math.abs(fromLeft - toLeft) > most) return most + 1;
  const isSwap = from[i] === to[j + 1] && from[i + 1] === to[j];
  const rest = Math.min(
    editDistance(from, to, most - 1, i + 1, j + 1),
    editDistance(from, to, most - 1, i + 1, j),
    editDistance(from, to, most - 1, i, j + 1),
    isSwap ? editDistance(from, to, most - 1, i + 2, j + 2) : most,
  );
  return 1 + rest;
}
