import type { ReadOptions } from "../repair/cursor.js";
import { matchesAt, matchFrom } from "../text/marks.js";
import { REASONING_END, REASONING_START } from "./reasoning.js";
import { CALL_START } from "./tagged-calls.js";

const BOUND = /(?:[-+\w.∞π√/^\\ ]|\{\w{1,9}\}){1,30}/.source;
const BOUNDS = `${BOUND}[,;]${BOUND}`;

/** Everything in prose that the search for values must stop at. The first kind that matches wins. */
const PATTERNS = {
  call: CALL_START,
  reasoning: REASONING_START,
  reasoningEnd: REASONING_END,
  fence: /`{3,}|~{3,}/,
  wrapper:
    /<\/?[a-z][\w:-]{0,40}(?:[ =][^<>{}[\]\n]{0,80})?>|<[|｜][\w ▁]{1,40}[|｜]>|<\/?[|｜]DSML[|｜]\w{1,20}>|\[\/?TOOL_CALLS?\]/,
  quotedBracket: /(?:"[{}[\]]"|'[{}[\]]'|`[{}[\]]`)(?!\w)/,
  openCode: /(?<![^\s(])`[^\s`{}[\]][^`{}[\]\n]{0,80}[{[]`(?!\w)/,
  openQuotation: /(?<![^\s(])["'“][^\s"'”{}[\]][^"'”{}[\]\n]{0,80}[{[] ?["'”](?=[.,;)]?(?:\s|$))/,
  closeQuotation: /(?<=[a-z] )["'“`][}\]][^"'”`{}[\]\n]{1,80}["'”`](?!\w)/,
  interval: new RegExp(String.raw`\[${BOUNDS}\)|\(${BOUNDS}\]`),
  /** As LaTeX writes a formula or a set, unless it is markdown's way to write JSON. */
  escapedBracket: /\\(?:[{[](?!\s{0,99}\\?["'{[])|[}\]])/,
  comment: /(?<!\S)\/(?:\/|\*(?![\w./]))/,
  opener: /[{[]/,
  closer: /[}\]]/,
};

export interface Landmark {
  readonly kind: keyof typeof PATTERNS;
  readonly start: number;
  readonly end: number;
}

const KINDS = Object.keys(PATTERNS) as Landmark["kind"][];
/** How every one of them begins. It spares each letter of prose the trial of them all. */
const FIRST = /(?=[<[\]{}(`~"'“\\/◁]|assistant|commentary|to=)/.source;
const ANY = new RegExp(`${FIRST}(?:${KINDS.map((kind) => `(${PATTERNS[kind].source})`).join("|")})`, "gi");

export function nextLandmark(text: string, from: number): Landmark | undefined {
  // The commonest of all needs no search.
  if (text[from] === "{") return { kind: "opener", start: from, end: from + 1 };
  const match = matchFrom(ANY, text, from);
  const kind = match && KINDS.find((_, index) => match[index + 1] !== undefined);
  return kind ? { kind, start: match.index, end: ANY.lastIndex } : undefined;
}

/** After a LaTeX command, `^`, `_`, or another argument. Not after a line break that was left escaped. */
const IN_FORMULA = /(?<=\\(?![nrt][{[])[a-zA-Z]{1,20}\*?|[^\s_][_^](?=\{))[{[]/y;
const IN_SENTENCE = /(?<=[\p{L}\p{N}][^\n]{0,80})(?<![:：][\s*`]{0,9})[{[]/uy;
const QUOTED_KEY = /["”]\s*:/;
const ANY_KEY = /["'”]\s*:|[{,]\s*[a-z_]\w+\s*:/i;
const KEY = /([\p{L}\p{N}_$-]{1,80})['’`]?\s?[:：=]/gu;
const MAX_PAIR_LENGTH = 600;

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
    const limit = Math.min(text.length, start + MAX_PAIR_LENGTH);
    for (let at = start, depth = 0; at < limit; at++) {
      if (text[at] === opener) depth++;
      else if (text[at] === closer && --depth === 0) return at + 1;
    }
    this.unpairedUntil = limit;
    return undefined;
  }
}
