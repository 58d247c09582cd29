import type { AIMessage } from "@langchain/core/messages";
import { parseJson } from "#core";
import type { Arrival } from "#engine";
import type { EventNotes } from "./event-notes.js";
import { statedReasons } from "./read-finish.js";
import { brokenOff, readMessage } from "./read-message.js";
import { readToolCalls, severalCalls } from "./read-tool-calls.js";

/** A model call that was seen from start to end. */
export interface ModelCall {
  readonly message: AIMessage;
  readonly generationInfo: object | undefined;
  /** The client's `ls_provider`. */
  readonly provider: string;
  readonly streamed: boolean;
  /** Present under `streamEvents` v3. */
  readonly notes: EventNotes | undefined;
}

/** These end every whole stream with a reason. Of other clients, silence tells nothing. */
const ALWAYS_GIVES_REASON = /^(openai|azure|anthropic|google_genai|amazon_bedrock)$/;

/** By id too, for a function that joins a stream's chunks itself. */
export function callOf(message: AIMessage, calls: readonly ModelCall[]): ModelCall | undefined {
  return (
    calls.findLast((call) => call.message === message) ??
    calls.findLast((call) => message.id && call.message.id === message.id)
  );
}

/** A call's reply, with what can be told from how it was delivered. */
export function readCall(call: ModelCall, message: AIMessage = call.message): Arrival {
  const { generationInfo, provider, notes } = call;
  const arrival = readMessage(message, generationInfo);
  const { text, finish = "stop", rejected } = arrival;
  if (!call.streamed || rejected || finish !== "stop") return arrival;
  if (fellSilent(call, text)) {
    return brokenOff(text, "the stream ended before the provider said that the reply was complete");
  }
  if (notes && notes.toolArgs.size > 1) return severalCalls([...notes.toolArgs]);
  // Bedrock's v3 converter says "stop" for any reason that it does not know, which would let brackets be closed.
  return notes && provider === "amazon_bedrock" ? { text } : arrival;
}

/** The reply, if nothing made of it can be trusted: it was cut off, refused or filtered. */
export function faultOf(call: ModelCall): Arrival | undefined {
  const arrival = readCall(call);
  if ((arrival.finish ?? "stop") !== "stop" || arrival.rejected?.failure === "truncated") return arrival;
  const cut = readToolCalls(call.message).find(({ args }) => isCut(args));
  return cut && { text: cut.args };
}

function isCut(json: string): boolean {
  const verdict = parseJson(json);
  return !verdict.ok && verdict.failure === "truncated";
}

function fellSilent({ message, generationInfo, provider }: ModelCall, text: string): boolean {
  if (!ALWAYS_GIVES_REASON.test(provider) || statedReasons(message, generationInfo).length > 0) return false;
  // Some servers that speak OpenAI's protocol never give a reason, and JSON shows its own end.
  // "{}" is also what a tool call becomes when it is cut before its arguments.
  const looksWhole = text !== "{}" && /[}\]`]$/.test(text.trimEnd());
  return !(provider === "openai" && looksWhole);
}
