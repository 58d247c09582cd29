import fc from "fast-check";

const escapeFor = (quote: string, text: string) =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|['`]/g, (mark) => {
      if (mark === '\\"') return quote === '"' ? mark : '"';
      return mark === quote ? `\\${mark}` : mark;
    });

const QUOTES = {
  double: (text: string) => JSON.stringify(text),
  single: (text: string) => `'${escapeFor("'", text)}'`,
  backtick: (text: string) => (text === "" ? '""' : `\`${escapeFor("`", text)}\``),
  curly: (text: string) => (/[“”"]/.test(text) ? JSON.stringify(text) : `“${escapeFor('"', text)}”`),
  triple: (text: string) => `"""${escapeFor('"', text)}"""`,
  raw: (text: string) =>
    JSON.stringify(text).replace(/\\./g, (escape) => ({ "\\n": "\n", "\\t": "\t" })[escape] ?? escape),
};

export const dialect = fc.record({
  quotes: fc.constantFrom(...(Object.keys(QUOTES) as (keyof typeof QUOTES)[])),
  bareKeys: fc.boolean(),
  python: fc.boolean(),
  commas: fc.constantFrom("plain", "trailing", "missing", "wide"),
  comment: fc.constantFrom("", "", ' // it\'s "fine"', " /* ] { */", " # see [2]"),
  newline: fc.constantFrom("", "\n", "\r\n"),
});

export type Dialect = typeof dialect extends fc.Arbitrary<infer T> ? T : never;

/** Writes a value as a model with these habits would. */
export function write(value: unknown, style: Dialect, indent = ""): string {
  if (typeof value === "string") return QUOTES[style.quotes](value);
  if (value === null) return style.python ? "None" : "null";
  if (typeof value === "boolean" && style.python) return value ? "True" : "False";
  if (typeof value !== "object") return JSON.stringify(value);

  const inner = style.newline && `${indent}  `;
  const key = (name: string) =>
    style.bareKeys && /^[a-z_]+$/.test(name)
      ? name
      : QUOTES[style.quotes === "triple" || style.quotes === "raw" ? "double" : style.quotes](name);
  const members = Array.isArray(value)
    ? value.map((item) => write(item, style, inner))
    : Object.entries(value).map(
        ([name, item]) => `${key(name)}${style.commas === "wide" ? "：" : ": "}${write(item, style, inner)}`,
      );
  // On one line, strings without commas between them can often be cut in more than one way.
  const comma = style.commas === "wide" ? "，" : style.commas === "missing" && style.newline ? "" : ",";
  const lineEnd = style.newline ? style.comment + style.newline : " ";
  const body = members.map(
    (member, index) =>
      inner + member + (index < members.length - 1 || style.commas === "trailing" ? comma : "") + lineEnd,
  );
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return members.length === 0
    ? `${open}${close}`
    : `${open}${style.newline}${body.join("")}${indent}${close}`;
}

/** What stands before and after the value. */
export const wrapper = fc.constantFrom(
  ["", ""],
  ["\ufeff \n", "\n"],
  ["```json\n", "\n```"],
  ["````\n", ""],
  ["Sure! Here's what I found [1], with {{name}} left as it was:\n\n", "\n\nThat's all (see [2])."],
  ['I read the "final" draft.\n```json\n', "\n```\nAsk if you'd like more :-}"],
  ['<think>Maybe {"a": 1}, or [2, 3</think>\n', ""],
  ['First I thought of {"a": 1}.\n</think>\n\n', ""],
  ["<tool_call>\n", "\n</tool_call>"],
  [
    '<|channel|>analysis<|message|>{"a": 1}?<|end|><|start|>assistant<|channel|>final<|message|>',
    "<|return|>",
  ],
);
