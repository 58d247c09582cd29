import { AIMessage } from "@langchain/core/messages";
import { parseJson } from "#core";
import { type Arrival, toArrival, toJson } from "#engine";
import { type Answer, answerOf, faultAmong, withTokens } from "./answer.js";
import type { ModelWatcher } from "./model-watcher.js";
import { callOf, type ModelCall, readCall } from "./read-call.js";
import { readMessage } from "./read-message.js";
import { answerText } from "./read-text.js";

/** Reads what a node's function returned, together with what was seen of its model calls. */
export function readReturn(returned: unknown, watcher: ModelWatcher): Answer {
  return withTokens(trace(returned, watcher), watcher.calls);
}

function trace(returned: unknown, { calls, parsers }: ModelWatcher): Answer {
  const message = messageIn(returned);
  if (message) {
    const call = callOf(message, calls);
    if (call) return { arrival: readCall(call, message), message };
    const arrival = readMessage(message);
    return (arrival.finish ? undefined : faultAmong(sourcesOf(arrival, calls))) ?? { arrival, message };
  }
  // The reply is read in place of a parser's output, which has been completed, picked or transformed.
  const parsedFrom = returned === undefined && calls.length === 1 ? calls[0] : parsers.sourceOf(returned);
  if (parsedFrom) return answerOf(parsedFrom);

  const arrival = toArrival(returned);
  if (arrival.finish) return { arrival, message: calls.at(-1)?.message };
  const quoted = arrival.parsed ? undefined : calls.findLast((call) => hasText(call, arrival.text));
  if (quoted) return faultAmong([quoted]) ?? asQuoted(arrival, quoted);
  const sources = sourcesOf(arrival, calls);
  return faultAmong(sources) ?? { arrival, message: sources.at(-1)?.message };
}

function asQuoted(arrival: Arrival, call: ModelCall): Answer {
  const { message, generationInfo } = call;
  const text = arrival.text === message.text ? answerText(message, generationInfo) : arrival.text;
  return { arrival: { ...arrival, text, finish: readCall(call).finish }, message };
}

/** The one call that wrote this; failing that, any of them may have gone into it. */
function sourcesOf({ text, parsed }: Arrival, calls: readonly ModelCall[]): readonly ModelCall[] {
  if (calls.length < 2) return calls;
  const source = calls.findLast((call) => (parsed ? hasValue(call, text) : hasText(call, text)));
  return source ? [source] : calls;
}

function hasText({ message }: ModelCall, text: string): boolean {
  return message.text.trim() === text.trim();
}

function hasValue(call: ModelCall, json: string): boolean {
  const written = parseJson(readCall(call).text);
  return written.ok && toJson(written.value) === json;
}

/** A message, alone or as `withStructuredOutput` gives it with `includeRaw`. */
function messageIn(returned: unknown): AIMessage | undefined {
  if (typeof returned !== "object" || returned === null) return undefined;
  return [returned, "parsed" in returned && "raw" in returned && returned.raw].find(isMessage);
}

/** With the method check, since a model could write an object that has a message's fields. */
function isMessage(value: unknown): value is AIMessage {
  return AIMessage.isInstance(value) && typeof value.toDict === "function";
}
