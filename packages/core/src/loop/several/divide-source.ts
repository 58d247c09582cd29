import { toJson } from "../../json/text.js";
import type { ListSource } from "./options.js";

/** From `from`, and up to `to`, in characters or units. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** The kinds of place where a piece may begin, the best last. */
const [INSIDE_ROW, LINE, BLANK_LINE, PAGE] = [0, 1, 2, 3];

/** A longer paragraph, or run of indented lines, is taken for a list of rows. */
const MAX_ROW_LINES = 8;

interface Break {
  readonly at: number;
  kind: number;
}

/** The source of a long list, and the places where it can be divided. Every line or unit falls in exactly one piece. */
export class Source {
  readonly length: number;
  readonly #whole: ListSource;
  #breaks: readonly Break[] | undefined;

  constructor(whole: unknown) {
    if (typeof whole !== "string" && !Array.isArray(whole))
      throw new TypeError(
        `list.source must give a text or an array, not ${whole === null ? "null" : typeof whole}.`,
      );
    this.#whole = whole;
    this.length = whole.length;
  }

  /** Changes when the source does. FNV-1a, since it guards against a slip and not against an attacker. */
  get fingerprint(): string {
    const text = typeof this.#whole === "string" ? this.#whole : toJson(this.#whole);
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++)
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
    return `${text.length}:${(hash >>> 0).toString(36)}`;
  }

  get whole(): Span {
    return { from: 0, to: this.length };
  }

  slice({ from, to }: Span): ListSource {
    return this.#whole.slice(from, to);
  }

  /** Nothing for a single line or unit. */
  halve({ from, to }: Span): [Span, Span] | undefined {
    const [middle, reach] = [(from + to) / 2, (to - from) / 4];
    const rank = ({ at, kind }: Break): number =>
      Math.abs(at - middle) <= reach ? kind : Math.min(kind, LINE);
    let best: Break | undefined;
    for (const each of this.#between(from, to - 1)) {
      const gain = best
        ? rank(each) - rank(best) || Math.abs(best.at - middle) - Math.abs(each.at - middle)
        : 1;
      if (gain > 0) best = each;
    }
    return (
      best && [
        { from, to: best.at },
        { from: best.at, to },
      ]
    );
  }

  /**
   * All from `start` on, in pieces of at most `size`. A line that is longer is a piece of its own.
   * So is a row of several lines, where `size` is only an estimate of what fits.
   */
  divide(start: number, size: number, sizeIs: "limit" | "estimate"): Span[] {
    const spans: Span[] = [];
    for (let from = start; from < this.length; ) {
      const to =
        from + size >= this.length ? this.length : this.#endOfPiece(from, size, sizeIs === "estimate");
      spans.push({ from, to });
      from = to;
    }
    return spans;
  }

  #endOfPiece(from: number, size: number, mayOverrun: boolean): number {
    const within = this.#between(from, from + size);
    // A row of several lines must stay whole, so a blank line is taken even if the piece is then short.
    const blank =
      within.findLast(({ at, kind }) => kind === PAGE && at >= from + size / 2) ??
      within.findLast(({ kind }) => kind >= BLANK_LINE);
    if (blank) return blank.at;
    const line = within.findLast(({ kind }) => kind === LINE);
    const first = this.#firstAfter(from);
    const next = this.#allBreaks().slice(first, first + MAX_ROW_LINES);
    if (!mayOverrun) return (line ?? within.at(-1) ?? next[0])?.at ?? this.length;

    const followsBlank = (this.#allBreaks()[first - 1]?.kind ?? BLANK_LINE) >= BLANK_LINE;
    const paragraphEnd =
      next.find(({ kind }) => kind >= BLANK_LINE)?.at ??
      (next.length < MAX_ROW_LINES ? this.length : undefined);
    if (followsBlank && paragraphEnd !== undefined) return paragraphEnd;
    return (line ?? next.find(({ kind }) => kind !== INSIDE_ROW))?.at ?? this.length;
  }

  /** The breaks after `from`, up to and including `last`. */
  #between(from: number, last: number): Break[] {
    return this.#allBreaks().slice(this.#firstAfter(from), this.#firstAfter(last));
  }

  #firstAfter(offset: number): number {
    const breaks = this.#allBreaks();
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] as Break).at > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #allBreaks(): readonly Break[] {
    const whole = this.#whole;
    return (this.#breaks ??=
      typeof whole === "string"
        ? breaksIn(whole)
        : Array.from(whole, (_, at) => ({ at, kind: LINE })).slice(1));
  }
}

/** Blank lines stay with the piece before them, so no piece is blank. */
function breaksIn(text: string): Break[] {
  const breaks: Break[] = [];
  let indentAbove = 0;
  /** The breaks before the lines that are indented under the last one that was not. */
  let run: Break[] = [];
  const endRun = (): void => {
    if (run.length < MAX_ROW_LINES) for (const each of run) each.kind = INSIDE_ROW;
    run = [];
  };
  for (const { 0: space, index } of text.matchAll(/\s+/g)) {
    const ends: string[] = space.match(/\r\n|[\n\r\f]/g) ?? [];
    if ((ends.length === 0 && index > 0) || index + space.length === text.length) continue;
    const at = index + Math.max(...["\n", "\r", "\f"].map((mark) => space.lastIndexOf(mark))) + 1;
    const indent = index + space.length - at;
    const found = { at, kind: ends.includes("\f") ? PAGE : ends.length > 1 ? BLANK_LINE : LINE };
    const continuesRow = indent === indentAbove ? run.length > 0 : indent > indentAbove;
    indentAbove = indent;
    if (index === 0) continue;
    breaks.push(found);
    if (found.kind === LINE && continuesRow) run.push(found);
    else endRun();
  }
  endRun();
  return breaks;
}
