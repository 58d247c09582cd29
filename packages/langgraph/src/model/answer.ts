import type { AIMessage } from "@langchain/core/messages";
import type { Arrival } from "#engine";
import { faultOf, type ModelCall, readCall } from "./read-call.js";

/** A reply, and the model's message behind it where there is one. */
export interface Answer {
  readonly arrival: Arrival;
  readonly message: AIMessage | undefined;
}

export function answerOf(call: ModelCall): Answer {
  return { arrival: readCall(call), message: call.message };
}

/** The latest of these replies that was cut off, refused or filtered. */
export function faultAmong(calls: readonly ModelCall[]): Answer | undefined {
  for (const call of calls.toReversed()) {
    const arrival = faultOf(call);
    if (arrival) return { arrival, message: call.message };
  }
  return undefined;
}

/** An attempt costs what all its calls cost, unless the function has said otherwise through `reply()`. */
export function withTokens({ arrival, message }: Answer, calls: readonly ModelCall[]): Answer {
  const messages = calls.length > 0 ? calls.map((call) => call.message) : [message];
  const counts = messages.flatMap((each) => each?.usage_metadata?.total_tokens ?? []);
  const tokens =
    arrival.tokens ?? (counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined);
  return { arrival: { ...arrival, tokens }, message };
}
