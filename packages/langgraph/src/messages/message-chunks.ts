// A message as two kinds of chunk: what may be shown as it comes, and what waits for the verdict.
// Joined, they give the accepted message.
import {
  type AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type ToolCallChunk,
} from "@langchain/core/messages";
import { contentBlocks, type Entry } from "./call-copies.js";

/** The `additional_kwargs` that hold a copy of a call. */
const CALL_FIELDS = ["tool_calls", "function_call", "parsed", "__raw_response"];

/** Takes the calls out of one reply's chunks. */
export class CallFilter {
  /** Chunks are joined block by block, so a later reply's blocks begin here. */
  nextIndex: number;
  readonly #firstIndex: number;
  readonly #callBlocks = new Set<unknown>();

  constructor(firstIndex: number) {
    this.#firstIndex = firstIndex;
    this.nextIndex = firstIndex;
  }

  withoutCalls(chunk: BaseMessage, id: string): AIMessageChunk {
    const { content, additional_kwargs, response_metadata } = chunk;
    const { model_provider, output_version } = response_metadata as Entry;
    return this.renumbered(
      new AIMessageChunk({
        id,
        content: typeof content === "string" ? content : content.filter((block) => !this.#isOfCall(block)),
        additional_kwargs: fieldsWhere(additional_kwargs, (key) => !CALL_FIELDS.includes(key)),
        // These say how to read the content. The rest may hold the calls, and comes with the closing chunk.
        response_metadata: fieldsWhere({ model_provider, output_version }, () => true),
      }),
    );
  }

  renumbered(chunk: AIMessageChunk): AIMessageChunk {
    if (typeof chunk.content === "string") return chunk;
    const content = chunk.content.map((block) => {
      if (typeof block.index !== "number") return block;
      this.nextIndex = Math.max(this.nextIndex, this.#firstIndex + block.index + 1);
      return { ...block, index: this.#firstIndex + block.index };
    });
    chunk.lc_kwargs.content = content;
    return Object.assign(chunk, { content });
  }

  /** Anthropic's client streams arguments in blocks of their own. Those of a server's tool stay. */
  #isOfCall(block: Entry): boolean {
    if (!contentBlocks.read(block))
      return block.type === "input_json_delta" && this.#callBlocks.has(block.index);
    this.#callBlocks.add(block.index);
    return true;
  }
}

/** All that `CallFilter` has held back. */
export function closingChunk(message: AIMessage): AIMessageChunk {
  const blocks = contentBlocks.entries(message).filter((block) => contentBlocks.read(block));
  return toChunk(message, {
    content: blocks.length > 0 ? (blocks as AIMessage["content"]) : "",
    additional_kwargs: fieldsWhere(message.additional_kwargs, (key) => CALL_FIELDS.includes(key)),
  });
}

export function wholeChunk(message: AIMessage): AIMessageChunk {
  return toChunk(message, message);
}

function toChunk(
  { id, name, tool_calls = [], response_metadata, usage_metadata }: AIMessage,
  { content, additional_kwargs }: Pick<AIMessage, "content" | "additional_kwargs">,
): AIMessageChunk {
  const tool_call_chunks = tool_calls.map(
    (call, index): ToolCallChunk => ({
      ...call,
      type: "tool_call_chunk",
      index,
      args: isFreeText(call) ? String(call.args.input) : JSON.stringify(call.args),
    }),
  );
  return new AIMessageChunk({
    id,
    name,
    content,
    additional_kwargs,
    tool_call_chunks,
    response_metadata,
    usage_metadata,
  });
}

function isFreeText(call: object): boolean {
  return "isCustomTool" in call && call.isCustomTool === true;
}

function fieldsWhere(fields: Entry, isKept: (key: string) => boolean): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== undefined && isKept(key)),
  );
}
