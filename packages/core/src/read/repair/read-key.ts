import { APOSTROPHE, COLON, isQuote, matchesAt, matchFrom, WIDE_COLON } from "../text/marks.js";
import { skipBlank } from "./comments.js";
import type { Cursor } from "./cursor.js";
import { readString } from "./read-string.js";
import { ELLIPSIS } from "./read-unquoted.js";

const BARE_KEY = /(?:[\p{L}\p{N}_$@]|-\d)(?:[\p{L}\p{M}\p{N}_$./-]|\\_| (?=[\p{L}\p{N}])){0,199}/uy;

/** A key that was read, and the one that came after it. */
interface KnownKey {
  readonly key: string;
  /** With its quotes and colon, if nothing else in it needed repair. */
  readonly written: string | undefined;
  next?: KnownKey;
}

const PLAIN_KEY = /(["'])\w{1,99}\1:/y;
const MAX_KNOWN_KEYS = 200;

/** The rows of a list repeat their keys in order. Expecting the next spares reading it, and making a new string of it. */
export class KeyReader {
  private readonly known = new Map<string, KnownKey>();
  private last: KnownKey | undefined;

  /** Reads a key and the colon after it. `first` is the code of its first character. */
  read(cursor: Cursor, first: number): string | undefined {
    const { text, at } = cursor;
    const expected = this.last?.next;
    // Comparing a slice is faster here than `startsWith`.
    if (
      expected?.written !== undefined &&
      text.slice(at, at + expected.written.length) === expected.written
    ) {
      if (first === APOSTROPHE) cursor.note("single-quotes");
      cursor.at += expected.written.length;
      this.last = expected;
      return expected.key;
    }
    const key = readKey(cursor, first);
    if (key === undefined) return undefined;
    let entry = this.known.get(key);
    if (!entry && this.known.size < MAX_KNOWN_KEYS) {
      entry = { key, written: matchesAt(PLAIN_KEY, text, at) ? text.slice(at, cursor.at) : undefined };
      this.known.set(key, entry);
    }
    if (this.last && entry) this.last.next = entry;
    this.last = entry;
    return key;
  }
}

function readKey(cursor: Cursor, first: number): string | undefined {
  const key = isQuote(first) ? readString(cursor) : readBareKey(cursor);
  if (key === undefined) return undefined;
  const code = cursor.text.charCodeAt(cursor.at) === COLON ? COLON : skipBlank(cursor);
  if (code === WIDE_COLON) cursor.note("full-width-punctuation");
  else if (code !== COLON) return cursor.failUnlessCut("expected-colon");
  cursor.at++;
  return key;
}

function readBareKey(cursor: Cursor): string | undefined {
  const key = matchFrom(BARE_KEY, cursor.text, cursor.at)?.[0];
  if (key === undefined)
    return cursor.fail(matchesAt(ELLIPSIS, cursor.text, cursor.at) ? "ellipsis" : "expected-key");
  cursor.note("bare-key");
  cursor.at += key.length;
  return key.includes("\\") ? key.replaceAll("\\_", "_") : key;
}
