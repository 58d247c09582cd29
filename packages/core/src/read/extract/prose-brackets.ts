import type { ReadOptions } from "../repair/cursor.js";
import { matchesAt } from "../repair/look-ahead.js";

/** After a LaTeX command, `^`, `_`, or another argument. Not after a line break that was left escaped. */
const IN_FORMULA = /(?<=\\(?![nrt][{[])[a-zA-Z]{1,20}\*?|[^\s_][_^](?=\{))[{[]/y;
const IN_SENTENCE = /(?<=[\p{L}\p{N}][^\n]{0,80})(?<![:：][\s*`]{0,9})[{[]/uy;
const QUOTED_KEY = /["”]\s*:/;
const ANY_KEY = /["'”]\s*:|[{,]\s*[a-z_]\w+\s*:/i;
const KEY = /([\p{L}\p{N}_$-]{1,80})['’`]?\s?[:：=]/gu;
const REACH = 600;

/** Tells the brackets of formulas and of code in a sentence from those of a value. */
export class ProseBrackets {
  private lastFormulaEnd = -1;
  /** The search for a closer has failed as far as here, and is not made again. */
  private unpairedUntil = 0;

  constructor(
    private readonly text: string,
    private readonly namesKey: ReadOptions["namesKey"],
  ) {}

  /** The end of the argument that opens at `start`, as in `\frac{1}{2}` or `x^{n}`, unless it holds a key. */
  formulaEnd(start: number): number | undefined {
    const { text } = this;
    if (start !== this.lastFormulaEnd && !matchesAt(IN_FORMULA, text, start)) return undefined;
    const end = this.pairEnd(start);
    return end === undefined || ANY_KEY.test(text.slice(start, end))
      ? undefined
      : (this.lastFormulaEnd = end);
  }

  /** The end of brackets that open and close inside a sentence, and hold no key of JSON's or the schema's. */
  mentionEnd(start: number): number | undefined {
    const { text, namesKey } = this;
    const end = matchesAt(IN_SENTENCE, text, start) ? this.pairEnd(start) : undefined;
    if (end === undefined) return undefined;
    const inside = text.slice(start, end);
    if (inside.includes("\n") || QUOTED_KEY.test(inside)) return undefined;
    const keys = Array.from(inside.matchAll(KEY), ([, key = ""]) => key);
    return keys.some((key) => namesKey?.(key) ?? true) ? undefined : end;
  }

  private pairEnd(start: number): number | undefined {
    if (start < this.unpairedUntil) return undefined;
    const { text } = this;
    const opener = text[start];
    const closer = opener === "{" ? "}" : "]";
    const limit = Math.min(text.length, start + REACH);
    for (let at = start, depth = 0; at < limit; at++) {
      if (text[at] === opener) depth++;
      else if (text[at] === closer && --depth === 0) return at + 1;
    }
    this.unpairedUntil = limit;
    return undefined;
  }
}
