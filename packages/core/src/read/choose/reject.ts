import { clip, printable } from "../../json/text.js";
import type { Limits } from "../../types/reader-settings.js";
import type { Failure, Issue, Rejected } from "../../types/verdict.js";
import { type Fault, FAULTS } from "../repair/faults.js";
import { skipSpaceBack } from "../text/marks.js";

/** A rejection with one issue, about the whole reply unless it has a path. */
export function reject(
  failure: Failure,
  issue: Omit<Issue, "path"> & Partial<Issue>,
  partial?: unknown,
): Rejected {
  const rejected: Rejected = { ok: false, failure, issues: [{ path: [], ...issue }], repairs: [] };
  return partial === undefined ? rejected : { ...rejected, partial };
}

export function rejectDepth(maxDepth: number): Rejected {
  const expected = `at most ${maxDepth} levels of nesting`;
  const message = `expected ${expected}, received more`;
  return reject("too-large", { code: "too-deep", message, expected, suggestion: "write a flatter value" });
}

/** Faults for which the text at the offset says less than a few words do. */
const FOUND: Partial<Record<Fault["code"], string>> = {
  "unclear-quote": "a quote that may or may not end one",
  fragment: "a piece of a larger one",
  piece: "JSON for only a part of it",
  "cut-draft": "a draft in reasoning that breaks off",
  "repeated-key": "this key again with a different one",
  "several-values": "a second, different one",
  retracted: "words that take it back",
  "too-tangled": "too many to search",
};

export function rejectFault(
  text: string,
  { code, offset, path = [] }: Fault,
  limits: Limits,
  partial?: unknown,
): Rejected {
  if (code === "too-deep") return rejectDepth(limits.maxDepth);
  const { failure, expected, suggestion } = FAULTS[code];
  const atEnd = offset >= text.length;
  const received = FOUND[code] ?? (atEnd ? "the end of the reply" : quoteToken(text, offset));
  const message = `expected ${expected}, found ${received}`;
  const place = locate(text, atEnd ? skipSpaceBack(text, text.length) : offset);
  return reject(failure, { code, path, message, expected, received, suggestion, ...place }, partial);
}

function quoteToken(text: string, offset: number): string {
  const token = /^(?:"[^"\r\n]*"|[^,:{}[\]"\r\n]+|[^])/.exec(text.slice(offset, offset + 40))?.[0] ?? "";
  const shown = printable(clip(token.trimEnd() || token, 30));
  return shown.startsWith('"') ? shown : `"${shown}"`;
}

const REACH = 40;

/** The line and column of `offset`, and the text around it with a pointer underneath. */
export function locate(text: string, offset: number): Pick<Issue, "line" | "column" | "excerpt"> {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  const from = Math.max(lineStart, offset - REACH);
  const head = text
    .slice(from, offset)
    .replace(/^[\udc00-\udfff]/, "")
    .trimStart();
  const rest = /^[^\r\n]*/.exec(text.slice(offset, offset + REACH + 1))?.[0] ?? "";
  const tail = rest.length > REACH ? `${rest.slice(0, REACH).replace(/[\ud800-\udbff]$/, "")}…` : rest;
  const before = (from > lineStart ? "…" : "") + printable(head);
  return {
    line,
    column: offset - lineStart + 1,
    excerpt: `${before}${printable(tail)}\n${" ".repeat(widthOf(before))}^`,
  };
}

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

/** Columns in a terminal, where CJK characters and emoji take two and accents none. */
function widthOf(text: string): number {
  return Array.from(text.replace(/\p{M}/gu, "").replace(WIDE, "  ")).length;
}
