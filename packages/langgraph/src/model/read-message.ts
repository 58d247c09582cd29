import type { AIMessage } from "@langchain/core/messages";
import { type Arrival, rejectedArrival } from "#engine";
import { readFinish } from "./read-finish.js";
import { answerText, refusalText } from "./read-text.js";
import { replyOfCalls } from "./read-tool-calls.js";

/** A chat model's message as a reply: its tool call's arguments if it made one, or else its text. */
export function readMessage(message: AIMessage, generationInfo?: object): Arrival {
  const refusal = refusalText(message, generationInfo);
  if (refusal) return { text: refusal, finish: "refusal" };

  const called = replyOfCalls(message);
  const text = called?.text ?? answerText(message, generationInfo);
  const ending = readFinish(message, generationInfo);
  if (ending?.finish === "broken") {
    return brokenOff(text, `the provider ended the reply with "${ending.reason}"`);
  }
  // No finish for calls: a "stop" would let open brackets be closed, and arguments that stay open were cut.
  return called && (ending?.finish ?? "stop") === "stop" ? called : { text, finish: ending?.finish };
}

/** A reply that is not whole, though no output limit is known to have cut it. */
export function brokenOff(text: string, message: string): Arrival {
  return rejectedArrival(text, "truncated", { code: "broken-off", message });
}
