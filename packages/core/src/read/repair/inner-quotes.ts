import {
  beginsLine,
  breaksLine,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  type Closer,
  FULL_STOP,
  isColon,
  isComma,
  isCommentAt,
  isDigit,
  isKeyAt,
  isQuote,
  isQuotedKeyAt,
  isScalarAt,
  isSemicolonAt,
  matchesAt,
  skipSpace,
  skipSpaceBack,
} from "../text/marks.js";

const BEFORE_QUOTATION = /[\s([{,:=+—–，：（“„]/;
const APOSTROPHE_IN_WORD = /(?<=[\p{L}\p{N}])['’](?=\p{L})|(?<=\p{L} )['’](?=\d0s)/uy;
/** No space comes before a quotation in Chinese and Japanese, or after a tag, a star or an escaped line break. */
const UNSPACED_QUOTATION = /(?<=[\u3001\u3002\u3040-\u30ff\u4e00-\u9fff>*]|\\n)["'][\p{L}\p{N}]/uy;
/** What stands between two strings that a program would join. */
const JOINT = /^(?:\s*\n\s*|\s*\+\s+|\s+\+(?:\s.*\s\+)?\s*)$/;
const AFTER_CLOSER = /.(?:[ \t]*(?:[,}\]\r\n]|```|$))/y;
const AFTER_ITEM = /.\s*(?:[,\]]|$)/y;
/** In `["size 10" 2 "pack"]`, what looks like an item may be the middle of one string. */
const WORD_BETWEEN_QUOTES = /(?:[\w.+-]{1,99}|\[[^"'\]\n]{0,99}\]) {1,9}["']/y;
const VALUE_END = /```|<\/\w+>\s*$/y;

export type QuoteRole = "ends" | "inner" | "unclear";

/**
 * Tells a string's closing quote from the unescaped ones inside it.
 *
 * An inner quote either pairs with another (`"the "quiet" coach"`) or clings to a word (`"9" tin"`).
 * A lost quote leaves the next string's opening quote unpaired and clinging to nothing,
 * so that string never ends, and is refused instead of swallowing its neighbours.
 */
export class InnerQuotes {
  /** Where the open inner quotation began. */
  private opened: number | undefined;
  private hasQuotation = false;
  private clinging = 0;
  /** The string quotes an object, so `"key":` inside it is no sign of a lost quote. */
  private quotesObject = false;

  constructor(
    private readonly text: string,
    private readonly start: number,
    private readonly closer: Closer,
  ) {}

  /** Every inner quote so far has its pair, and none belongs to a quoted object. */
  get isBalanced(): boolean {
    return this.opened === undefined && this.clinging === 0 && !this.quotesObject;
  }

  roleAt(at: number): QuoteRole {
    const { text } = this;
    if (matchesAt(APOSTROPHE_IN_WORD, text, at)) return "inner";
    const next = skipSpace(text, at + 1);
    if (this.opened !== undefined) return this.closeQuotation(this.opened, at, next);

    const mayOpen = at === this.start + 1 || text[at - 1] === text[at] || mayOpenQuotation(text, at);
    const role = this.roleByWhatFollows(at, next, mayOpenQuotation(text, at));
    if (role !== "inner") return role;
    if (mayOpen || text[at] === "“" || matchesAt(UNSPACED_QUOTATION, text, at)) {
      this.opened = at;
      this.hasQuotation = true;
      this.quotesObject ||= this.markBefore(at) === "{";
    } else this.clinging++;
    return "inner";
  }

  private closeQuotation(opened: number, at: number, next: number): QuoteRole {
    const { text } = this;
    this.opened = undefined;

    // `["a:"true,"b"]` has lost a comma: what looks like a quotation is the item between two strings.
    if (this.closer !== CLOSE_BRACE && /[,{[]/.test(this.markBefore(at)) && startsValue(text, opened + 1))
      return "unclear";
    // Two items in a row have each lost a quote.
    if (this.closer !== CLOSE_BRACE && this.markBefore(at) === "," && beginsLine(text, at)) return "unclear";
    if (this.quotesObject) return "inner";
    const mayBeJoint = text[opened - 1] === " " && at - opened < 200;
    if (mayBeJoint && JOINT.test(text.slice(opened + 1, at))) return "unclear";
    const code = text.charCodeAt(next);
    const beginsMember =
      this.markBefore(opened) === "," || breaksLine(text, skipSpaceBack(text, opened), opened);
    if (isColon(code) && beginsMember) return "unclear";
    return isComma(code) && isQuotedKeyAt(text, skipSpace(text, next + 1)) ? "unclear" : "inner";
  }

  private roleByWhatFollows(at: number, next: number, mayOpen: boolean): QuoteRole {
    const { text } = this;
    const code = text.charCodeAt(next);
    if (next === text.length || code === this.closer) return "ends";
    if (code === CLOSE_BRACE || code === CLOSE_BRACKET) return endsIf(matchesAt(AFTER_CLOSER, text, next));
    if (isComma(code)) return endsIf(this.endsBeforeComma(at, skipSpace(text, next + 1)));
    if (isCommentAt(text, next)) return endsIf(next > at + 1 || !mayOpen);
    const inObject = this.closer === CLOSE_BRACE;
    if (inObject && isSemicolonAt(text, next)) return endsIf(!mayOpen && this.clinging % 2 === 0);
    if (inObject && this.startsMember(at, next)) return "ends";
    if (!inObject && this.startsItem(at, next)) return this.roleBeforeItem(at, next, mayOpen);
    if (!inObject && isColon(code) && startsValue(text, skipSpace(text, next + 1))) return "ends";
    if (mayOpen || this.clinging % 2 === 1) return "inner";
    return endsIf(isColon(code) || breaksLine(text, at, next) || matchesAt(VALUE_END, text, next));
  }

  /** With no comma and no key to go by, a list shows where a string ends only if that string is plain. */
  private roleBeforeItem(at: number, next: number, mayOpen: boolean): QuoteRole {
    const { text } = this;
    if (this.clinging > 0) return "unclear";
    if (breaksLine(text, at, next)) return "ends";
    if (!mayOpen) return this.hasQuotation || matchesAt(WORD_BETWEEN_QUOTES, text, next) ? "unclear" : "ends";
    // `["a " "b"]` is two strings, or one with a quoted space; `split(" ")` is code.
    return /\w[(=]/.test(text.slice(at - 2, at)) || !isQuote(text.charCodeAt(next)) ? "inner" : "unclear";
  }

  /** `next` is the first mark after the comma. */
  private endsBeforeComma(at: number, next: number): boolean {
    const { text } = this;
    const inObject = this.closer === CLOSE_BRACE;
    const mayQuoteComma = inObject && /[(= ]/.test(text.charAt(at - 1));
    if (this.clinging % 2 === 0 && !mayQuoteComma) return true;
    if (next === text.length || /[,}\]]/.test(text.charAt(next)) || isCommentAt(text, next)) return true;
    return inObject ? isKeyAt(text, next) : startsValue(text, next);
  }

  private startsMember(at: number, next: number): boolean {
    return next > at + 1
      ? isKeyAt(this.text, next)
      : this.text[next] === this.text[at] && isQuotedKeyAt(this.text, next);
  }

  private startsItem(at: number, next: number): boolean {
    const { text } = this;
    if (text[next] !== text[at]) return next > at + 1 && startsValue(text, next);
    // In `["12"", "14""]` the first of two quotes is an inch mark, and the second ends the item.
    const mayBeInner = this.clinging % 2 === 1 || !breaksLine(text, at, next);
    return !(mayBeInner && matchesAt(AFTER_ITEM, text, next));
  }

  private markBefore(at: number): string {
    return this.text.charAt(skipSpaceBack(this.text, at) - 1);
  }
}

/** A quotation begins after a space or an opening mark, not in the middle of a word. */
export function mayOpenQuotation(text: string, at: number): boolean {
  const code = text.charCodeAt(at - 1);
  const endsWord = (code >= 0x61 && code <= 0x7a) || isDigit(code) || code === FULL_STOP;
  return !endsWord && BEFORE_QUOTATION.test(text.charAt(at - 1));
}

function startsValue(text: string, at: number): boolean {
  return isQuote(text.charCodeAt(at)) || text[at] === "{" || text[at] === "[" || isScalarAt(text, at);
}

function endsIf(ends: boolean): QuoteRole {
  return ends ? "ends" : "inner";
}
