import type { AIMessage } from "@langchain/core/messages";
import { type Arrival, rejectedArrival } from "#engine";
import { readFinish } from "./read-finish.js";
import { answerText, refusalText } from "./read-text.js";
import { readToolCalls } from "./read-tool-calls.js";

/** A chat model's message as a reply: its tool call's arguments if it made one, or else its text. */
export function readMessage(message: AIMessage, generationInfo?: object): Arrival {
  const refusal = refusalText(message, generationInfo);
  if (refusal) return { text: refusal, finish: "refusal" };

  const calls = [
    ...new Map(readToolCalls(message).map((call) => [`${call.name} ${call.args}`, call])).values(),
  ];
  const text =
    calls.length > 0 ? calls.map((call) => call.args).join("\n") : answerText(message, generationInfo);
  const ending = readFinish(message, generationInfo);
  if (ending?.finish === "broken") {
    return brokenOff(text, `the provider ended the reply with "${ending.reason}"`);
  }
  if (calls.length === 0 || (ending && ending.finish !== "stop")) return { text, finish: ending?.finish };
  // No finish: a "stop" would let open brackets be closed, and arguments that stay open were cut.
  return calls.length === 1 ? { text } : severalCalls(calls.map((call) => call.args));
}

/** Which of them is the answer would be a guess. */
export function severalCalls(args: readonly string[]): Arrival {
  return rejectedArrival(args.join("\n"), "ambiguous", {
    code: "several-tool-calls",
    message: `expected one tool call, received ${args.length}`,
    suggestion: "make a single call that holds the whole answer",
  });
}

/** A reply that is not whole, though no output limit is known to have cut it. */
export function brokenOff(text: string, message: string): Arrival {
  return rejectedArrival(text, "truncated", { code: "broken-off", message });
}
