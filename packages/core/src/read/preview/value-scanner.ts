import { isQuote, isSpace } from "../text/marks.js";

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

interface Container {
  readonly closer: string;
  readonly members: unknown[] | Map<string, unknown>;
  /** In an object, the key whose value is awaited. */
  key?: string | undefined;
}

/** A value under construction. Closed containers never change, so that copies can share them. */
class PartialValue {
  readonly open: Container[] = [];
  changed = false;
  /** The open string, or in the end the whole value. */
  private innermost: unknown;

  begin(closer: string): void {
    this.open.push({ closer, members: closer === "}" ? new Map() : [] });
    this.changed = true;
  }

  show(text: string): void {
    this.innermost = text;
    this.changed = true;
  }

  add(value: unknown): void {
    const top = this.open.at(-1);
    // A string or container is on show before it ends.
    this.changed ||= this.innermost === undefined;
    this.innermost = top ? undefined : value;
    if (!top) return;
    if (Array.isArray(top.members)) top.members.push(value);
    else if (top.key !== undefined) top.members.set(top.key, value);
    top.key = undefined;
  }

  end(): void {
    const top = this.open.pop();
    if (!top) return;
    this.innermost = build(top, undefined);
    this.add(this.innermost);
  }

  copy(): unknown {
    this.changed = false;
    return this.open.reduceRight((inner: unknown, container) => build(container, inner), this.innermost);
  }
}

function build({ members, key }: Container, last: unknown): unknown {
  if (Array.isArray(members)) return last === undefined ? [...members] : [...members, last];
  // `fromEntries` defines its keys, so `__proto__` runs no setter.
  return Object.fromEntries(last === undefined || key === undefined ? members : [...members, [key, last]]);
}

const ESCAPES: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const PARTIAL_ESCAPE = /^\\(?:u[\da-fA-F]{0,3})?$/;
const UNICODE_ESCAPE = /^\\u[\da-fA-F]{4}$/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Decodes a quoted string a character at a time. */
class OpenString {
  /** Only ever appended to: looking into it would flatten it, at a cost that grows with its length. */
  text = "";
  /** It held an unescaped quote, so where it ends is a guess. */
  hasInnerQuote = false;
  private readonly closers: string;
  private escape = "";
  private highSurrogate = "";
  /** A quote that ends the string, unless a word goes on after it as in `'it's'`. */
  private quote = "";
  private inQuotation = false;

  constructor(opener: string) {
    this.closers = ["‘’‚‛", "“”„"].find((family) => family.includes(opener)) ?? opener;
  }

  /** False if the string ended before this character. */
  read(char: string): boolean {
    if (this.quote) {
      if (!WORD_CHARACTER.test(char) && (!this.inQuotation || /[,}\]\n]/.test(char))) {
        this.text += this.highSurrogate;
        return false;
      }
      this.append(this.quote);
      this.inQuotation = !this.inQuotation && !"'’".includes(this.quote);
      this.hasInnerQuote = true;
      this.quote = "";
    }
    if (this.escape && this.readEscape(char)) return true;
    if (char === "\\") this.escape = char;
    else if (this.closers.includes(char)) this.quote = char;
    else this.append(char);
    return true;
  }

  /** False if the character shows that there was no escape, as in `C:\users`. */
  private readEscape(char: string): boolean {
    const escape = this.escape + char;
    this.escape = PARTIAL_ESCAPE.test(escape) ? escape : "";
    if (this.escape) return true;
    if (UNICODE_ESCAPE.test(escape)) this.append(String.fromCharCode(Number.parseInt(escape.slice(2), 16)));
    else if (escape.length === 2 && `bfnrt"'\\/${this.closers}`.includes(char))
      this.append(ESCAPES[char] ?? char);
    else {
      this.append(escape.slice(0, -1));
      return false;
    }
    return true;
  }

  private append(piece: string): void {
    const isHigh = piece >= "\ud800" && piece <= "\udbff";
    this.text += this.highSurrogate + (isHigh ? "" : piece);
    this.highSurrogate = isHigh ? piece : "";
  }
}
