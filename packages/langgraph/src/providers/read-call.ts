import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { AIMessage } from "@langchain/core/messages";
import { parseJson } from "#core";
import { clip, type ModelReply, rejectedReply } from "#engine";
import { listToolCalls, readToolCalls, severalCalls } from "../messages/read-tool-calls.js";
import type { Provider } from "./providers.js";
import { type Ending, readFinish } from "./read-finish.js";
import { brokenOff, deltaText, isClosedJson, readMessage } from "./read-message.js";
import type { ModelRequest } from "./read-request.js";

/** A model call that was seen from start to end. */
export interface ModelCall {
  readonly message: AIMessage;
  readonly generationInfo: object | undefined;
  readonly request: ModelRequest;
  readonly streamed: boolean;
  /** Present under `streamEvents` v3. */
  readonly notes: EventNotes | undefined;
  /** A later call was given the results of its tool calls, as in an agent's loop. */
  answered?: boolean;
}

/** By id too, for a function that joins a stream's chunks itself. */
export function callOf(message: AIMessage, calls: readonly ModelCall[]): ModelCall | undefined {
  return (
    calls.findLast((call) => call.message === message) ??
    calls.findLast((call) => message.id && call.message.id === message.id)
  );
}

/** A call's reply, with what can be told from its request and from how it was delivered. */
export function readCall(call: ModelCall, message: AIMessage = call.message): ModelReply {
  const { generationInfo, notes } = call;
  const ending = endingOf(call);
  const reply = readMessage(message, generationInfo, ending);
  if (endedBadly(reply)) return reply;
  if (fellSilent(call, ending, reply.text)) {
    return brokenOff(reply.text, "the stream ended before the provider said that the reply was complete");
  }
  if (notes && notes.toolArgs.size > 1 && !reply.rejected) return severalCalls([...notes.toolArgs]);
  return unofferedCall(call.request, message) ?? reply;
}

/** The reply, if nothing made of it can be trusted: it was cut off, refused, filtered or meant for another tool. */
export function faultOf(call: ModelCall): ModelReply | undefined {
  const reply = readCall(call);
  if (endedBadly(reply)) return reply;
  const unoffered = call.answered ? undefined : unofferedCall(call.request, call.message);
  if (unoffered) return unoffered;
  const cut = readToolCalls(call.message).find(({ args }) => isCut(args));
  if (cut) return { text: cut.args };
  // LangChain's streaming parsers close brackets, whatever the ending.
  const isLeftOpen =
    endingOf(call)?.finish === "unproven" && /^(?:```\w*\s*)?[{[]/.test(reply.text.trimStart());
  return isLeftOpen && isCut(reply.text)
    ? brokenOff(reply.text, "the reply ended inside its JSON")
    : undefined;
}

function endingOf({ message, generationInfo, request }: ModelCall): Ending | undefined {
  return readFinish(message, generationInfo, request);
}

function endedBadly({ finish = "stop", rejected }: ModelReply): boolean {
  return finish !== "stop" || rejected?.failure === "truncated";
}

function isCut(json: string): boolean {
  const verdict = parseJson(json);
  return !verdict.ok && verdict.failure === "truncated";
}

function fellSilent(call: ModelCall, ending: Ending | undefined, text: string): boolean {
  const { provider, omitsUsage } = call.request;
  if (!call.streamed || !provider.afterSilence || (provider.reasonComesWithUsage && omitsUsage)) return false;
  // Under v3 an invented "stop" stands in place of the real reason. Elsewhere it stands beside it.
  const isOnlyInvented = provider.inventsStop && ending?.reason === "stop" && !call.notes;
  if (ending && !isOnlyInvented) return false;
  // "{}" is also what a tool call becomes when it is cut before its arguments.
  return provider.afterSilence === "nothing" || text === "{}" || !isClosedJson(call.message, text);
}

function unofferedCall({ tools }: ModelRequest, message: AIMessage): ModelReply | undefined {
  const index = tools.size > 0 ? listToolCalls(message).findIndex(({ name }) => !tools.has(name)) : -1;
  const stray = index >= 0 && readToolCalls(message)[index];
  if (!stray) return undefined;
  const expected = [...tools].map((name) => `"${name}"`).join(" or ");
  return rejectedReply(stray.args, "schema", {
    code: "unknown-tool",
    message: `expected a call to ${clip(expected, 400)}, received a call to "${clip(stray.name, 60)}"`,
    suggestion: "call a tool that is offered",
  });
}

/** What passes by in a call's v3 events and is missing from the message made of them. */
export interface EventNotes {
  /** The items of a Responses reply, which tell a refusal and commentary from the answer. */
  readonly output: unknown[];
  /** The arguments of each tool call, where the message may keep only the last. */
  readonly toolArgs: Set<string>;
  text: string;
  /** Some text came as a list of parts, which the message has as "[object Object]". */
  isGarbled: boolean;
}

export function emptyNotes(): EventNotes {
  return { output: [], toolArgs: new Set(), text: "", isGarbled: false };
}

export function noteEvent(notes: EventNotes, event: ChatModelStreamEvent, provider: Provider): void {
  if (event.event === "provider" && event.name === "response.output_item.done") {
    notes.output.push((event.payload as { item?: unknown }).item);
  }
  if (event.event !== "content-block-delta") return;
  const { delta } = event;
  if (delta.type === "text-delta") {
    notes.text += deltaText(delta.text);
    notes.isGarbled ||= Array.isArray(delta.text);
  }
  if (provider.overwritesCalls && delta.type === "block-delta" && typeof delta.fields.args === "string")
    notes.toolArgs.add(delta.fields.args);
}
