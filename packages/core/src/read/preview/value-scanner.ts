import { isQuote, isSpace } from "../repair/marks.js";
import { OpenString } from "./open-string.js";
import { PartialValue } from "./partial-value.js";

const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]", "(": ")" };
const NUMBER = /^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const LITERAL = /^(?:[Tt]rue|[Ff]alse|null|None)$/;
const PLAIN_KEY = /^[a-z_]\w{0,99}$/i;

/** Reads what follows one opening bracket, a character at a time. */
export class ValueScanner {
  readonly partial = new PartialValue();
  status: "open" | "closed" | "prose" | "too-deep" = "open";
  /** It holds a key or a string, which `[1]` and `{name}` do not. */
  isData = false;
  scalars = 0;
  /** The characters read so far. */
  length = 1;
  private expects: "member" | "colon" | "value" | "comma" = "member";
  private string: OpenString | undefined;
  private comment: "" | "/" | "line" | "block" | "*" = "";
  private word = "";
  /** The white space that ends the word so far. */
  private gap = "";
  private isPhrase = false;

  constructor(
    opener: string,
    private readonly maxDepth: number,
    /** The real reader reads this far in the same way. Any guess ends that. */
    public isCertain: boolean,
  ) {
    this.readMark(opener);
  }

  get inText(): boolean {
    return this.string !== undefined || this.comment !== "";
  }

  read(char: string): void {
    this.length++;
    if (this.status !== "open" || (this.string && this.readString(this.string, char))) return;
    if ((this.comment && this.readComment(char)) || (this.word && this.readWord(char))) return;
    if (this.status !== "open" || isSpace(char.charCodeAt(0))) return;
    if (char.trim() === "") this.isCertain = false;
    else this.readMark(char);
  }

  private get awaitsKey(): boolean {
    return this.partial.open.at(-1)?.closer === "}" && this.expects !== "value";
  }

  private readMark(char: string): void {
    const closer = CLOSERS[char];
    if (char === "," || char === "，") this.step(this.expects === "comma", "member");
    else if (char === ":" || char === "：") {
      this.isData ||= this.expects === "colon";
      this.step(this.expects === "colon", this.expects === "colon" ? "value" : this.expects);
    } else if ("}])".includes(char)) this.close(char);
    else if (char === "/" || char === "#") {
      this.comment = char === "/" ? "/" : "line";
      this.isCertain = false;
    } else if (closer) this.open(closer);
    else {
      this.step(this.expects === "member" || this.expects === "value", this.expects);
      if (isQuote(char.charCodeAt(0))) this.openString(char);
      else this.word = char;
    }
  }

  private open(closer: string): void {
    if (this.awaitsKey) return this.doubt();
    this.step(this.expects !== "comma", "member");
    this.isCertain &&= closer !== ")";
    if (this.partial.open.length >= this.maxDepth) this.status = "too-deep";
    else this.partial.begin(closer);
  }

  private close(char: string): void {
    const { open } = this.partial;
    if (char !== open.at(-1)?.closer || this.expects === "colon" || this.expects === "value") {
      this.doubt();
      if (char === ")" || this.status === "prose") return;
    }
    this.partial.end();
    this.expects = "comma";
    if (open.length === 0) this.status = "closed";
  }

  private openString(quote: string): void {
    this.string = new OpenString(quote);
    this.isCertain &&= quote !== "`";
    if (this.awaitsKey) return;
    this.isData = true;
    this.partial.show("");
  }

  private readString(string: OpenString, char: string): boolean {
    const { length } = string.text;
    const goesOn = string.read(char);
    if (string.text.length > length && !this.awaitsKey) this.partial.show(string.text);
    if (goesOn) return true;
    this.string = undefined;
    this.isCertain &&= !string.hasInnerQuote;
    if (this.awaitsKey) this.setKey(string.text);
    else this.add(string.text);
    return false;
  }

  private readComment(char: string): boolean {
    const { comment } = this;
    if (comment === "/") this.comment = char === "/" ? "line" : char === "*" ? "block" : "";
    else if (comment === "line") this.comment = char === "\n" || char === "\r" ? "" : "line";
    else this.comment = char === "*" ? "*" : comment === "*" && char === "/" ? "" : "block";
    if (comment !== "/" || this.comment) return true;
    this.word = "/";
    return false;
  }

  /** A word that is no number or literal runs on over spaces, as in `{city: New York}`. */
  private readWord(char: string): boolean {
    const { word, awaitsKey } = this;
    const isGap = char === " " || char === "\t";
    const ends = /[,，{}[\]()"\n\r]/.test(char) || (awaitsKey && /[:：]/.test(char));
    // Checked once a word, since a check costs its length.
    const mayEnd = !this.isPhrase && (isGap || char === "/");
    if (
      !ends &&
      !(mayEnd && !awaitsKey && toScalar(word) !== undefined) &&
      !(this.gap && /[/#]/.test(char))
    ) {
      this.isPhrase ||= mayEnd;
      if (!isGap) this.word += this.gap + char;
      this.gap = isGap ? this.gap + char : "";
      return true;
    }
    this.word = this.gap = "";
    this.isPhrase = false;
    const scalar = toScalar(word);
    if (awaitsKey) {
      this.isCertain &&= PLAIN_KEY.test(word);
      this.setKey(word);
    } else {
      if (scalar === undefined) this.doubt();
      this.add(scalar === undefined ? word : scalar);
    }
    return false;
  }

  private setKey(key: string): void {
    const top = this.partial.open.at(-1);
    if (!top || Array.isArray(top.members)) return;
    this.isCertain &&= !top.members.has(key);
    top.key = key;
    this.expects = "colon";
  }

  private add(value: unknown): void {
    this.partial.add(value);
    this.scalars++;
    this.expects = "comma";
  }

  private step(isExpected: boolean, next: ValueScanner["expects"]): void {
    this.isCertain &&= isExpected;
    this.expects = next;
  }

  /** What is not JSON is a slip inside data, and otherwise shows that the bracket was prose. */
  private doubt(): void {
    this.isCertain = false;
    if (!this.isData) this.status = "prose";
  }
}

function toScalar(word: string): number | boolean | null | undefined {
  if (NUMBER.test(word)) return Number(word);
  if (!LITERAL.test(word)) return undefined;
  return /^n/i.test(word) ? null : /^t/i.test(word);
}
