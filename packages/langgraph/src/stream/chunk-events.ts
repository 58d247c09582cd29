// Some clients' v3 events hide how a reply ended. Their chunks do not, so we ask for chunks and write the events.
import type { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import { AIMessage, type BaseMessage, type ContentBlock } from "@langchain/core/messages";
import type { ChatGeneration } from "@langchain/core/outputs";
import { prefersEvents, standIn } from "../compat/callbacks.js";

/** A handler that wants v3 events, as one that takes chunks while `isNeeded`. Any other handler stays as it is. */
export function takingChunks(handler: BaseCallbackHandler, isNeeded: () => boolean): BaseCallbackHandler {
  if (!prefersEvents(handler)) return handler;
  const writers = new Map<string, EventWriter>();
  return standIn(handler, {
    get lc_prefer_streaming() {
      return isNeeded();
    },
    get lc_prefer_chat_model_stream_events() {
      return !isNeeded();
    },
    async handleLLMNewToken(token, _indices, runId, parentRunId, tags, fields) {
      const writer = writers.get(runId) ?? new EventWriter();
      writers.set(runId, writer);
      const chunk = (fields?.chunk as ChatGeneration | undefined)?.message ?? new AIMessage(token);
      for (const event of writer.add(chunk))
        await handler.handleChatModelStreamEvent?.(event, runId, parentRunId, tags);
    },
    async handleLLMEnd(output, runId, parentRunId, tags, extra) {
      const { message } = (output.generations[0]?.[0] ?? {}) as Partial<ChatGeneration>;
      const events = message ? (writers.get(runId)?.finish(message as AIMessage) ?? []) : [];
      writers.delete(runId);
      for (const event of events) await handler.handleChatModelStreamEvent?.(event, runId, parentRunId, tags);
      await handler.handleLLMEnd?.(output, runId, parentRunId, tags, extra);
    },
  });
}

type Words = "text" | "reasoning";

/** Text and reasoning are sent as they come. Every other block is sent whole, from the finished message. */
export class EventWriter {
  #hasStarted = false;
  #blocks = 0;
  #open: { readonly type: Words; readonly index: number; words: string } | undefined;

  *add(chunk: BaseMessage): Generator<ChatModelStreamEvent> {
    if (!this.#hasStarted) yield { event: "message-start", id: chunk.id };
    this.#hasStarted = true;
    for (const block of chunk.contentBlocks)
      if (block.type === "reasoning") yield* this.#write("reasoning", block.reasoning);
    yield* this.#write("text", chunk.text);
  }

  *finish(message: AIMessage): Generator<ChatModelStreamEvent> {
    yield* this.#close();
    for (const content of message.contentBlocks) {
      if (!/^(text|reasoning|tool_call(_chunk)?)$/.test(content.type)) yield* this.#whole(content);
    }
    for (const { id, name, args } of message.tool_calls ?? []) {
      const index = this.#blocks++;
      const fields = { type: "tool_call_chunk", id, name, args: JSON.stringify(args) } as const;
      yield { event: "content-block-start", index, content: { ...fields, args: "" } };
      yield { event: "content-block-delta", index, delta: { type: "block-delta", fields } };
      yield { event: "content-block-finish", index, content: { type: "tool_call", id, name, args } };
    }
    const { usage_metadata: usage, response_metadata: responseMetadata } = message;
    yield { event: "message-finish", ...(usage && { usage }), responseMetadata };
  }

  *#write(type: Words, words: string | undefined): Generator<ChatModelStreamEvent> {
    if (!words) return;
    if (this.#open?.type !== type) {
      yield* this.#close();
      this.#open = { type, index: this.#blocks++, words: "" };
      yield { event: "content-block-start", index: this.#open.index, content: blockOf(type, "") };
    }
    this.#open.words += words;
    yield {
      event: "content-block-delta",
      index: this.#open.index,
      delta:
        type === "text" ? { type: "text-delta", text: words } : { type: "reasoning-delta", reasoning: words },
    };
  }

  *#close(): Generator<ChatModelStreamEvent> {
    if (!this.#open) return;
    const { type, index, words } = this.#open;
    this.#open = undefined;
    yield { event: "content-block-finish", index, content: blockOf(type, words) };
  }

  *#whole(content: ContentBlock.Standard): Generator<ChatModelStreamEvent> {
    const index = this.#blocks++;
    yield { event: "content-block-start", index, content };
    yield { event: "content-block-finish", index, content };
  }
}

function blockOf(type: Words, words: string): ContentBlock.Standard {
  return type === "text" ? { type, text: words } : { type, reasoning: words };
}
