// Only what a function returned or threw is its reply. The calls that were watched add how they ended and what
// they cost, and never their text: behind a shared queue, one of them may be another user's.
import { AIMessage } from "@langchain/core/messages";
import { type CompiledContract, type ModelReply, readReturned, replyFromError, unparsedReply } from "#engine";
import { listToolCalls } from "../messages/read-tool-calls.js";
import { withCalls } from "../messages/rebuild-message.js";
import { callOf, faultOf, type ModelCall, readCall } from "../providers/read-call.js";
import { replyFromClient } from "../providers/read-client-error.js";
import { answerText, brokenOff, readMessage } from "../providers/read-message.js";
import type { ModelWatcher } from "./model-watcher.js";

/** A reply, and the model's message that it was read from, if it was. */
export interface Answer {
  readonly reply: ModelReply;
  readonly message?: AIMessage | undefined;
}

export function readReturn(
  returned: unknown,
  watcher: ModelWatcher,
  contract: CompiledContract<unknown>,
): Answer {
  return withTokens(traceReturn(returned, watcher, contract), watcher);
}

/** The bad reply behind an error, if it is a client's or a parser's. Any other error is not ours to catch. */
export function readError(error: unknown, watcher: ModelWatcher): Answer | undefined {
  const answer = error instanceof Error ? traceError(error, watcher) : undefined;
  return answer && withTokens(answer, watcher);
}

function traceReturn(
  returned: unknown,
  { calls, parsers }: ModelWatcher,
  { target }: CompiledContract<unknown>,
): Answer {
  const message = messageIn(returned);
  if (message) {
    const call = callOf(message, calls);
    const reply = call ? readCall(call, message) : readMessage(message);
    return fromMessage(call || reply.finish ? reply : endedAs(reply, calls), message);
  }
  // The reply is read in place of a parser's output, which has been completed, picked or transformed.
  const parsedFrom = parsers.sourceOf(returned);
  if (parsedFrom) {
    const answer = fromMessage(readCall(parsedFrom), parsedFrom.message);
    // A parser of tool calls gives nothing for a reply in text.
    return returned === undefined ? unparsed(new Error("it made no call to the tool"), parsedFrom) : answer;
  }
  const reply = readReturned(returned, target);
  const text = reply.parsed ? "" : reply.text.trim();
  const quoted = text === "" ? undefined : calls.findLast((call) => call.message.text.trim() === text);
  if (reply.finish) return { reply, message: quoted && textOnly(quoted.message) };
  return quoted ? asQuoted(reply, quoted) : { reply: endedAs(reply, calls) };
}

function traceError(
  error: Error,
  { calls, parsers, clientErrors, guardedErrors }: ModelWatcher,
): Answer | undefined {
  // An agent wraps the error once for each of its middleware.
  const causes = new Set<unknown>([error]);
  for (const each of causes) if (each instanceof Error) causes.add(each.cause);
  const ended = [...causes].map((each) => guardedErrors.get(each)).find(Boolean);
  if (ended) return { reply: ended };
  const parsedFrom = parsers.errors.get(error);
  if (parsedFrom) return unparsed(error, parsedFrom);
  if (clientErrors.has(error)) {
    const reply = replyFromClient(error) ?? replyFromError(error);
    return reply && { reply };
  }
  const reply =
    replyFromError(error) ?? (parsers.errors.has(error) && calls.length > 0 && unparsedReply(error));
  return reply ? { reply: endedAs(reply, calls) } : undefined;
}

function unparsed(error: Error, call: ModelCall): Answer {
  const read = faultOf(call) ?? readCall(call);
  const isFaulty = read.rejected ?? (read.finish ?? "stop") !== "stop";
  return fromMessage(isFaulty ? read : unparsedReply(error, read.text), call.message);
}

/** Feedback asks for the reply again in the form that it had. Told to write JSON, a model would stop calling the tool. */
function fromMessage(reply: ModelReply, message: AIMessage): Answer {
  return {
    reply: listToolCalls(message).length > 0 ? { ...reply, form: "tool-call" } : reply,
    message,
  };
}

function asQuoted(reply: ModelReply, call: ModelCall): Answer {
  const { message, generationInfo } = call;
  const text = reply.text === message.text ? answerText(message, generationInfo) : reply.text;
  return {
    reply: endedAs({ ...reply, text, finish: readCall(call).finish }, [call]),
    message: textOnly(message),
  };
}

/** Only its text is checked, so calls beside that text are not handed on. */
function textOnly(message: AIMessage): AIMessage {
  return listToolCalls(message).length > 0 ? withCalls(message, []) : message;
}

/** Any of these calls may have gone into the reply, so it fails as the last one that was cut off, refused or filtered. */
function endedAs(reply: ModelReply, calls: readonly ModelCall[]): ModelReply {
  const fault = calls.map(faultOf).findLast(Boolean);
  if (!fault) return reply;
  if ((fault.finish ?? "stop") !== "stop") return { ...reply, finish: fault.finish, rejected: undefined };
  const { rejected } = fault.rejected ? fault : brokenOff("", "the arguments of a tool call were cut off");
  return { ...reply, rejected: rejected && { ...rejected, partial: reply.parsed?.value } };
}

/** An attempt costs what all its calls cost, unless the function has said otherwise through `reply()`. */
function withTokens(answer: Answer, { calls, otherTokens }: ModelWatcher): Answer {
  const { reply, message } = answer;
  const messages = calls.length > 0 ? calls.map((call) => call.message) : [message];
  const counts = messages.flatMap((each) => each?.usage_metadata?.total_tokens ?? []);
  if (otherTokens > 0) counts.push(otherTokens);
  const tokens = reply.tokens ?? (counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined);
  return { reply: Object.assign({}, reply, { tokens }), message };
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
