import type { ReadSettings } from "../../types/reader-settings.js";
import type { Repair } from "../../types/verdict.js";
import type { Kind, Target } from "../../types/target.js";
import type { ReadOptions } from "../repair/cursor.js";
import type { Fault, FaultCode } from "../repair/faults.js";
import type { Reading } from "../repair/reading.js";
import { RepairLog } from "../repair/repair-log.js";
import { breaksLine, matchesAt, matchFrom, skipSpace, skipSpaceBack } from "../text/marks.js";
import { type Landmark, nextLandmark, ProseBrackets } from "./landmarks.js";
import { endsFragment, isFragment, isPiece, startsInsideValue } from "./pieces.js";
import { type Presentation, presentationOf } from "./presentation.js";
import { nextReasoningEnd, reasoningEnd } from "./reasoning.js";
import { type CallHead, readCallHead, readTaggedArguments } from "./tagged-calls.js";
import { ValueReader } from "./value-reader.js";

export interface Finding {
  readonly reading: Reading;
  readonly presentedAs: Presentation;
  /** Where the code fence around it opens. */
  readonly fence: number | undefined;
}

export interface Extraction {
  readonly findings: readonly Finding[];
  readonly heads: readonly CallHead[];
  /** What was passed over on the way: prose, reasoning, wrappers and stray closers. */
  readonly repairs: readonly Repair[];
  /** A fault that spoils the whole reply, whatever else it holds. */
  readonly fatal?: { readonly fault: Fault; readonly value?: unknown } | undefined;
}

