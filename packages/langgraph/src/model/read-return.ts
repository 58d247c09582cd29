import { AIMessage } from "@langchain/core/messages";
import { type Arrival, arrivalFromError, toArrival, unparsedArrival } from "#engine";
import type { ModelWatcher } from "./model-watcher.js";
import { classifyReasons } from "./read-finish.js";
import { readMessage } from "./read-message.js";

/** A reply, and the model's message behind it where there is one. */
export interface Answer {
  readonly arrival: Arrival;
  readonly message: AIMessage | undefined;
}

/** Reads what a node's function returned, together with what was seen of its model calls. */
export function readReturn(returned: unknown, watcher: ModelWatcher): Answer {
  const message = messageIn(returned);
  if (message) {
    const call = watcher.calls.findLast((seen) => seen.message === message);
    return withTokens(readMessage(message, call?.generationInfo), message, watcher);
  }
  const arrival = toArrival(returned);
  const { last } = watcher;
  if (!last || arrival.finish) return withTokens(arrival, last?.message, watcher);

  const written = readMessage(last.message, last.generationInfo);
  // A parser gives nothing for a refusal, and its guess for a reply that was cut off.
  const hidesFault = written.rejected !== undefined || (written.finish ?? "stop") !== "stop";
  if (
    returned === undefined ||
    hidesFault ||
    (watcher.structured && arrival.parsed && wasCut(last.message, written))
  ) {
    return withTokens(written, last.message, watcher);
  }
  const finish = written.text.trim() === arrival.text.trim() ? written.finish : undefined;
  return withTokens({ ...arrival, finish }, last.message, watcher);
}

/** The bad reply behind an error, if it is a parser's. Any other error is not ours to catch. */
export function readError(error: unknown, watcher: ModelWatcher): Answer | undefined {
  if (!(error instanceof Error)) return undefined;
  const { rawMessage, finishReason, blockReason } = error as Error & Record<string, unknown>;
  if (AIMessage.isInstance(rawMessage)) return readReturn(rawMessage, watcher);
  const blocked = classifyReasons([finishReason, blockReason])?.finish;
  if (error.name === "EmptyContentError") {
    const finish = blocked === "broken" ? undefined : (blocked ?? (blockReason ? "filter" : undefined));
    return withTokens({ text: "", finish }, undefined, watcher);
  }
  const known = arrivalFromError(error);
  const fromClient =
    watcher.structured &&
    /^(SyntaxError|\$?ZodError|Error: No tool calls found)/.test(`${error.name}: ${error.message}`);
  if (!known && !fromClient && !watcher.parserErrors.has(error)) return undefined;
  if (watcher.last) return readReturn(watcher.last.message, watcher);
  return withTokens(known ?? unparsedArrival(error), undefined, watcher);
}

/** A message, alone or as `withStructuredOutput` gives it with `includeRaw`. */
function messageIn(returned: unknown): AIMessage | undefined {
  if (typeof returned !== "object" || returned === null) return undefined;
  return [returned, (returned as { raw?: unknown }).raw].find(isMessage);
}

/** With the method check, since a model could write an object that has a message's fields. */
function isMessage(value: unknown): value is AIMessage {
  return AIMessage.isInstance(value) && typeof value.toDict === "function";
}

function wasCut(message: AIMessage, written: Arrival): boolean {
  if (!message.tool_calls?.length) return false;
  try {
    JSON.parse(written.text);
    return false;
  } catch {
    return true;
  }
}

/** An attempt costs what all its calls cost, unless the function has said otherwise through `reply()`. */
function withTokens(arrival: Arrival, message: AIMessage | undefined, watcher: ModelWatcher): Answer {
  const messages = watcher.calls.length > 0 ? watcher.calls.map((call) => call.message) : [message];
  const counts = messages.flatMap((each) => each?.usage_metadata?.total_tokens ?? []);
  const tokens =
    arrival.tokens ?? (counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined);
  return { arrival: { ...arrival, tokens }, message };
}
