import type { Cursor } from "./cursor.js";
import { findSuspectEscape } from "./suspect-escape.js";

const ESCAPE = /\\(?:u[\da-fA-F]{4}|[^])/g;
/** Python and JavaScript write these as well, and single quotes show that one of them is being written. */
const SCRIPT_ESCAPE = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|U000[\da-fA-F]{5}|[^])/g;
const DRIVE = /^[A-Za-z]:\\(?!\\)/;
const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  '"': '"',
  "\\": "\\",
  "/": "/",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
};

/** The content of the string between `from` and `to`, which holds a backslash and was opened by `quote`. */
export function decodeEscapes(cursor: Cursor, from: number, to: number, quote: string): string {
  const raw = cursor.text.slice(from, to);
  let invalid: number | undefined;
  let needless: number | undefined;
  const decoded = raw.replace(quote === "'" ? SCRIPT_ESCAPE : ESCAPE, (escape: string, offset: number) => {
    if (escape.length > 2) return String.fromCodePoint(Number.parseInt(escape.slice(2), 16));
    const mark = escape.charAt(1);
    const meant = mark === quote ? mark : SHORT_ESCAPES[mark];
    if (meant !== undefined) return meant;
    if (mark === "'" || (mark === "_" && !DRIVE.test(raw))) needless ??= offset;
    else invalid ??= offset;
    return mark;
  });

  if (invalid !== undefined) {
    // Whoever wrote `D:\Photos\new` was not escaping, so its `\n` is no line break either.
    cursor.note("invalid-escape", from + invalid);
    return raw.replace(ESCAPE, (escape) => (escape.charAt(1) === quote ? quote : escape));
  }
  if (needless !== undefined) cursor.note("needless-escape", from + needless);
  const suspect = findSuspectEscape(raw);
  if (suspect !== undefined) cursor.suspectEscape = from + suspect;
  return decoded;
}
