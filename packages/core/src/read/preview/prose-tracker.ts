import { REASONING_END, REASONING_START } from "../extract/reasoning.js";
import { isSpace } from "../repair/marks.js";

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
export class ProseTracker {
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
