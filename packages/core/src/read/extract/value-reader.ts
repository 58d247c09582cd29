import { isContainer } from "../../json/same-value.js";
import type { Kind } from "../../types/target.js";
import type { ReadOptions } from "../repair/cursor.js";
import { type Fault, FAULTS } from "../repair/faults.js";
import { readItem, readLeniently } from "../repair/read-leniently.js";
import { readNatively } from "../repair/read-natively.js";
import { readEscaped, readUnmarked, secondOpinion } from "../repair/read-rewritten.js";
import type { Broken, Reading, Whole } from "../repair/reading.js";
import { matchesAt, matchFrom } from "../text/marks.js";

const JSON_START = /\{\s*"|\[\s*(?:\{\s*"|["[]|[-\d.]+,)/y;

interface BracketReading {
  /** Absent when the bracket turned out to be prose. */
  readonly reading?: Reading;
  /** Where the search goes on. */
  readonly resume: number;
  /** Nothing after it can be trusted: the reply ends inside it, or it is past a limit. */
  readonly fatal?: boolean;
}

/**
 * Reads the value at each opening bracket of one reply: by `JSON.parse`, then leniently, then by jsonrepair.
 * Every way of going over the same text twice is rationed, which keeps the whole search linear.
 */
export class ValueReader {
  private nativeTries = 3;
  private secondOpinions = 3;
  private loneTries = 16;
  private rereading: number;

  constructor(replyLength: number) {
    this.rereading = 4 * replyLength + 100_000;
  }

  readAt(text: string, start: number, options: ReadOptions): BracketReading {
    const reading = this.tryNatively(text, start, options) ?? readLeniently(text, start, options);
    this.rereading -= reading.detour ?? 0;
    if (this.rereading < 0) {
      const fault: Fault = { code: "too-tangled", offset: start };
      return { reading: { ...reading, fault }, resume: text.length, fatal: true };
    }
    if (!reading.fault) return { reading, resume: reading.end };
    const { failure } = FAULTS[reading.fault.code];
    if (failure === "too-large" || (failure === "truncated" && reading.fault.offset === text.length)) {
      return { reading, resume: text.length, fatal: true };
    }

    const { end, closed, isData } = brokenExtent(text, start);
    this.rereading -= Math.max(end, reading.end) - start;
    if (!isData && !holdsData(reading.value)) return { resume: closed ? end : start + 1 };
    const broken = { ...reading, end: Math.max(end, reading.fault.offset) };
    return { reading: (closed && this.rescue(text, broken, options)) || broken, resume: broken.end };
  }

  /** Reads a value without brackets, if it is all that `text` holds from `start` on. */
  readAlone(
    text: string,
    start: number,
    options: ReadOptions,
    kinds: ReadonlySet<Kind> | undefined,
  ): Reading | undefined {
    return this.loneTries-- > 0 ? readLoneScalar(text, start, options, kinds) : undefined;
  }

  /** Guesses that the value ends at the last closer before the next code fence. */
  private tryNatively(text: string, start: number, options: ReadOptions): Whole | undefined {
    if (this.nativeTries === 0 || !matchesAt(JSON_START, text, start)) return undefined;
    this.nativeTries--;
    let fence = options.fenced ? text.indexOf("```", start) : -1;
    while (fence > 0 && text[fence - 1] !== "\n") fence = text.indexOf("```", fence + 3);
    const end = text.lastIndexOf(text[start] === "{" ? "}" : "]", fence < 0 ? text.length : fence) + 1;
    return end > start ? readNatively(text, start, end, options) : undefined;
  }

  private rescue(text: string, broken: Broken, options: ReadOptions): Whole | undefined {
    return (
      readEscaped(text, broken, options) ??
      readUnmarked(text, broken, options) ??
      (this.secondOpinions-- > 0 ? secondOpinion(text, broken, options) : undefined)
    );
  }
}

/** What was read before the fault is more than the word or two that prose puts in brackets. */
function holdsData(partial: unknown): boolean {
  return isContainer(partial) && Object.keys(partial).length >= (Array.isArray(partial) ? 2 : 1);
}

const MARK = /(?<![\\\w])"(?:[^"\\\n]|\\.){0,2000}"(?=\s*[,:}\]])|[{}[\]]|\n[ \t]*```/g;
const DATA_START =
  /^.\r?\n|^\[\s*[{[,]|^(?:[[(]\s*){0,99}(?:\{[{\s]*(?:\\?["'“`]|\/[/*]|[^\n{}:]{1,80}[:：])|\\?["'“]|(?:-?\d[\d.e+-]*|true|false|null|none)\s*,)/i;
const DATA_INSIDE = /["'”]\s*:|.[{[]\s*(?:["'\d]|\w+:)/s;

interface Extent {
  readonly end: number;
  /** Its brackets pair up. If not, it runs to the next code fence or the end of the text. */
  readonly closed: boolean;
  /** It was meant as data, unlike `{name}` or `[see: below]`. */
  readonly isData: boolean;
}

/** How far a value that cannot be read reaches, so that no piece of it is taken for the answer. */
function brokenExtent(text: string, start: number): Extent {
  let depth = 0;
  let mark = matchFrom(MARK, text, start);
  for (; mark && !mark[0].startsWith("\n"); mark = MARK.exec(text)) {
    if (mark[0] === "{" || mark[0] === "[") depth++;
    else if (mark[0].length === 1 && --depth <= 0) break;
  }
  const closed = mark?.[0].length === 1;
  const end = mark ? mark.index + Number(closed) : text.length;
  const head = text.slice(start, Math.min(end, start + 2000));
  const isWholeReply = start === 0 && closed && end === text.length;
  const inside = closed ? head : head.slice(0, head.search(/\n|$/));
  return { end, closed, isData: isWholeReply || DATA_START.test(head) || DATA_INSIDE.test(inside) };
}

const WORD = /[-+]?[\p{L}\p{N}](?:[\p{L}\p{N}_,./+-]{0,99}[\p{L}\p{N}])?$/uy;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/iy;
const SCALAR_KINDS: readonly Kind[] = ["string", "number", "boolean"];

/**
 * Reads a string, number, literal or tuple that is all of `text` from `start` on.
 * In prose these are too common to mean anything, so they count only alone.
 */
function readLoneScalar(
  text: string,
  start: number,
  options: ReadOptions,
  kinds: ReadonlySet<Kind> | undefined,
): Reading | undefined {
  const first = text.charAt(start);
  if (first === "(") return readTuple(text, start, options);
  if (first === '"' || first === "'") {
    const close = closingQuote(text, start);
    if (close === text.length - 1) return readLoneString(text, start, options);
    const isCut = close === undefined && first === '"';
    return isCut
      ? { start, end: text.length, value: undefined, fault: { code: "open-string", offset: text.length } }
      : undefined;
  }
  if (!matchesAt(WORD, text, start) && !matchesAt(NUMBER, text, start)) return undefined;
  const reading = readItem(text.slice(start), start, options);
  if (reading && !reading.fault && !reading.hasBareWords) return reading;
  if (!SCALAR_KINDS.some((kind) => kinds?.has(kind))) return undefined;
  return {
    start,
    end: text.length,
    value: text.slice(start),
    repairs: [{ code: "bare-word", offset: start }],
    warnings: [],
  };
}

function readTuple(text: string, start: number, options: ReadOptions): Reading | undefined {
  if (!text.endsWith(")")) return undefined;
  const reading = readLeniently(text, start, options);
  return !reading.fault && reading.end === text.length ? reading : undefined;
}

function readLoneString(text: string, start: number, options: ReadOptions): Reading | undefined {
  const reading = readItem(text.slice(start), start, options);
  // With any other fault, the quotes may be those of prose.
  return !reading?.fault || reading.fault.code === "unclear-escape" ? reading : undefined;
}

function closingQuote(text: string, start: number): number | undefined {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === text[start]) return at;
  }
  return undefined;
}
