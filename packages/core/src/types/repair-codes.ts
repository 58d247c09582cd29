/** Names a kind of repair, such as `"trailing-comma"`. List codes in `tolerance` to allow only those. */
export type RepairCode = TextRepairCode | AlignCode;

/**
 * Which repairs a reply may need and still be accepted.
 *
 * - `"strict"`: none, so it must be one JSON document.
 * - `"fenced"`: that document may stand alone in a code fence.
 * - `"repair"`: all of them.
 * - A list of codes: just those.
 */
export type Tolerance = "strict" | "fenced" | "repair" | readonly RepairCode[];

/** The changes made to a reply's text. `docs/reference/repairs.md` has an example of each. */
export const TEXT_REPAIR_CODES = [
  // Around the value
  "prose",
  "fence",
  "reasoning",
  "wrapper",
  "text-call",
  "repeated-value",
  "other-value",
  "joined-values",
  // Between its parts
  "comment",
  "white-space",
  "trailing-comma",
  "missing-comma",
  "extra-comma",
  "semicolon",
  "full-width-punctuation",
  // Strings and keys
  "single-quotes",
  "curly-quotes",
  "backtick-quotes",
  "triple-quotes",
  "inner-quote",
  "lost-quote",
  "control-character",
  "invalid-escape",
  "needless-escape",
  "kept-backslash",
  "bare-key",
  "bare-word",
  // Other values
  "literal-spelling",
  "number-spelling",
  "tuple",
  // Brackets
  "doubled-brace",
  "stray-closer",
  "early-closer",
  "mismatched-closer",
  "missing-closer",
  // The value as a whole
  "escaped-json",
  "jsonrepair",
] as const;

export type TextRepairCode = (typeof TEXT_REPAIR_CODES)[number];

/** The changes that make a value fit its schema. They are public: add codes, never rename one. */
export const ALIGN_CODES = [
  "quoted-number",
  "quoted-boolean",
  "quoted-null",
  "boolean-word",
  "number-separators",
  "number-to-string",
  "to-bigint",
  "to-date",
  "enum-spelling",
  "key-spelling",
  "json-in-string",
  "envelope",
  "item-to-list",
  "list-to-item",
  "null-to-absent",
  "empty-to-absent",
  "dotted-keys",
  "reshaped-list",
] as const;

export type AlignCode = (typeof ALIGN_CODES)[number];
