import { isPlainObject } from "../../json/paths.js";
import type { Repair } from "../../types/verdict.js";
import type { Issue, Path } from "../../types/verdict.js";
import { Backslashes, commandStart, mayHideBackslash } from "./backslashes.js";
import type { Cursor } from "./cursor.js";
import { FAULTS } from "./faults.js";
import { RepairLog } from "./repair-log.js";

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

/** A string's content, and the offset in it of the first escape of each kind that JSON would not read so. */
interface Decoded {
  content: string;
  invalid?: number;
  needless?: number;
  kept?: number;
  /** With this, `content` has JSON's reading of that escape. */
  unclear?: number;
}

/** The content of the string between `from` and `to`, which was opened by `quote`. */
export function decodeEscapes(cursor: Cursor, from: number, to: number, quote: string): string | undefined {
  const { content, invalid, needless, kept, unclear } = decode(cursor.text.slice(from, to), quote);
  if (unclear !== undefined) {
    if (!cursor.options.allowsUnclearEscape) return cursor.fail("unclear-escape", from + unclear);
    cursor.unclearEscape = true;
  }
  if (invalid !== undefined) cursor.note("invalid-escape", from + invalid);
  else if (kept !== undefined) cursor.note("kept-backslash", from + kept);
  if (needless !== undefined) cursor.note("needless-escape", from + needless);
  return content;
}

export function unclearEscapeIssue(path: Path): Issue {
  const { expected, suggestion } = FAULTS["unclear-escape"];
  const message = `expected ${expected}, found one that may be an escape or part of the text`;
  return { code: "unclear-escape", path, message, expected, suggestion };
}

/** Decodes what stands between a string's quotes, escape by escape. */
function decode(raw: string, quote: string): Decoded {
  const decoded = decodeEach(raw, quote);
  // A server that has parsed `\frac` may write it out again as `\u000crac`, or as the character itself.
  decoded.content = decoded.content.replace(/[\b\f]/g, (control: string, at: number, content: string) => {
    const start = commandStart(content, at);
    if (start) decoded.kept ??= 0;
    return start ?? control;
  });
  return decoded;
}

function decodeEach(raw: string, quote: string): Decoded {
  const escapes = quote === "'" ? SCRIPT_ESCAPE : ESCAPE;
  const decoded: Decoded = { content: "" };
  let invalidMarks = "";
  let needless: number | undefined;
  const plain = raw.replace(escapes, (escape: string, at: number) => {
    const meant = meaningOf(escape, quote);
    if (meant !== undefined) return meant;
    const mark = escape.charAt(1);
    if (mark === "'" || (mark === "_" && !DRIVE.test(raw))) needless ??= at;
    else {
      decoded.invalid ??= at;
      invalidMarks += mark;
    }
    return mark;
  });
  if (invalidMarks === "") {
    if (needless !== undefined) decoded.needless = needless;
    if (!mayHideBackslash(raw)) return { ...decoded, content: plain };
  }

  const backslashes = new Backslashes(raw, invalidMarks);
  decoded.content = raw.replace(escapes, (escape: string, at: number) => {
    const mark = escape.charAt(1);
    const meant = meaningOf(escape, quote);
    // Beside an invalid escape, `\_` is LaTeX's or a folder's as much as markdown's.
    if (meant === undefined) return invalidMarks === "" || mark === "'" ? mark : escape;
    if (escape.length > 2 || mark === "/") return backslashes.isLiteralAt(at) ? escape : meant;
    if (mark !== "\\" && !/[bfnrt]/.test(mark)) return meant;
    const meaning = mark === "\\" ? backslashes.meaningOfPair(at) : backslashes.meaningAt(at);
    if (meaning === "unclear") decoded.unclear ??= at;
    if (meaning !== "backslash") return meant;
    decoded.kept ??= at;
    return escape;
  });
  return decoded;
}

function meaningOf(escape: string, quote: string): string | undefined {
  if (escape.length > 2) return String.fromCodePoint(Number.parseInt(escape.slice(2), 16));
  const mark = escape.charAt(1);
  return mark === quote ? mark : SHORT_ESCAPES[mark];
}

interface Restoration {
  /** The value itself if nothing was restored; otherwise a copy. */
  readonly restored: unknown;
  readonly repairs: readonly Repair[];
  /** The first few strings that read both ways. */
  readonly unclear: readonly Issue[];
}

const CONTROL = /[\b\f\n\r\t]/;
const MAX_ISSUES = 20;

/**
 * Gives back the backslashes that a client's parser took for escapes, as in a tool call's `"\frac"`.
 * It recurses, so the value's depth must have been checked.
 */
export function restoreBackslashes(root: unknown): Restoration {
  const repairs = new RepairLog();
  const unclear: Issue[] = [];
  const path: (string | number)[] = [];

  function restore(value: unknown): unknown {
    if (typeof value === "string") return CONTROL.test(value) ? restoreString(value) : value;
    if (!Array.isArray(value) && !isPlainObject(value)) return value;
    const isList = Array.isArray(value);
    let copy: object | undefined;
    for (const [key, member] of isList ? value.entries() : Object.entries(value)) {
      path.push(key);
      const restored = restore(member);
      path.pop();
      // The copy has the key as its own, so setting `__proto__` changes no prototype.
      if (!Object.is(restored, member))
        Reflect.set((copy ??= isList ? [...value] : { ...value }), key, restored);
    }
    return copy ?? value;
  }

  function restoreString(value: string): string {
    const decoded = decode(JSON.stringify(value).slice(1, -1), '"');
    if (decoded.unclear !== undefined && unclear.length < MAX_ISSUES)
      unclear.push(unclearEscapeIssue([...path]));
    if (decoded.kept === undefined) return value;
    repairs.addAll([{ code: "kept-backslash", path: [...path] }]);
    return decoded.content;
  }

  return { restored: restore(root), repairs: repairs.toList(), unclear };
}
