import { CALL_START } from "../calls/call-head.js";
import { matchFrom } from "../repair/look-ahead.js";
import { REASONING_END, REASONING_START } from "./reasoning.js";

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
