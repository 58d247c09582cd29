import { matchesAt } from "../text/marks.js";

/** What a valid escape stands for: what JSON says, or a backslash and the mark after it. */
type EscapeMeaning = "escape" | "backslash" | "unclear";

/** LaTeX commands that, less their first letter, are no word. */
const COMMANDS =
  "b(?:ar|egin|eta|inom|oxed|ig+[lr]?|ig(?:cap|cup|oplus|otimes|vee|wedge)|mod|old(?:symbol)?|ot|ullet|ecause|ackslash|f|m)" +
  "|f(?:rac|orall|box|lat|rown|ootnote)" +
  "|r(?:ho|ight(?:arrow|leftharpoons)?|angle|ceil|floor|[vV]ert|brace|brack|ef(?=\\{)|m(?=[ {]))" +
  "|t(?:imes|heta|ilde|frac|binom|herefore|riangle(?:q|left|right|down)?|ext(?:bf|it|rm|tt|sf|sc|style|color)|(?:ext|ag)(?= ?\\{))" +
  "|n(?:abla|otin|onumber|olimits|oindent|ewline|ewcommand|[lg]eq|subseteq|earrow)" +
  // Code is indented with tabs, but no one begins a word that takes an argument with these.
  "|[bfr][a-z]{2,20}(?=\\{)";
/** These are also a tab or a line break before `o`, `an`, `e`, `mid` and so on. */
const SHORT_COMMANDS = "t(?:o|op|anh?|au)|n(?:e|eq|eg|u|i|ot|mid|less|exists|parallel|sim|cong)";
const FOLDERS =
  "t(?:e?mp|ests?|ools?|ables?|asks|emplates?|arget|raining|odo)|n(?:ew|ews|otes|ode|odejs|ode_modules|ginx|etwork)";

const COMMAND = new RegExp(`\\\\(?:${COMMANDS})(?![A-Za-z])`, "y");
const SHORT_COMMAND = new RegExp(`\\\\(?:${SHORT_COMMANDS})(?![A-Za-z])`, "y");
const FOLDER = new RegExp(`\\\\(?:(?:${FOLDERS})(?![a-z])|[bfr][a-z]{2})`, "y");
const SUSPECT = new RegExp(
  `\\\\(?:[bf]|u000[8cC]|r[a-zV]|(?:${COMMANDS}|${SHORT_COMMANDS}|${FOLDERS})(?![a-z])|t[a-z][\\w-]{0,99}\\.\\w{1,4}(?:"|$))` +
    "|(?<=\\b[A-Za-z]:|[A-Za-z]%)\\\\[nt][a-z]",
  "y",
);

/** The cheap check: unless it holds, each valid escape in `source` means what JSON says. */
export function mayHideBackslash(source: string): boolean {
  for (let at = source.indexOf("\\"); at >= 0; at = source.indexOf("\\", at + 2)) {
    if (matchesAt(SUSPECT, source, at)) return true;
  }
  return false;
}

/** The backslash and letter that a backspace or a form feed at `at` stands for, if a command begins with them. */
export function commandStart(content: string, at: number): string | undefined {
  const start = content[at] === "\b" ? "\\b" : "\\f";
  return matchesAt(COMMAND, start + content.slice(at + 1, at + 24), 0) ? start : undefined;
}

