import { clip } from "../../text/clip.js";
import { printable } from "../../text/printable.js";
import type { Limits } from "../../types/reading.js";
import type { Rejected } from "../../types/verdict.js";
import { reject, rejectDepth } from "../classify.js";
import { type Fault, FAULTS } from "../repair/faults.js";
import { skipSpaceBack } from "../repair/look-ahead.js";
import { locate } from "./locate.js";

/** Faults for which the text at the offset says less than a few words do. */
const FOUND: Partial<Record<Fault["code"], string>> = {
  "unclear-quote": "a quote that may or may not end one",
  fragment: "a piece of a larger one",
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
