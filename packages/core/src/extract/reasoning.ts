import { matchFrom } from "../repair/look-ahead.js";

const TAG =
  "(?:\\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis|inner_monologue)";

/** Sources of patterns, so that the search for values can look for these in the same pass. */
export const REASONING_START = `<${TAG}(?: [^<>\\n]{0,80})?>|\\[THINK\\]|◁think▷|<\\|begin_of_thought\\|>|<\\|START_THINKING\\|>|<\\|channel\\|?>(?:analysis|thought)|\`\`\`(?:think|thinking|reasoning)\\b`;
export const REASONING_END = `</${TAG}>|\\[/THINK\\]|◁/think▷|<\\|end_of_thought\\|>|<\\|END_THINKING\\|>|<\\|channel\\|>final|<channel\\|>|assistantfinal`;

const START = new RegExp(REASONING_START, "iy");
const END = new RegExp(REASONING_END, "gi");
const CHANNEL_END = /<\|channel\|>(?:final|commentary)(?:<\|message\|>)?|<channel\|>|assistantfinal/g;
const FENCE_END = /\n```(?!\w)/g;
/** What is left of `<|channel|>analysis<|message|>` when a server strips the special tokens. */
const BARE_CHANNEL = /analysis(?=[A-Z])/y;

/** Where the reasoning block that opens at `at` ends: `"open"` if it never does, nothing if none opens there. */
export function reasoningEnd(text: string, at: number): number | "open" | undefined {
  const opener = (matchFrom(START, text, at) ?? (at === 0 ? matchFrom(BARE_CHANNEL, text, 0) : null))?.[0];
  if (opener === undefined) return undefined;
  const name = /^<([\w:]+)/.exec(opener)?.[1]?.toLowerCase();
  const pattern = opener.startsWith("`")
    ? FENCE_END
    : /^(?:<\|channel|analysis)/.test(opener)
      ? CHANNEL_END
      : END;
  for (let end = matchFrom(pattern, text, at + opener.length); end; end = pattern.exec(text)) {
    // A `</reflection>` inside `<thinking>` does not end it, though `</think>` does.
    const closes = name === undefined || end[0].toLowerCase().startsWith(`</${name.slice(0, 5)}`);
    if (closes) return end.index + end[0].length;
  }
  return "open";
}

/** The next mark that ends reasoning, whether or not anything opened it. */
export function nextReasoningEnd(text: string, from: number): number | undefined {
  return matchFrom(END, text, from)?.index;
}
