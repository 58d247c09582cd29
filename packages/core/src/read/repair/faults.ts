import type { Failure, Path } from "../../types/verdict.js";

interface Wording {
  readonly failure: Failure;
  readonly expected: string;
  readonly suggestion: string;
}

const syntax = (expected: string, suggestion: string): Wording => ({
  failure: "syntax",
  expected,
  suggestion,
});

const COMPACT = "write the whole value again, compactly, keeping every item";

/** Everything that stops the reader, by issue code. */
export const FAULTS = {
  "expected-key": syntax("a key in double quotes", 'write each member as "key": value'),
  "expected-colon": syntax('":" after the key', 'write each member as "key": value'),
  "expected-value": syntax("a value", "write a value here"),
  "expected-comma": syntax(
    "a comma or a closing bracket",
    "put commas between values, and close each object and list before the next key",
  ),
  "unclear-quote": syntax(
    "a string with one double quote at each end",
    'check that no quote is missing, and write each quote inside a string as \\"',
  ),
  "unclear-closer": syntax("brackets that pair up", "close each { with } and each [ with ], innermost first"),
  "not-a-value": syntax(
    "a JSON value",
    "write the finished value: a plain number, text in double quotes, true, false or null",
  ),
  placeholder: syntax("a real value", "replace the placeholder with the real value"),
  fragment: syntax("one whole value", "put every key and item inside one pair of outer brackets"),
  piece: syntax("the whole answer as JSON", "write the whole answer as one JSON value, not as YAML or XML"),
  "unclear-escape": {
    failure: "ambiguous",
    expected: "a backslash that reads one way",
    suggestion: "write each backslash of a formula, a path or a pattern as \\\\",
  },
  "unclear-call": syntax("a call whose tags pair up", "write the arguments as one JSON object, with no tags"),
  "open-call": { failure: "truncated", expected: "the rest of the call", suggestion: COMPACT },
  "cut-draft": {
    failure: "truncated",
    expected: "a final answer",
    suggestion: "reason more briefly, then give the answer",
  },
  "cut-off": { failure: "truncated", expected: "the rest of the value", suggestion: COMPACT },
  "open-string": { failure: "truncated", expected: "a closing quote", suggestion: COMPACT },
  "open-comment": { failure: "truncated", expected: "the end of the comment", suggestion: COMPACT },
  "open-reasoning": {
    failure: "truncated",
    expected: "an answer after the reasoning",
    suggestion: "reason more briefly, then give the answer",
  },
  ellipsis: { failure: "truncated", expected: "every item", suggestion: "write every item out in full" },
  "repeated-key": {
    failure: "ambiguous",
    expected: "one value for each key",
    suggestion: "write the key once, with the value that you mean",
  },
  "several-values": {
    failure: "ambiguous",
    expected: "one value",
    suggestion: "reply with only the value that you mean",
  },
  retracted: {
    failure: "ambiguous",
    expected: "one final value",
    suggestion: "reply with only the value that you mean",
  },
  "too-deep": { failure: "too-large", expected: "less nesting", suggestion: "write a flatter value" },
  "too-tangled": {
    failure: "too-large",
    expected: "fewer unpaired brackets and quotes",
    suggestion: "reply with one JSON value and nothing else",
  },
} as const satisfies Record<string, Wording>;

export type FaultCode = keyof typeof FAULTS;

/** Why and where reading stopped. It becomes an issue only if it is the reason that the reply is refused. */
export interface Fault {
  readonly code: FaultCode;
  readonly offset: number;
  readonly path?: Path;
}
