import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";

/** These send each tool call whole, and their v3 converters write one over another. */
const OVERWRITES_CALLS = /^(google_genai|ollama)$/;

/** What passes by in a call's v3 events and is missing from the message made of them. */
export interface EventNotes {
  /** The items of a Responses reply, which tell a refusal and commentary from the answer. */
  readonly output: unknown[];
  /** The arguments of each tool call, where the message may keep only the last. */
  readonly toolArgs: Set<string>;
}

export function noteEvent(notes: EventNotes, event: ChatModelStreamEvent, provider: string): void {
  if (event.event === "provider" && event.name === "response.output_item.done") {
    notes.output.push((event.payload as { item?: unknown }).item);
  }
  if (event.event !== "content-block-delta" || event.delta.type !== "block-delta") return;
  const { args } = event.delta.fields;
  if (typeof args === "string" && OVERWRITES_CALLS.test(provider)) notes.toolArgs.add(args);
}
