/** The changes made to a reply's text. `docs/repairs.md` has an example of each. */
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
