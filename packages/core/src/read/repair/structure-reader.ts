import { mayBePlaceholder } from "../../json/text.js";
import {
  BACKTICK,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  type Closer,
  closerOf,
  COMMA,
  END,
  isComma,
  isQuote,
  isQuotedKeyAt,
  isSemicolonAt,
  LESS_THAN,
  matchesAt,
  OPEN_BRACE,
  SEMICOLON,
  skipSpace,
  skipSpaceBack,
} from "../text/marks.js";
import { checkCommentsPlace, skipBlank } from "./comments.js";
import { checkRepeat, type Cursor, type Frame, type LastRead, openFrame, pathOfNext, put } from "./cursor.js";
import { unclearEscapeIssue } from "./decode-escapes.js";
import { KeyReader } from "./read-key.js";
import { readString } from "./read-string.js";
import { maySplitNumber, readBareWord, readScalar } from "./read-unquoted.js";
import { type CloserMeaning, mayHideCut, possibleMeanings } from "./two-readings.js";

const MAX_WARNINGS = 20;
const END_MARK = /```|<\/[\w:-]+>/y;
const CLOSING_FENCE = /`{3,}(?![\w`])/y;

/** Reads the object, list or tuple at the cursor in one pass, without recursion, noting each repair. */
export class StructureReader {
  readonly root: Frame;
  /** Where the first one stood. With one, the reading rests on `preferred`, and the other meanings must be tried. */
  wrongCloser: number | undefined = undefined;
  private readonly start: number;
  private readonly keys = new KeyReader();
  private frame: Frame | undefined;
  private last: LastRead = "opener";
  private lastComma = 0;
  private hasQuotes = false;

  constructor(
    readonly cursor: Cursor,
    closer: Closer,
    private readonly preferred: CloserMeaning,
  ) {
    this.start = cursor.at;
    this.root = this.open(undefined, closer);
  }

  read(): this {
    const { cursor } = this;
    for (let frame = this.frame; frame && !cursor.fault; frame = this.frame) {
      const code = skipBlank(cursor, frame.parent ? undefined : frame.closer);
      if (cursor.comment && !this.beginsMember(frame, code)) checkCommentsPlace(cursor, frame, this.last);
      if (cursor.fault) break;
      if (code === frame.closer) this.readCloser(frame);
      else if (isComma(code) || this.isSemicolon(frame, code)) this.readComma(frame, code);
      else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) this.readWrongCloser(frame);
      else if (this.isEnd(code)) this.addMissingClosers(frame);
      else this.readMember(frame, code);
    }
    if (cursor.leftUnescaped && cursor.quotedComma !== undefined)
      cursor.fail("unclear-quote", cursor.quotedComma);
    // Only a writer who quotes nothing, not even plain text, means a name such as `order_id` as text.
    if (cursor.variables && (this.hasQuotes || cursor.variables.count === cursor.bareWords))
      cursor.fault ??= cursor.variables.first;
    return this;
  }

  private beginsMember({ closer }: Frame, code: number): boolean {
    return !(
      isComma(code) ||
      code === closer ||
      code === CLOSE_BRACE ||
      code === CLOSE_BRACKET ||
      this.isEnd(code)
    );
  }

  private readMember(frame: Frame, first: number): void {
    const { cursor } = this;
    const inObject = frame.closer === CLOSE_BRACE;
    const lacksComma = this.last === "value" || this.last === "word";
    const start = cursor.at;
    let code = first;
    if (lacksComma) {
      // Python joins `("a" "b")` into one string, and words without commas are prose.
      if (frame.closer === CLOSE_PAREN || (this.last === "word" && !inObject))
        return cursor.fail("expected-comma");
      if (inObject && !isQuote(first) && first < 0x41) return this.failAtMark();
      if (!inObject && maySplitNumber(cursor.text, start, frame)) return cursor.fail("expected-comma");
      cursor.note("missing-comma");
    }
    if (inObject) {
      const key = this.keys.read(cursor, first);
      if (key === undefined) return;
      frame.key = key;
      code = skipBlank(cursor);
    }
    frame.memberStart = start;

    this.hasQuotes ||= isQuote(first) || isQuote(code);
    const closer = closerOf(code);
    if (closer !== undefined) this.open(frame, closer);
    else this.readLeaf(frame, code);
    if (lacksComma && !inObject && this.last === "word") cursor.fail("expected-comma", start);
  }

  private failAtMark(): void {
    this.cursor.fail(this.cursor.text.startsWith("..", this.cursor.at) ? "ellipsis" : "expected-comma");
  }

  private readLeaf(frame: Frame, code: number): void {
    const { cursor } = this;
    this.last = "value";
    let value: unknown = isQuote(code) ? readString(cursor, frame.closer) : readScalar(cursor, frame.closer);
    if (value === undefined && !cursor.fault) {
      this.last = "word";
      value = readBareWord(cursor, frame);
    }
    if (value === undefined) {
      if (cursor.fault) cursor.fault = { ...cursor.fault, path: pathOfNext(frame) };
      return;
    }
    // The `12` at the very end may be the start of `1250`.
    if (!isQuote(code) && cursor.at === cursor.text.length && !cursor.options.stopped)
      return cursor.fail("cut-off");
    if (cursor.unclearEscape && cursor.warnings.length < MAX_WARNINGS) {
      cursor.warnings.push(unclearEscapeIssue(pathOfNext(frame)));
      cursor.unclearEscape = false;
    }
    if (typeof value === "string") cursor.mayHoldPlaceholder ||= mayBePlaceholder(value);
    const earlier = put(frame, value);
    if (earlier !== undefined) checkRepeat(cursor, frame, earlier, value);
  }

  private isSemicolon({ closer }: Frame, code: number): boolean {
    const { text, at } = this.cursor;
    return code === SEMICOLON && closer === CLOSE_BRACE && this.last === "value" && isSemicolonAt(text, at);
  }

  private readComma(frame: Frame, code: number): void {
    const { cursor } = this;
    if (this.last === "opener" || this.last === "comma") {
      // In a list, the gap may be where an item should have been.
      if (frame.closer !== CLOSE_BRACE) return cursor.fail("expected-value");
      cursor.note("extra-comma");
    }
    if (code !== COMMA) cursor.note(code === SEMICOLON ? "semicolon" : "full-width-punctuation");
    this.last = "comma";
    this.lastComma = cursor.at++;
  }

  private open(parent: Frame | undefined, closer: Closer): Frame {
    const { cursor } = this;
    const frame = openFrame(parent, closer);
    if (frame.depth > cursor.options.maxDepth) cursor.fail("too-deep");
    if (closer === CLOSE_PAREN) cursor.note("tuple");
    cursor.at = skipSpace(cursor.text, cursor.at + 1);
    if (closer === CLOSE_BRACE && cursor.text.charCodeAt(cursor.at) === OPEN_BRACE) {
      cursor.note("doubled-brace", cursor.at++);
      frame.doubled = true;
    }
    this.last = "opener";
    this.frame = frame;
    return frame;
  }

  private readCloser(frame: Frame): void {
    const { cursor } = this;
    const { text } = cursor;
    // `(5)` is a number in parentheses, or an accountant's minus five.
    if (frame.closer === CLOSE_PAREN && frame.content.length === 1 && this.last !== "comma")
      return cursor.fail("not-a-value");
    const at = cursor.at++;
    if (frame.doubled) {
      const second = skipSpace(text, cursor.at);
      if (text[second] === "}") cursor.at = second + 1;
    }
    this.close(frame);
    if (frame.parent || frame.closer !== CLOSE_BRACE) return;

    const comma = skipSpace(text, cursor.at);
    if (text[comma] === "," && isQuotedKeyAt(text, skipSpace(text, comma + 1))) {
      cursor.note("early-closer", at);
      this.frame = frame;
    }
  }

  private close({ parent, replaces, content }: Frame): void {
    if (this.last === "comma") this.cursor.note("trailing-comma", this.lastComma);
    if (parent && replaces !== undefined) checkRepeat(this.cursor, parent, replaces, content);
    this.last = "value";
    this.frame = parent;
  }

  private readWrongCloser(frame: Frame): void {
    const { cursor } = this;
    const meanings = possibleMeanings(cursor, frame);
    const meaning = meanings.includes(this.preferred) ? this.preferred : meanings[0];
    // `{"a": [}` may have lost its items along with its closer.
    if (meaning === undefined || this.last === "opener") return cursor.fail("unclear-closer");
    if (!cursor.options.stopped && mayHideCut(cursor.text, cursor.at, meanings)) {
      cursor.at = cursor.text.length;
      return cursor.fail("cut-off");
    }
    this.wrongCloser ??= cursor.at;
    cursor.note(meaning === "stray" ? "stray-closer" : "mismatched-closer", cursor.at++);
    if (meaning === "lost-opener") put(frame, [(frame.content as Record<string, unknown>)[frame.key]]);
    else if (meaning !== "stray") this.close(frame);
    if (meaning === "parent" && frame.parent) this.close(frame.parent);
  }

  private isEnd(code: number): boolean {
    if (code === END) return true;
    return (code === BACKTICK || code === LESS_THAN) && matchesAt(END_MARK, this.cursor.text, this.cursor.at);
  }

  private addMissingClosers(innermost: Frame): void {
    const { cursor } = this;
    const { text, options } = cursor;
    const endedByItself = options.stopped || (options.fenced && matchesAt(CLOSING_FENCE, text, cursor.at));
    if (!endedByItself || this.last !== "value") return cursor.fail("cut-off");
    // A closer at the left margin of an indented value is the outermost, so the one that is missing is further up.
    const last = skipSpaceBack(text, cursor.at) - 1;
    const endsAtMargin = /\n[}\]]/.test(text.slice(last - 1, last + 1));
    if (endsAtMargin && /\n[ \t]/.test(text.slice(this.start, last)))
      return cursor.fail("unclear-closer", last);
    for (let frame: Frame | undefined = innermost; frame; frame = frame.parent) {
      cursor.note("missing-closer");
      this.close(frame);
    }
  }
}
