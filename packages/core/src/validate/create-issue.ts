import { clip, printable } from "../json/text.js";
import type { Issue, Path } from "../types/verdict.js";

const MAX_PHRASE = 400;
const MAX_KEY = 200;

type SchemaIssueCode =
  | "missing"
  | "placeholder"
  | "leaked-markup"
  | "wrong-type"
  | "not-an-option"
  | "too-small"
  | "too-big"
  | "wrong-format"
  | "not-a-multiple"
  | "invalid"
  | "unknown-key"
  | "stray-key"
  | "no-known-key"
  | "conflicting-keys"
  | "unclear-escape"
  | "lossy-number"
  | "schema-echo";

export interface IssueWording {
  readonly code: SchemaIssueCode;
  readonly expected?: string;
  readonly received: string;
  readonly suggestion?: string;
  /** In place of `expected …, received …`. */
  readonly message?: string;
}

/** Every text in the issue is short and printable, and no key of it is `undefined`. */
export function createIssue(
  path: Path,
  { code, expected, received, suggestion, message }: IssueWording,
): Issue {
  const wanted = expected === undefined ? undefined : tidy(expected);
  return {
    code,
    path: path.map((step) => (typeof step === "string" ? clip(step, MAX_KEY) : step)),
    message: message === undefined ? `expected ${wanted}, received ${received}` : tidy(message),
    ...(wanted !== undefined && { expected: wanted }),
    received,
    ...(suggestion !== undefined && { suggestion: tidy(suggestion) }),
  };
}

export function missing(expected: string, suggestion: string): IssueWording {
  return {
    code: "missing",
    expected,
    received: "nothing",
    message: `missing, expected ${expected}`,
    suggestion,
  };
}

function tidy(text: string): string {
  return printable(clip(text, MAX_PHRASE));
}
