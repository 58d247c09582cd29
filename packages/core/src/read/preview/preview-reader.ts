import { ProseTracker } from "./prose-tracker.js";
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
