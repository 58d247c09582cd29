// A passage is the application's text, and goes into history. So it holds only what is near to the model's own words.
// It is spelled as the source spells it and never cut inside a piece, so that `redact` can still tell a secret in it.
import { printable } from "../json/text.js";
import { foldText, UNSPACED } from "./fold-text.js";

const MAX_PASSAGE = 160;
/** Of a longer value only the start is looked for, which is all that a passage shows. */
const MAX_LETTERS = 240;
const MAX_CANDIDATES = 16;

/** A word, an address or a key, or digits in groups as on a card. */
const PIECE = new RegExp(
  String.raw`[${UNSPACED}]\p{M}*|(?:[^\s\p{Cc}"“”«»,;|<>()[\]{}、。，${UNSPACED}]|(?<=\d)[\s,](?=\d)){1,1000}`,
  "gu",
);

interface Piece {
  readonly start: number;
  readonly end: number;
  /** Where it begins among the source's letters. */
  readonly at: number;
}

interface Match {
  readonly from: number;
  readonly to: number;
  readonly edits: number;
}

const lettersOf = (text: string): string => foldText(text).replace(/[^\p{L}\p{M}\p{N}]/gu, "");

/** Reads the source, and gives a search for the passage that a value is most like. A search reads all of it again. */
export function passagesOf(source: string): (value: string) => string | undefined {
  const pieces: Piece[] = [];
  const folded = new Map<string, string>();
  let letters = "";
  for (const { 0: text, index } of source.matchAll(PIECE)) {
    const own = folded.get(text) ?? lettersOf(text);
    folded.set(text, own);
    if (own !== "") pieces.push({ start: index, end: index + text.length, at: letters.length });
    letters += own;
  }
  const startOf = (piece: number): number => pieces[piece]?.at ?? letters.length;

  /** The run of whole pieces around this one that takes the fewest edits to become `sought`. */
  function bestAround(piece: number, sought: string, allowed: number): Match {
    let first = piece;
    while (first > 0 && startOf(piece) - startOf(first) < 2 * allowed) first--;
    const limit = startOf(piece) + sought.length + 3 * allowed;
    // For each start of `sought`: the fewest edits, and the piece at which that match begins.
    const edits = Array.from({ length: sought.length + 1 }, () => Infinity);
    const froms = edits.map(() => first);
    let best: Match = { from: first, to: first, edits: Infinity };
    for (let to = first; to < pieces.length && startOf(to + 1) <= limit; to++) {
      for (let i = 0; i <= sought.length; i++) if (i <= (edits[i] as number)) [edits[i], froms[i]] = [i, to];
      for (let at = startOf(to); at < startOf(to + 1); at++) extend(edits, froms, sought, letters[at]);
      const match = { from: froms.at(-1) as number, to, edits: edits.at(-1) as number };
      if (match.edits < best.edits) best = match;
    }
    return best;
  }

  return (value) => {
    const sought = lettersOf(value).slice(0, MAX_LETTERS);
    // A number with another digit is another number, and to offer it would be to invite a wrong one.
    const allowed = /\p{L}/u.test(sought) ? Math.floor(sought.length / 4) : 0;
    const [best] = likelyPieces(sought, letters, pieces)
      .map((piece) => bestAround(piece, sought, allowed))
      .sort((a, b) => a.edits - b.edits);
    return best && best.edits <= allowed ? show(source, pieces.slice(best.from, best.to + 1)) : undefined;
  };
}

/** One step of the edit distance, for one more letter of the source. */
function extend(edits: number[], froms: number[], sought: string, letter: string | undefined): void {
  let diagonal = (edits[0] as number)++;
  let diagonalFrom = froms[0] as number;
  for (let i = 1; i < edits.length; i++) {
    const replaced = diagonal + Number(sought[i - 1] !== letter);
    const replacedFrom = diagonalFrom;
    diagonal = edits[i] as number;
    diagonalFrom = froms[i] as number;
    const skipped = (edits[i - 1] as number) + 1;
    const least = Math.min(replaced, skipped, diagonal + 1);
    edits[i] = least;
    if (least === replaced) froms[i] = replacedFrom;
    else if (least === skipped) froms[i] = froms[i - 1] as number;
  }
}

/** The pieces after which the source shares most pairs of letters with `sought`. */
function likelyPieces(sought: string, letters: string, pieces: readonly Piece[]): number[] {
  const pairAt = (text: string, at: number): number =>
    (text.charCodeAt(at) * 251 + text.charCodeAt(at + 1)) & 0xffff;
  const width = sought.length - 1;
  const wanted = new Int32Array(0x10000);
  for (let at = 0; at < width; at++) (wanted[pairAt(sought, at)] as number)++;
  const best: { piece: number; shared: number }[] = [];
  let [start, end, shared] = [0, 0, 0];
  for (const [piece, { at }] of pieces.entries()) {
    for (; end < at + width; end++) if ((wanted[pairAt(letters, end)] as number)-- > 0) shared++;
    for (; start < at; start++) if (++(wanted[pairAt(letters, start)] as number) > 0) shared--;
    if (shared <= (best[MAX_CANDIDATES - 1]?.shared ?? 0)) continue;
    best.splice(best.findLastIndex((other) => other.shared >= shared) + 1, 0, { piece, shared });
    best.length = Math.min(best.length, MAX_CANDIDATES);
  }
  return best.map(({ piece }) => piece);
}

function show(source: string, pieces: readonly Piece[]): string | undefined {
  const { start } = pieces[0] as Piece;
  const last = pieces.findLast(({ end }) => end - start <= MAX_PASSAGE);
  if (!last) return undefined;
  // An escape such as `\n` would join its letter to the next word, and hide that from a pattern.
  const text = printable(source.slice(start, last.end).replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " "));
  return last === pieces.at(-1) ? text.replace(/[.:!?]+$/, "") : `${text} …`;
}
