// A message as two kinds of chunk: what may be shown as it comes, and what waits for the verdict.
// Joined, they give the accepted message.
import { AIMessage, AIMessageChunk, type BaseMessage, type ToolCallChunk } from "@langchain/core/messages";
import { type Call, contentBlocks, type Entry } from "./call-copies.js";
import { withCalls } from "./rebuild-message.js";

/** The fields beside the content that hold a copy of a call. */
const CALL_FIELDS = ["tool_calls", "function_call", "parsed", "__raw_response", "toolCalls", "chatHistory"];

/** Takes the calls out of one reply's chunks. */
export class CallFilter {
  /** Chunks are joined block by block, so a later reply's blocks begin here. */
  nextIndex: number;
  readonly #firstIndex: number;
  readonly #callBlocks: Entry[] = [];
  readonly #shownFields = new Set<string>();
  #shownVersion: unknown;

  constructor(firstIndex: number) {
    this.#firstIndex = firstIndex;
    this.nextIndex = firstIndex;
  }

  withoutCalls(chunk: BaseMessage, id: string): AIMessageChunk {
    const { content, additional_kwargs, response_metadata } = chunk;
    const { model_provider, output_version } = response_metadata as Entry;
    const shown = withoutCallFields(additional_kwargs);
    for (const key of Object.keys(shown)) this.#shownFields.add(key);
    this.#shownVersion ??= output_version;
    return this.renumbered(
      new AIMessageChunk({
        id,
        content: typeof content === "string" ? content : content.filter((block) => !this.#isOfCall(block)),
        additional_kwargs: shown,
        // These say how to read the content. The rest may hold the calls, and comes with the closing chunk.
        response_metadata: fieldsWhere({ model_provider, output_version }, () => true),
      }),
    );
  }

  /** All that has been held back, or that the client put in no chunk. `toldTextAlone`: it told of no block. */
  closingChunk(message: AIMessage, toldTextAlone: boolean): AIMessageChunk {
    // Under `outputVersion: "v1"` only the whole message is converted. Its label would misdescribe the chunks.
    const { output_version, ...metadata } = message.response_metadata as Entry;
    const isConverted = output_version === "v1" && this.#shownVersion !== "v1" && !toldTextAlone;
    const isOwed = (block: Entry): boolean =>
      toldTextAlone ? block.type !== "text" : contentBlocks.read(block) !== undefined;
    const blocks = isConverted ? this.#asStreamed(message) : contentBlocks.entries(message).filter(isOwed);
    return toChunk(message, {
      content: blocks.length > 0 ? (blocks as AIMessage["content"]) : "",
      additional_kwargs: fieldsWhere(message.additional_kwargs, (key) => !this.#shownFields.has(key)),
      response_metadata: isConverted ? metadata : message.response_metadata,
    });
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

  /** The accepted calls in the provider's own blocks, from which some clients replay them. */
  #asStreamed({ tool_calls = [] }: AIMessage): Entry[] {
    if (this.#callBlocks.length !== tool_calls.length) return [];
    return this.#callBlocks.map((block, at) => contentBlocks.write(block, tool_calls[at] as Call));
  }

  /** Anthropic's client streams arguments in blocks of their own. Those of a server's tool stay. */
  #isOfCall(block: Entry): boolean {
    if (!contentBlocks.read(block))
      return block.type === "input_json_delta" && this.#callBlocks.some(({ index }) => index === block.index);
    this.#callBlocks.push(block);
    return true;
  }
}

/** A rejected message, as a stream may show it. */
export function withoutCalls(rejected: AIMessage): AIMessage {
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata } = withCalls(rejected, []);
  return new AIMessage({
    id,
    name,
    content,
    additional_kwargs: withoutCallFields(additional_kwargs),
    response_metadata: withoutCallFields(response_metadata),
    usage_metadata,
  });
}

export function withoutCallFields(fields: Entry = {}): Record<string, unknown> {
  return fieldsWhere(fields, (key) => !CALL_FIELDS.includes(key));
}

export function wholeChunk(message: AIMessage): AIMessageChunk {
  return toChunk(message, message);
}

function toChunk(
  { id, name, tool_calls = [], usage_metadata }: AIMessage,
  {
    content,
    additional_kwargs,
    response_metadata,
  }: Pick<AIMessage, "content" | "additional_kwargs" | "response_metadata">,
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
