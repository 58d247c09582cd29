import { matchFrom } from "../text/marks.js";

const TAG =
  /(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis|inner_monologue)/
    .source;
const OTHER_STARTS =
  /\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel\|?>(?:analysis|thought)|```(?:think|thinking|reasoning)\b/;
const OTHER_ENDS =
  /\[\/THINK\]|◁\/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<\|channel\|>final|<channel\|>|assistantfinal/;

export const REASONING_START = new RegExp(`<${TAG}(?: [^<>\\n]{0,80})?>|${OTHER_STARTS.source}`, "iy");
export const REASONING_END = new RegExp(`</${TAG}>|${OTHER_ENDS.source}`, "gi");
const CHANNEL_END = /<\|channel\|>(?:final|commentary)(?:<\|message\|>)?|<channel\|>|assistantfinal/g;
const QUOTE_NEXT = /\s*["'“”‘’]/y;
const FENCE_END = /\n```(?!\w)/g;
/** What is left of `<|channel|>analysis<|message|>` when a server strips the special tokens. */
const BARE_CHANNEL = /analysis(?=[A-Z])/y;

/** Where the reasoning block that opens at `at` ends: `"open"` if it never does, nothing if none opens there. */
export function reasoningEnd(text: string, at: number): number | "open" | undefined {
  const opener = (matchFrom(REASONING_START, text, at) ??
    (at === 0 ? matchFrom(BARE_CHANNEL, text, 0) : null))?.[0];
  if (opener === undefined) return undefined;
  const name = /^<([\w:]+)/.exec(opener)?.[1]?.toLowerCase();
  const pattern = opener.startsWith("`")
    ? FENCE_END
    : /^(?:<\|channel|analysis)/.test(opener)
      ? CHANNEL_END
      : REASONING_END;
  for (let end = matchFrom(pattern, text, at + opener.length); end; end = pattern.exec(text)) {
    // A `</reflection>` inside `<thinking>` does not end it, though `</think>` does.
    const closes = name === undefined || end[0].toLowerCase().startsWith(`</${name.slice(0, 5)}`);
    if (closes) return end.index + end[0].length;
  }
  return "open";
}

/**
 * The next mark that ends reasoning and has a line break beside it, which it could not in a JSON string.
 * Not one that a quote follows, which may close a string whose line breaks were left raw.
 */
export function nextReasoningEnd(text: string, from: number): number | undefined {
  const end = matchFrom(REASONING_END, text, from);
  const breaksLine =
    end && (text[end.index - 1] === "\n" || /[\r\n]/.test(text.charAt(REASONING_END.lastIndex)));
  return breaksLine && !matchFrom(QUOTE_NEXT, text, REASONING_END.lastIndex) ? end.index : undefined;
}
