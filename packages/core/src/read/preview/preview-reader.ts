import { REASONING_END, REASONING_START } from "../extract/reasoning.js";
import { isSpace } from "../text/marks.js";
import { ValueScanner } from "./value-scanner.js";

/**
 * Each snapshot repeats the whole value, so snapshots are paid for from a credit that the reply earns as it arrives.
 * Their total size is then linear in the reply's, and each adds about a twenty-fourth to the one before.
 */
const CREDIT_PER_CHARACTER = 24;
/** Lets a short reply show every token. */
const OPENING_CREDIT = 8000;
/** About what the event around a snapshot takes, as JSON. */
const EVENT_SIZE = 130;

/** Shows the value in a reply as it streams in. A preview is a guess: only the finished reply is read for real. */
export class PreviewReader {
  private readonly prose = new ProseTracker();
  private scanner: ValueScanner | undefined;
  /** The scanner whose value is on show, which may have finished. */
  private shown: ValueScanner | undefined;
  private isIntroduced = false;
  private credit = OPENING_CREDIT;
  private passedDepth = false;

  constructor(private readonly maxDepth: number) {}

  /** Nesting has passed `maxDepth`, in a place where the real reader is sure to refuse it too. */
  get tooDeep(): boolean {
    return this.passedDepth;
  }

  push(chunk: string): void {
    this.credit += CREDIT_PER_CHARACTER * chunk.length;
    for (let at = 0; at < chunk.length && !this.passedDepth; at++) this.read(chunk.charAt(at));
  }

  /** The value so far; undefined when there is nothing new or a copy is not yet due. A value's last is always due. */
  snapshot(hasEnded = false): { value: unknown } | undefined {
    const { shown } = this;
    if (!shown?.partial.changed) return undefined;
    const cost = shown.length + EVENT_SIZE;
    const isLast = hasEnded || (shown.isData && shown.status === "closed");
    if (cost > this.credit && !isLast) return undefined;
    this.credit -= cost;
    return { value: shown.partial.copy() };
  }

  private read(char: string): void {
    if (!this.scanner?.inText && this.prose.isReasoning(char)) {
      // A closing tag alone shows that all before it was a draft. `[THINK]` begins like a list.
      if (this.prose.endedDrafts || this.shown === this.scanner) this.shown = undefined;
      this.scanner = undefined;
      return;
    }
    if (this.scanner) this.advance(this.scanner, char);
    if (this.scanner || this.shown?.isData || (char !== "{" && char !== "[")) return;
    this.scanner = new ValueScanner(char, this.maxDepth, this.prose.leadsToAnswer());
    this.isIntroduced = this.prose.introducesValue();
    if (this.isIntroduced) this.shown ??= this.scanner;
  }

  private advance(scanner: ValueScanner, char: string): void {
    scanner.read(char);
    if (scanner.status === "prose") {
      if (this.shown === scanner) this.shown = undefined;
    } else if (this.outweighsShown(scanner)) this.shown = scanner;
    this.passedDepth = scanner.status === "too-deep" && scanner.isCertain;
    if (scanner.status !== "open") this.scanner = undefined;
  }

  /** A list of numbers may be the answer or a citation, so the longer one is kept. */
  private outweighsShown({ isData, scalars, status }: ValueScanner): boolean {
    const lead = scalars - (this.shown?.scalars ?? 0);
    return isData || lead > 0 || (lead === 0 && status === "closed" && this.isIntroduced);
  }
}

/** Longer than any reasoning tag. */
const WINDOW = 128;
/** A tag after a back-tick is only mentioned. */
const START = new RegExp(`(?<=(?<!\`)(${new RegExp(REASONING_START).source}))`, "iy");
const BARE_CHANNEL = /(?<=^(analysis)[A-Z])/y;
const END = new RegExp(`(?<=(${new RegExp(REASONING_END).source}|<\\|channel\\|>commentary))`, "iy");
const FENCE = /(?<=(\n```))/y;
/** After one of these, a code fence may close another, or lie in a comment, reasoning or a broken value. */
const COMPLICATION = /(?<=([{[(]|\/[/*]|```|~~~|`[<◁]))/y;
const FENCE_LEAD = /(?:^|\n)```(?:json)?\s*\n\s*.$/;
const INTRODUCTION = /(?:^|[\n:>]|```\w*|TOOL_CALLS\])\s*.$/;

/** Follows the text outside strings and comments: where reasoning is, and what leads up to a bracket. */
class ProseTracker {
  /** The last character ended reasoning that no tag had opened. */
  endedDrafts = false;
  private tail = "";
  private opener: string | undefined;
  private marks = 0;
  private complications = 0;

  /** Takes the next character, and tells whether it is in reasoning or completes a tag of it. */
  isReasoning(char: string): boolean {
    this.tail = (this.tail.length < 2 * WINDOW ? this.tail : this.tail.slice(-WINDOW)) + char;
    this.endedDrafts = false;
    if (this.opener !== undefined) {
      if (this.closes(this.opener)) this.leaveReasoning();
      return true;
    }
    if (!isSpace(char.charCodeAt(0))) this.marks++;
    const opensString = this.marks === 1 && /["'‘-„]/.test(char);
    if (opensString || this.ending(COMPLICATION)) this.complications++;
    this.opener = (this.ending(START) ?? this.ending(BARE_CHANNEL))?.toLowerCase();
    if (this.opener !== undefined) {
      // Only a block that comes first leaves no trace.
      this.marks = Math.max(0, this.marks - this.opener.replace(/\s/g, "").length);
      return true;
    }
    this.endedDrafts = this.ending(END) !== undefined;
    if (this.endedDrafts) this.leaveReasoning();
    return this.endedDrafts;
  }

  /** The bracket just taken is placed as a value is, not in the middle of a sentence. */
  introducesValue(): boolean {
    return INTRODUCTION.test(this.tail);
  }

  /** The bracket just taken comes first, or first in the first fence, so no later tag can make it a draft. */
  leadsToAnswer(): boolean {
    return this.marks === 1 || (this.complications === 2 && FENCE_LEAD.test(this.tail));
  }

  private closes(opener: string): boolean {
    const end = this.ending(opener.startsWith("`") ? FENCE : END)?.toLowerCase();
    if (end === undefined) return false;
    // A `</reflection>` inside `<thinking>` does not end it.
    if (/^<\w/.test(opener)) return end.startsWith(`</${opener.slice(1, 6)}`);
    return /channel|^analysis/.test(opener) ? /channel|^assistant/.test(end) : !end.endsWith("commentary");
  }

  private leaveReasoning(): void {
    // The real reader may end a fenced block later, or find a lone closing tag to be quoted.
    if (this.opener === undefined || this.opener.startsWith("`")) this.marks = this.complications = Infinity;
    this.opener = undefined;
    this.tail = "\n";
  }

  private ending(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.tail.length;
    return pattern.exec(this.tail)?.[1];
  }
}
