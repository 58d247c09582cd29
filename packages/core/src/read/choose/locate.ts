import { printable } from "../../text/printable.js";
import type { Issue } from "../../types/issue.js";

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