const FENCE_LABEL = /[ \t]?[\w+#.-]{1,30}(?=[ \t]*(?:[\r\n{[]|$))/y;
const DATA_LABEL = /json|^\s*(?:te?xt|plain|plaintext|markdown|md|output|xml)$/i;
const DATA_START = /\s*(?:[{[(]|\/[/*])/y;
const FENCE_END = /\n[ \t]*(?:```|~~~)|$/g;
const FENCED_LINE = /[^\n]*(?=\n\s*```)/y;
const LINE_END = /\n|$/g;
const STRAY_CLOSERS = /(?:\s*[}\]]){1,99}/y;
const IN_STRING = /(?<="[^"\n]{0,200})/y;
const STRING_END = /(?!\s*[{[])[^"\n]{0,200}"\s{0,9}[:,}\]]/y;
const CONTEXT_LENGTH = 240;
const MAX_KEPT_REPEATS = 200;

/** Finds every value in a reply, and how the text around each presents it. */
export function extractValues(
  text: string,
  settings: ReadSettings,
  target: Omit<Target<unknown>, "fit"> | undefined,
): Extraction {
  return new Search(text, settings, target?.kinds, target?.namesKey, target?.expectedAt).run();
}

/** One pass from left to right. Each value is read where it is met, so marks in its strings are never taken for prose. */
class Search {
  private readonly textEnd: number;

  private readonly values: ValueReader;
  private readonly brackets: ProseBrackets;
  private readonly wantsObject: boolean;
  private findings: Finding[] = [];
  private heads: CallHead[] = [];
  private repairs = new RepairLog();
  private fatal: Extraction["fatal"];
  private at: number;
  /** Where the prose that leads to the next value begins. */
  private leadStart: number;
  private fence: number | undefined;
  /** The end of the comment or the block of program code that the search is in. */
  private asideEnd = 0;
  private sawProse = false;
  private fenceMarks = 0;

  constructor(
    private readonly text: string,
    private readonly settings: ReadSettings,
    private readonly kinds: ReadonlySet<Kind> | undefined,
    private readonly namesKey: ReadOptions["namesKey"],
    private readonly expectedAt: ReadOptions["expectedAt"],
  ) {
    this.textEnd = skipSpaceBack(text, text.length);

    this.values = new ValueReader(text.length);
    this.brackets = new ProseBrackets(text, namesKey);
    this.wantsObject = kinds?.size === 1 && kinds.has("object");
    this.at = this.leadStart = text.startsWith("\ufeff") ? 1 : 0;
  }

  run(): Extraction {
    const { text } = this;
    this.skipReasoning(this.at);
    this.visitStart();
    while ((this.at = skipSpace(text, this.at)) < text.length) {
      const landmark = nextLandmark(text, this.at);
      if (landmark?.start !== this.at) this.noteProse(this.at);
      if (!landmark) break;
      this.at = landmark.end;
      this.visit(landmark);
    }
    // A fence around nothing, or half of one, is just more text.
    if (this.fenceMarks > 0 && this.findings[0]?.fence === undefined) this.noteProse(text.search(/```|~~~/));
    return { findings: this.findings, heads: this.heads, repairs: this.repairs.toList(), fatal: this.fatal };
  }

  private visit({ kind, start, end }: Landmark): void {
    if (kind === "opener") return this.visitOpener(start);
    if (kind === "fence") return this.visitFence(start);
    const isMentioned = this.text[start - 1] === "`" && this.text[end] === "`";
    if (isMentioned || start < this.asideEnd) this.noteProse(start);
    else if (kind === "call") this.visitCall(start);
    else if (kind === "reasoning") this.skipReasoning(start);
    else if (kind === "reasoningEnd" && !this.isInBrokenString(start, end)) this.dropDrafts();
    else if (kind === "wrapper") this.repairs.note("wrapper", start);
    else if (kind === "comment") this.visitComment(start);
    else if (kind === "closer" && endsFragment(this.text, start)) this.spoil("fragment", start);
    else this.noteProse(start);
  }

  private visitCall(start: number): void {
    const head = readCallHead(this.text, start);
    if (!head) return this.spoil("unclear-call", start);
    this.heads.push(head);
    const reading = readTaggedArguments(this.text, head, this.options());
    if (reading?.fault) this.fatal ??= reading;
    if (!reading || reading.fault) return;
    this.at = reading.end;
    this.record(reading, false);
  }

  private skipReasoning(start: number): void {
    const end = reasoningEnd(this.text, start);
    if (end === undefined) return;
    this.at = this.leadStart = end === "open" ? this.text.length : end;
    if (end === "open") return this.spoil("open-reasoning", this.at);
    this.repairs.note("reasoning", start);
    this.visitStart();
  }

  /** After a value has broken, a tag between quotes on one line is more of that value. */
  private isInBrokenString(start: number, end: number): boolean {
    if (!this.fatal && !this.findings.at(-1)?.reading.fault) return false;
    return matchesAt(IN_STRING, this.text, start) && matchesAt(STRING_END, this.text, end);
  }

  /** A closing tag alone: the chat template opened the block, so everything so far was reasoning. */
  private dropDrafts(): void {
    this.findings = [];
    this.heads = [];
    this.repairs = new RepairLog();
    this.repairs.note("reasoning", 0);
    this.fatal = this.fence = undefined;
    this.sawProse = false;
    this.fenceMarks = 0;
    this.leadStart = this.at;
    this.visitStart();
  }

  private visitFence(start: number): void {
    const { text } = this;
    const label = matchFrom(FENCE_LABEL, text, this.at)?.[0];
    if (++this.fenceMarks > 2) this.noteProse(start);
    if (this.fence !== undefined && (label === undefined || label.startsWith(" "))) {
      this.fence = undefined;
      return;
    }
    this.fence = start;
    this.at += label?.length ?? 0;
    // The reply was cut just as another value was to begin.
    if (label !== undefined && this.at >= this.textEnd && this.findings.length > 0 && /^json/i.test(label))
      this.spoil("cut-off", text.length);
    if (label === undefined || DATA_LABEL.test(label) || matchesAt(DATA_START, text, this.at))
      this.visitStart();
    else if (start >= this.asideEnd)
      this.asideEnd = matchFrom(FENCE_END, text, this.at)?.index ?? text.length;
  }

  private visitComment(start: number): void {
    const { text } = this;
    this.repairs.note("comment", start);
    const isBlock = text[start + 1] === "*";
    const end = isBlock ? text.indexOf("*/", this.at) : (matchFrom(LINE_END, text, start)?.index ?? -1);
    if (end < 0) this.spoil("open-comment", text.length);
    this.asideEnd = end < 0 ? text.length : end + (isBlock ? 2 : 0);
    // Only a comment with a bracket in it needs to be searched.
    if (!/[{[]/.test(text.slice(start, this.asideEnd))) this.at = this.asideEnd;
  }

  /** Where the answer may begin: at the start, after reasoning, and in a fence. Only here can it lack brackets. */
  private visitStart(): void {
    const { text, kinds } = this;
    const start = skipSpace(text, this.at);
    if (text[start] === "{" || text[start] === "[") return;
    const isFirst = !this.sawProse && this.findings.length === 0;
    if (isFirst && startsInsideValue(text, start)) return this.spoil("fragment", start);

    let end = isFirst ? this.textEnd : start;
    if (
      this.fence !== undefined &&
      breaksLine(text, this.at, start) &&
      (isFirst || (kinds && !kinds.has("object")))
    ) {
      end = matchesAt(FENCED_LINE, text, start) ? FENCED_LINE.lastIndex : end;
    }
    const reading =
      start < end &&
      this.values.readAlone(text.slice(0, skipSpaceBack(text, end)), start, this.options(), kinds);
    if (!reading) return;
    this.findings.push({ reading, presentedAs: "answer", fence: this.fence });
    this.at = reading.end;
  }

  private visitOpener(start: number): void {
    const formulaEnd = this.brackets.formulaEnd(start);
    if (formulaEnd !== undefined) return this.passOver(start, formulaEnd);
    const inAside = start < this.asideEnd;
    const text = inAside ? this.text.slice(0, this.asideEnd) : this.text;
    const { reading, resume, fatal } = this.values.readAt(text, start, this.options(inAside));
    this.at = resume;
    if (!reading) return this.noteProse(start);
    if (reading.fault && this.skipMention(start)) return;
    if (reading.fault && this.skipBrokenDraft(start, resume)) return;
    if (reading.fault && fatal && text.length === this.text.length) this.fatal = reading;
    else this.record(reading, inAside);
  }

  /** Code that a sentence mentions need not be whole JSON, and spoils nothing. */
  private skipMention(start: number): boolean {
    const end = this.wantsObject ? this.brackets.mentionEnd(start) : undefined;
    if (end !== undefined) this.passOver(start, end);
    return end !== undefined;
  }

  private passOver(start: number, end: number): void {
    this.noteProse(start);
    this.at = end;
  }

  /** Reasoning is free to leave a bracket or a quote open, which would hide the tag that ends it. */
  private skipBrokenDraft(start: number, end: number): boolean {
    const { text } = this;
    if (!this.sawProse || this.fence !== undefined) return false;
    const tag = nextReasoningEnd(text.slice(0, end), start);
    this.at = tag ?? end;
    return tag !== undefined;
  }

  private record(found: Reading, inAside: boolean): void {
    const { text, leadStart, wantsObject } = this;
    const before = text.slice(Math.max(leadStart, found.start - CONTEXT_LENGTH), found.start);
    const after = text.slice(found.end, found.end + CONTEXT_LENGTH);
    const fenced = this.fence !== undefined;
    const isLater = this.findings.length > 0;
    const presentedAs = presentationOf(found, { before, after, fenced, inAside, isLater, wantsObject });
    if (presentedAs === "prose") return this.noteProse(found.start);

    let reading = found;
    if (!found.fault && (presentedAs === "answer" || presentedAs === "aside")) {
      const hasStrayCloser = !inAside && this.skipStrayClosers(found);
      const hasSpareCloser = hasStrayCloser || found.repairs.some(({ code }) => code === "early-closer");
      if (isFragment(text, this.at, before, hasSpareCloser)) {
        if (this.skipMention(found.start)) return;
        reading = { ...found, fault: { code: "fragment", offset: found.start } };
        if (presentedAs === "answer") this.spoil("fragment", found.start);
      } else if (isPiece(text, found, this.namesKey)) {
        reading = { ...found, fault: { code: "piece", offset: found.start } };
      }
    }
    const finding = { reading, presentedAs, fence: this.fence };
    if (this.supersedesLast(finding))
      this.repairs.note("repeated-value", this.findings.pop()?.reading.start ?? 0);
    this.findings.push(finding);
    this.leadStart = this.at;
  }

  /** A model in a loop writes one value over and over. Unless they may be a list's items, few need keeping. */
  private supersedesLast({ reading, presentedAs }: Finding): boolean {
    const last = this.findings.at(-1);
    if (!last || this.findings.length < MAX_KEPT_REPEATS || this.kinds?.has("array")) return false;
    if (last.presentedAs !== presentedAs || last.reading.fault || reading.fault) return false;
    return (
      this.text.slice(last.reading.start, last.reading.end) === this.text.slice(reading.start, reading.end)
    );
  }

  private skipStrayClosers({ start, end }: Reading): boolean {
    const closers = matchFrom(STRAY_CLOSERS, this.text, end)?.[0];
    if (closers === undefined) return false;
    // Without a schema, `{"a": 1}]` and `[1]]` may as well be lists that lost their opener.
    if (!this.kinds && closers.includes("]")) this.spoil("fragment", start);
    this.repairs.note("stray-closer", skipSpace(this.text, end));
    this.at = end + closers.length;
    return true;
  }

  private options(inAside = false): ReadOptions {
    const { limits, finish } = this.settings;
    return {
      maxDepth: limits.maxDepth,
      stopped: finish === "stop" && !inAside,
      fenced: this.fence !== undefined,
      allowsUnclearEscape: this.settings.allowsUnclearEscape,
      namesKey: this.namesKey,
      expectedAt: this.expectedAt,
    };
  }

  private noteProse(offset: number): void {
    if (!this.sawProse) this.repairs.note("prose", offset);
    this.sawProse = true;
  }

  private spoil(code: FaultCode, offset: number): void {
    this.fatal ??= { fault: { code, offset } };
  }
}
