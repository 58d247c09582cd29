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
