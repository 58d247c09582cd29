// Only what a function returned or threw is its reply. The calls that were watched add how they ended and what
// they cost, and never their text: behind a shared queue, one of them may be another user's.
import { AIMessage } from "@langchain/core/messages";
import { type Arrival, arrivalFromError, readReturned, type Terms, unparsedArrival } from "#engine";
import type { ModelWatcher } from "./model-watcher.js";
import { callOf, faultOf, type ModelCall, readCall } from "./read-call.js";
import { arrivalFromClient } from "./read-client-error.js";
import { brokenOff, readMessage } from "./read-message.js";
import { answerText } from "./read-text.js";
import { readToolCalls } from "../messages/read-tool-calls.js";

/** A reply, and the model's message that it was read from, if it was. */
export interface Answer {
  readonly arrival: Arrival;
  readonly message?: AIMessage | undefined;
}

export function readReturn(returned: unknown, watcher: ModelWatcher, terms: Terms<unknown>): Answer {
  return withTokens(traceReturn(returned, watcher, terms), watcher.calls);
}

/** The bad reply behind an error, if it is a client's or a parser's. Any other error is not ours to catch. */
export function readError(error: unknown, watcher: ModelWatcher): Answer | undefined {
  const answer = error instanceof Error ? traceError(error, watcher) : undefined;
  return answer && withTokens(answer, watcher.calls);
}

function traceReturn(
  returned: unknown,
  { calls, parsers }: ModelWatcher,
  { target }: Terms<unknown>,
): Answer {
  const message = messageIn(returned);
  if (message) {
    const call = callOf(message, calls);
    const arrival = call ? readCall(call, message) : readMessage(message);
    return fromMessage(call || arrival.finish ? arrival : endedAs(arrival, calls), message);
  }
  // The reply is read in place of a parser's output, which has been completed, picked or transformed.
  const parsedFrom = parsers.sourceOf(returned);
  if (parsedFrom) {
    const answer = fromMessage(readCall(parsedFrom), parsedFrom.message);
    // A parser of tool calls gives nothing for a reply in text.
    return returned === undefined ? unparsed(new Error("it made no call to the tool"), parsedFrom) : answer;
  }
  const arrival = readReturned(returned, target);
  const text = arrival.parsed ? "" : arrival.text.trim();
  const quoted = text === "" ? undefined : calls.findLast((call) => call.message.text.trim() === text);
  if (arrival.finish) return { arrival, message: quoted?.message };
  return quoted ? asQuoted(arrival, quoted) : { arrival: endedAs(arrival, calls) };
}

function traceError(error: Error, { calls, parsers, clientErrors }: ModelWatcher): Answer | undefined {
  const parsedFrom = parsers.errors.get(error);
  if (parsedFrom) return unparsed(error, parsedFrom);
  if (clientErrors.has(error)) {
    const arrival = arrivalFromClient(error) ?? arrivalFromError(error);
    return arrival && { arrival };
  }
  const arrival =
    arrivalFromError(error) ?? (parsers.errors.has(error) && calls.length > 0 && unparsedArrival(error));
  return arrival ? { arrival: endedAs(arrival, calls) } : undefined;
}

function unparsed(error: Error, call: ModelCall): Answer {
  const read = faultOf(call) ?? readCall(call);
  const isFaulty = read.rejected ?? (read.finish ?? "stop") !== "stop";
  return fromMessage(isFaulty ? read : unparsedArrival(error, read.text), call.message);
}

/** Feedback asks for the reply again in the form that it had. Told to write JSON, a model would stop calling the tool. */
function fromMessage(arrival: Arrival, message: AIMessage): Answer {
  return {
    arrival: readToolCalls(message).length > 0 ? { ...arrival, form: "tool-call" } : arrival,
    message,
  };
}

function asQuoted(arrival: Arrival, call: ModelCall): Answer {
  const { message, generationInfo } = call;
  const text = arrival.text === message.text ? answerText(message, generationInfo) : arrival.text;
  return { arrival: endedAs({ ...arrival, text, finish: readCall(call).finish }, [call]), message };
}

/** Any of these calls may have gone into the reply, so it fails as the last one that was cut off, refused or filtered. */
function endedAs(arrival: Arrival, calls: readonly ModelCall[]): Arrival {
  const fault = calls.map(faultOf).findLast(Boolean);
  if (!fault) return arrival;
  if ((fault.finish ?? "stop") !== "stop") return { ...arrival, finish: fault.finish, rejected: undefined };
  const { rejected } = fault.rejected ? fault : brokenOff("", "the arguments of a tool call were cut off");
  return { ...arrival, rejected: rejected && { ...rejected, partial: arrival.parsed?.value } };
}

/** An attempt costs what all its calls cost, unless the function has said otherwise through `reply()`. */
function withTokens(answer: Answer, calls: readonly ModelCall[]): Answer {
  const { arrival, message } = answer;
  const messages = calls.length > 0 ? calls.map((call) => call.message) : [message];
  const counts = messages.flatMap((each) => each?.usage_metadata?.total_tokens ?? []);
  const tokens =
    arrival.tokens ?? (counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined);
  return { arrival: { ...arrival, tokens }, message };
}

/** A message, alone or as `withStructuredOutput` gives it with `includeRaw`. */
function messageIn(returned: unknown): AIMessage | undefined {
  if (typeof returned !== "object" || returned === null) return undefined;
  return [returned, "parsed" in returned && "raw" in returned && returned.raw].find(isAiMessage);
}

/** With the method check, since a model could write an object that has a message's fields. */
export function isAiMessage(value: unknown): value is AIMessage {
  return AIMessage.isInstance(value) && typeof value.toDict === "function";
}
