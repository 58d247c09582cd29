import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { Provider } from "./providers.js";
import { deltaText } from "./read-text.js";

/** What passes by in a call's v3 events and is missing from the message made of them. */
export interface EventNotes {
  /** The items of a Responses reply, which tell a refusal and commentary from the answer. */
  readonly output: unknown[];
  /** The arguments of each tool call, where the message may keep only the last. */
  readonly toolArgs: Set<string>;
  /** The latest text of each tool call, by its block. The message has only what that parses to. */
  readonly callTexts: Map<number, string>;
  text: string;
  /** Some text came as a list of parts, which the message has as "[object Object]". */
  isGarbled: boolean;
}

export function emptyNotes(): EventNotes {
  return { output: [], toolArgs: new Set(), callTexts: new Map(), text: "", isGarbled: false };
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
  if (delta.type === "block-delta" && typeof delta.fields.args === "string") {
    notes.callTexts.set(event.index, delta.fields.args);
    if (provider.overwritesCalls) notes.toolArgs.add(delta.fields.args);
  }
}
