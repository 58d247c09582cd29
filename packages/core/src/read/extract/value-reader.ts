import type { ReadOptions } from "../repair/cursor.js";
import { FAULTS, type Fault } from "../repair/faults.js";
import { matchesAt } from "../repair/look-ahead.js";
import { readEscaped } from "../repair/read-escaped.js";
import { readLeniently } from "../repair/read-leniently.js";
import { readNatively } from "../repair/read-natively.js";
import { readUnmarked } from "../repair/read-unmarked.js";
import type { Broken, Reading, Whole } from "../repair/reading.js";
import { isContainer } from "../repair/same-value.js";
import { secondOpinion } from "../repair/second-opinion.js";
import type { Kind } from "../../types/target.js";
import { brokenExtent } from "./broken-extent.js";
import { readLoneScalar } from "./read-lone-scalar.js";

const JSON_START = /\{\s*"|\[\s*(?:\{\s*"|["[]|[-\d.]+,)/y;

export interface Attempt {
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

  readAt(text: string, start: number, options: ReadOptions): Attempt {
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
