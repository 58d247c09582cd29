const ESCAPES: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const PARTIAL_ESCAPE = /^\\(?:u[\da-fA-F]{0,3})?$/;
const UNICODE_ESCAPE = /^\\u[\da-fA-F]{4}$/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Decodes a quoted string a character at a time. */
export class OpenString {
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
