import type { ReadOptions } from "../repair/cursor.js";
import type { FaultCode } from "../repair/faults.js";
import { breaksLine, matchesAt, matchFrom, skipSpace, skipSpaceBack } from "../repair/look-ahead.js";
import type { Reading } from "../repair/reading.js";
import { RepairLog } from "../repair/repair-log.js";
import type { ReadSettings } from "../types/reading.js";
import type { Kind } from "../types/target.js";
import type { Extraction, Finding, Standing } from "./finding.js";
import { endsFragment, isFragment } from "./fragments.js";
import { readLoneScalar } from "./read-lone-scalar.js";
import { nextReasoningEnd, REASONING_END, REASONING_START, reasoningEnd } from "./reasoning.js";
import { standingOf } from "./standing-of.js";
import { ValueReader } from "./value-reader.js";

/** Everything in prose that matters. `ignored` is a quoted bracket, or an interval such as `[0, 1)`. */
const LANDMARK = new RegExp(
  [
    `(?<reasoning>${REASONING_START})`,
    `(?<reasoningEnd>${REASONING_END})`,
    "(?<fence>`{3,}|~{3,})",
    "(?<wrapper></?[a-z][\\w:-]{0,40}(?:[ =][^<>{}[\\]\\n]{0,80})?>|<\\|[\\w ]{1,40}\\|>|\\[/?TOOL_CALLS?\\])",
    "(?<ignored>\"[{}[\\]]\"(?!\\w)|'[{}[\\]]'(?!\\w)|`[{}[\\]]`(?!\\w)|\\[[-\\w.]{1,20}, ?[-\\w.∞]{1,20}\\)|\\([-\\w.∞]{1,20}, ?[-\\w.]{1,20}\\])",
    "(?<comment>(?<!\\S)/(?:/|\\*(?![\\w./])))",
    "[{}[\\]]",
  ].join("|"),
  "gi",
);
const FENCE_LABEL = /[ \t]?[\w+#.-]{1,30}(?=[ \t]*(?:[\r\n{[]|$))/y;
const DATA_LABEL = /json|^\s*(?:te?xt|plain|plaintext|markdown|md|output|xml)$/i;
const DATA_START = /\s*(?:[{[(]|\/[/*])/y;
const FENCE_END = /\n[ \t]*(?:```|~~~)|$/g;
const LINE_END = /\n|$/g;
const STRAY_CLOSERS = /(?:\s*[}\]]){1,99}/y;
const CONTEXT_LENGTH = 240;

/** Finds every value in a reply, and how the text around each presents it. */
export function extractValues(
  text: string,
  settings: ReadSettings,
  kinds: ReadonlySet<Kind> | undefined,
): Extraction {
  return new Search(text, settings, kinds).run();
}

/** One pass from left to right. Each value is read where it is met, so marks in its strings are never taken for prose. */
class Search {
  private readonly textEnd: number;
  /** Where the text ends, leaving out a last fence mark. */
  private readonly fencedEnd: number;
  private readonly values: ValueReader;
  private findings: Finding[] = [];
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
  ) {
    this.textEnd = skipSpaceBack(text, text.length);
    const lastMark = /[`~]{3,}$/.exec(text.slice(Math.max(0, this.textEnd - 9), this.textEnd))?.[0] ?? "";
    this.fencedEnd = skipSpaceBack(text, this.textEnd - lastMark.length);
    this.values = new ValueReader(text.length);
    this.at = this.leadStart = text.startsWith("\ufeff") ? 1 : 0;
  }

  run(): Extraction {
    const { text } = this;
    this.skipReasoning(this.at);
    this.tryLoneScalar();
    while ((this.at = skipSpace(text, this.at)) < text.length) {
      const landmark = matchFrom(LANDMARK, text, this.at);
      if (landmark?.index !== this.at) this.noteProse(this.at);
      if (!landmark) break;
      this.at = landmark.index + landmark[0].length;
      this.visit(landmark);
    }
    return { findings: this.findings, repairs: this.repairs.toList(), fatal: this.fatal };
  }

  private visit({ 0: mark, index: start, groups = {} }: RegExpExecArray): void {
    const isMentioned = this.text[start - 1] === "`" && this.text[this.at] === "`";
    if (mark === "{" || mark === "[") this.visitOpener(start);
    else if (groups.fence) this.visitFence(start);
    else if (groups.ignored || isMentioned || start < this.asideEnd) this.noteProse(start);
    else if (groups.reasoning) this.skipReasoning(start);
    else if (groups.reasoningEnd) this.dropDrafts();
    else if (groups.wrapper) this.repairs.note("wrapper", start);
    else if (groups.comment) this.visitComment(start);
    else if (endsFragment(this.text, start)) this.spoil("fragment", start);
    else this.noteProse(start);
  }

  private skipReasoning(start: number): void {
    const end = reasoningEnd(this.text, start);
    if (end === undefined) return;
    this.at = this.leadStart = end === "open" ? this.text.length : end;
    if (end === "open") return this.spoil("open-reasoning", this.at);
    this.repairs.note("reasoning", start);
    this.tryLoneScalar();
  }

  /** A closing tag alone: the chat template opened the block, so everything so far was reasoning. */
  private dropDrafts(): void {
    this.findings = [];
    this.repairs = new RepairLog();
    this.repairs.note("reasoning", 0);
    this.fatal = this.fence = undefined;
    this.sawProse = false;
    this.leadStart = this.at;
    this.tryLoneScalar();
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
    if (label === undefined || DATA_LABEL.test(label) || matchesAt(DATA_START, text, this.at))
      this.tryLoneScalar();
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

  private tryLoneScalar(): void {
    if (this.sawProse || this.findings.length > 0) return;
    const start = skipSpace(this.text, this.at);
    if (this.text[start] === "{" || this.text[start] === "[") return;
    const end = this.fence === undefined ? this.textEnd : this.fencedEnd;
    const reading = start < end && readLoneScalar(this.text.slice(0, end), start, this.options(), this.kinds);
    if (!reading) return;
    this.findings.push({ reading, standing: "answer", fence: this.fence });
    this.at = reading.end;
  }

  private visitOpener(start: number): void {
    const inAside = start < this.asideEnd;
    const text = inAside ? this.text.slice(0, this.asideEnd) : this.text;
    const { reading, resume, fatal } = this.values.readAt(text, start, this.options(inAside));
    this.at = resume;
    if (!reading) return this.noteProse(start);
    if (reading.fault && this.skipBrokenDraft(start, resume)) return;
    if (reading.fault && fatal && text.length === this.text.length) this.fatal = reading;
    else this.record(reading, inAside);
  }

  /** Reasoning is free to leave a bracket or a quote open, which would hide the tag that ends it. */
  private skipBrokenDraft(start: number, end: number): boolean {
    const { text } = this;
    if (!this.sawProse || this.fence !== undefined) return false;
    const tag = nextReasoningEnd(text.slice(0, end), start);
    if (tag === undefined || text[tag - 1] !== "\n") return false;
    this.at = tag;
    return true;
  }

  private record(found: Reading, inAside: boolean): void {
    const { text, leadStart } = this;
    const before = text.slice(Math.max(leadStart, found.start - CONTEXT_LENGTH), found.start);
    const followsValue =
      this.findings.length > 0 && before.trim() === "" && !breaksLine(text, leadStart, found.start);
    const after = text.slice(found.end, found.end + CONTEXT_LENGTH);
    let standing: Standing = standingOf(found, {
      before,
      after,
      followsValue,
      fenced: this.fence !== undefined,
    });
    if (inAside && standing === "answer") standing = "aside";
    if (standing === "prose") return this.noteProse(found.start);

    let reading = found;
    if (!found.fault && standing !== "example") {
      const hasStrayCloser = !inAside && this.skipStrayClosers(found);
      if (isFragment(text, this.at, before, hasStrayCloser)) {
        reading = { ...found, fault: { code: "fragment", offset: found.start } };
        if (standing === "answer") this.spoil("fragment", found.start);
      }
    }
    this.findings.push({ reading, standing, fence: this.fence });
    this.leadStart = this.at;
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