const SHOWS_LATEX = new RegExp(
  `\\\\(?:[a-zA-Z]{2,20}\\{|(?:${COMMANDS}|alpha|gamma|[dD]elta|pi|sigma|lambda|mu|omega|phi|cdots?|[lc]?dots|div|pm|` +
    "[lg]eq?|approx|equiv|infty|in|sum|int|lim|log|ln|sin|cos|sqrt|left|circ|angle|cup|cap|quad)(?![A-Za-z]))",
);
const MATHS =
  /\$\$[^$]{1,999}\$\$|\$(?:[^\s$]|[^\s$][^$]{0,299}[^\s$]| [^$]{1,299} )\$(?![\w{(])|\\\((?:(?!\\[()]).){1,299}\\\)|\\\[(?:(?!\\[[\]]).){1,299}\\\]/g;
/** `x \ne 0`, `a \to b`, `\tan(x)`: the neighbours make it a formula. */
const IN_FORMULA =
  /(?<=(?:\b[A-Za-z]|[\d)}]) )\\(?:to|neq?|nmid|ni) -?(?:[A-Za-z]\b|[\d(\\])|(?<=[\w)}] ?)\\neq -?(?:[A-Za-z]|\d+)\b(?!:)|(?<!\\[nt])\\tanh?(?:[(^{]| ?\\(?:[^nrt]|theta)| [\dxyA-C]\b)/y;
const SYMBOL_IN_EQUATION = /(?<=^|[=(+*/-] ?)\\(?:tau|nu) ?[=_^]|^\\(?:tau|nu)$/y;
const BEGINS_LINE = /(?<=\\[nt]|[.:] ?|\$\$|\\[[\]]|\\\\ ?)|\\n(?:e|i|eq|mid) ?&?=/y;
const ROW_END = /(?<!\\)\\\\(?:[\s\d&-]|\\n(?![a-z])|\[\d)/y;
const LINE_BREAK = /\\n(?![a-z])/;

const ROOT = String.raw`(?<![\w\\])(?:[A-Za-z]:|(?<![^\s"'(=\x60])(?:\.\.?|~)(?=\\{1,2}[\w.])|%\w{1,40}%|HK[A-Z_]{2,20}|\\\\[\w.$-]{1,60})`;
const NAME = String.raw`[^\\\s"'<>|:*?]{1,99}`;
/** A backslash and a name. `\n` is a line break after the end of a sentence, or before anything but a small letter. */
const STEP = String.raw`(?!\\n(?![a-z\d])|\\r\\n|(?<=\w[.,;!])\\n)\\{1,2}${NAME}`;
const PATH = new RegExp(`${ROOT}(?:${STEP}(?:(?<![.,;!])(?: ${NAME}){1,2}(?=${STEP}))?){1,40}`, "g");
const STARTS_AS_PATH = new RegExp(`^${ROOT}\\\\`);
const DRIVE = /^(?:[C-PR-Zc-e]:|%\w+%)\\[a-z]{2}/;
const RELATIVE_FILE = /^[\w-]+(?:\\[a-z][\w-]+)+\.[a-z]\w{0,3}$/;

const INVALID_STEP = /\\(?![bfnrt]|u[\da-fA-F]{4})[^/]/;
const AFTER_NAME = /(?<=\\(?![bfnrt])[A-Za-z][\w-]{2,40}(?:\\[\w-]{1,40}){0,9})/y;

const PATTERN_START = /^(?:\^|\(\?|\/|[([]*\\[bdswDSW](?![a-z]{2})|\[[^\] ]+\][+*{])/;
const WORD_BOUNDARIES = /(?<!\\b)\\b(?!\\b).{1,999}?(?<!\\b|\\)\\b(?!\\b)/;
const BOUNDARY = /(?<!\\b)\\b(?:[a-zA-Z]{2}|[([]|\\\\[dw])|(?<=[\w)\]+*}]{2})(?<!\\b)\\b$/y;
/** A string that is one command or one account, such as `\fine` or `CORP\rita`. */
const LONE_NAME = /(?:^\\f|(?<=^[A-Z]{2,15})\\[fr])[a-z][a-z.]{1,30}$/y;
/** In `C:\tmp and run\nthen`, the path may have ended at the space. */
const AFTER_WORDS = /(?<= [a-z]{1,99})\\n/y;

/** Tells what the escapes of one string mean, where its writer may not have doubled the backslashes. */
export class Backslashes {
  private readonly inPath = new Map<number, EscapeMeaning>();
  /** The formula that each backslash stands in. */
  private readonly inMaths = new Map<number, string>();
  /** The string is one path or one pattern, in which nothing was escaped. */
  private readonly isVerbatim: boolean;
  private readonly showsLatex: boolean;
  /** Its invalid escapes show that the LaTeX was not escaped. */
  private readonly isLatex: boolean;
  private readonly hasBoundaries: boolean;

  /** `invalid` holds the mark after each backslash that begins no escape. */
  constructor(
    private readonly raw: string,
    private readonly invalid: string,
  ) {
    const isPath = STARTS_AS_PATH.test(raw);
    const isOneWord = !/[\s\u3001\u3002\uff0c]/.test(raw);
    for (const { 0: path, index } of raw.matchAll(PATH)) {
      const meaning = this.meaningOfPath(path, index);
      if (meaning !== "escape") markBackslashes(this.inPath, path, index, meaning);
    }
    for (const { 0: maths, index } of raw.matchAll(MATHS)) markBackslashes(this.inMaths, maths, index, maths);
    const showsLatex = this.inPath.size === 0 && (SHOWS_LATEX.test(raw) || this.inMaths.size > 0);
    this.showsLatex = showsLatex;
    this.isLatex = showsLatex && invalid !== "";
    this.hasBoundaries = WORD_BOUNDARIES.test(raw);
    this.isVerbatim =
      invalid !== "" &&
      !showsLatex &&
      (PATTERN_START.test(raw) || (isOneWord && (isPath || /[A-Za-z]/.test(invalid))));
  }

  /** For `\b`, `\f`, `\n`, `\r` and `\t`. */
  meaningAt(at: number): EscapeMeaning {
    const { raw } = this;
    if (this.isVerbatim || matchesAt(COMMAND, raw, at)) return "backslash";
    const inPath = this.inPath.get(at);
    if (inPath) return matchesAt(AFTER_WORDS, raw, at) && !matchesAt(FOLDER, raw, at) ? "unclear" : inPath;
    if (matchesAt(SHORT_COMMAND, raw, at)) return this.meaningOfShortCommand(at);
    const mark = raw.charAt(at + 1);
    const beginsWord = /[a-z]/.test(raw.charAt(at + 2));
    if (mark === "b" && (this.hasBoundaries || this.invalid !== "")) return "backslash";
    if (this.isLatex) {
      const indents = mark === "t" && matchesAt(BEGINS_LINE, raw, at);
      return beginsWord && mark !== "n" && !indents ? "backslash" : "escape";
    }
    if (beginsWord && this.followsName(at)) return matchesAt(FOLDER, raw, at) ? "backslash" : "unclear";
    if (raw.length < 260 && RELATIVE_FILE.test(raw)) {
      if (backslashesIn(raw).some((index) => matchesAt(FOLDER, raw, index))) return "backslash";
      if (mark === "t") return "unclear";
    }
    if (this.showsLatex && beginsWord && (mark === "b" || mark === "f")) return "backslash";
    return matchesAt(BOUNDARY, raw, at) || matchesAt(LONE_NAME, raw, at) ? "unclear" : "escape";
  }

  /** For `\\`, which is two backslashes where it begins a network path or ends a row of LaTeX. */
  meaningOfPair(at: number): EscapeMeaning {
    const { raw } = this;
    if (this.inPath.has(at)) return /[\s"'(]|^$/.test(raw.charAt(at - 1)) ? "backslash" : "escape";
    if (this.isVerbatim) return "unclear";
    return this.isLatex && matchesAt(ROW_END, raw, at) ? "backslash" : "escape";
  }

  /** For `\/` and the numbered escapes, which a path or a pattern may hold as they are. */
  isLiteralAt(at: number): boolean {
    return this.isVerbatim || (this.invalid !== "" && this.inPath.has(at) && this.raw[at + 1] !== "u");
  }

  private meaningOfShortCommand(at: number): EscapeMeaning {
    const { raw } = this;
    if (matchesAt(IN_FORMULA, raw, at)) return "backslash";
    const maths = this.inMaths.get(at);
    const isTab = raw[at + 1] === "t";
    const beginsLine = matchesAt(BEGINS_LINE, raw, at);
    if (this.isLatex) return isTab || !beginsLine ? "backslash" : maths ? "unclear" : "escape";
    if (maths === undefined) return matchesAt(SYMBOL_IN_EQUATION, raw, at) ? "unclear" : "escape";
    // Whoever doubles a formula's other backslashes, or lays it out in lines, means a line break.
    if (!isTab && (maths.includes("\\\\") || LINE_BREAK.test(maths))) return "escape";
    return !isTab && beginsLine ? "unclear" : "backslash";
  }

  /** In `src\Main\new`, an invalid escape earlier in the same word shows a path without a root. */
  private followsName(at: number): boolean {
    return this.invalid !== "" && matchesAt(AFTER_NAME, this.raw, at);
  }

  /** `C:\new` is a path, but `A, B or C:\nnone` is not. */
  private meaningOfPath(path: string, index: number): EscapeMeaning {
    if (INVALID_STEP.test(path.replaceAll("\\\\", "/"))) return "backslash";
    if (path.includes("\\\\", 1)) return "escape";
    const steps = backslashesIn(path).filter((at) => at > 0);
    if (steps.some((at) => matchesAt(FOLDER, path, at))) return "backslash";
    if (!DRIVE.test(path)) return "escape";
    if (path.length === this.raw.length) return "backslash";
    const namesFile = /\.[a-z]\w{1,3}\b/.test(path);
    return index === 0 || namesFile || (steps.length > 1 && /\\t/.test(path)) ? "unclear" : "escape";
  }
}

function backslashesIn(text: string): number[] {
  return Array.from(text.matchAll(/\\/g), ({ index }) => index);
}

function markBackslashes<T>(marks: Map<number, T>, span: string, offset: number, mark: T): void {
  for (const at of backslashesIn(span)) marks.set(offset + at, mark);
}
