import { AIMessage, type ToolCall } from "@langchain/core/messages";
import { type CompiledContract, toJson } from "#engine";
import { acceptedArgs, type AcceptedVerdict } from "./accepted-args.js";
import {
  type Call,
  type CallList,
  contentBlocks,
  type Entry,
  mayBeSame,
  responseItems,
  sentCalls,
} from "./call-copies.js";
import { listToolCalls } from "./read-tool-calls.js";

/**
 * The message with these calls, in each place from which a client replays them.
 * Each replaces the call at its position in `listToolCalls(message)`. Calls past the last are taken out.
 */
export function withCalls(message: AIMessage, calls: readonly ToolCall[]): AIMessage {
  const written = listToolCalls(message);
  const accepted = calls.map(({ id, name, args }, index): ToolCall & Call => {
    const { error: _error, ...listed } = (written[index]?.listed ?? {}) as Entry;
    return { ...listed, type: "tool_call", id: id || crypto.randomUUID(), name, args };
  });

  function rewrite({ entries, read, write }: CallList): Entry[] {
    const placed = new Set<number>();
    return entries(message).flatMap<Entry>((entry) => {
      const copy = read(entry);
      if (!copy) return entry;
      const index = written.findIndex((call, at) => !placed.has(at) && mayBeSame(call, copy));
      placed.add(index);
      const call = accepted[index];
      return call ? write(entry, call) : [];
    });
  }

  const { id, name, content, usage_metadata } = message;
  // Cohere's client keeps two more copies, and replays neither.
  const { toolCalls: _copy, ...response_metadata } = message.response_metadata ?? {};
  const { tool_calls: _asSent, toolCalls: _other, ...additional_kwargs } = message.additional_kwargs ?? {};
  const sent = rewrite(sentCalls);
  const blocks = rewrite(contentBlocks).filter((block) => !isPieceOfCall(block, message));
  return new AIMessage({
    id,
    name,
    content: typeof content === "string" ? content : (blocks as AIMessage["content"]),
    tool_calls: accepted,
    additional_kwargs: { ...additional_kwargs, ...(sent.length > 0 && { tool_calls: sent as never }) },
    response_metadata: {
      ...response_metadata,
      ...(Array.isArray(response_metadata?.output) && { output: rewrite(responseItems) }),
    },
    usage_metadata,
  });
}

/** Anthropic's client may keep streamed arguments in blocks of their own. Those of a server's tool stay. */
function isPieceOfCall({ type, index }: Entry, message: AIMessage): boolean {
  return (
    type === "input_json_delta" &&
    contentBlocks.entries(message).some((block) => block.type === "tool_use" && block.index === index)
  );
}

/**
 * For a message whose one call gave this verdict, which was evaluated with `keepAligned`.
 * A call that was repeated is kept once, so that its tool runs once.
 */
export async function withAcceptedCall<T>(
  message: AIMessage,
  verdict: AcceptedVerdict<T>,
  contract: Pick<CompiledContract<T>, "target" | "rules">,
): Promise<AIMessage> {
  const [call] = listToolCalls(message);
  if (!call) return message;
  return withCalls(message, [{ id: call.id, name: call.name, args: await acceptedArgs(verdict, contract) }]);
}

/** For a message whose text gave this verdict, and which a plain `JSON.parse` will read next. */
export async function withAcceptedJson<T>(
  message: AIMessage,
  verdict: AcceptedVerdict<T> & { readonly repairs: readonly unknown[] },
  contract: Pick<CompiledContract<T>, "target" | "rules">,
): Promise<AIMessage> {
  const isClean = verdict.repairs.length === 0 && verdict.warnings.length === 0;
  const clean = isClean ? message : withText(message, toJson(await acceptedArgs(verdict, contract)));
  // Where OpenAI's SDK would have left it.
  if (message.response_metadata.model_provider === "openai") clean.additional_kwargs.parsed = verdict.value;
  return clean;
}

/**
 * The message with this text as its whole answer, in each place from which a client replays it.
 * Reasoning, signatures and a provider's own tools stay. Tool calls go, and so do citations of the old text.
 */
export function withText(original: AIMessage, text: string): AIMessage {
  const message = withCalls(original, []);
  const { id, name, content, usage_metadata, response_metadata } = message;
  const { parsed: _parsed, ...additional_kwargs } = message.additional_kwargs;

  const toBlock = (block: Entry): Entry => {
    const { annotations, citations: _citations, phase, ...kept } = block;
    return {
      ...kept,
      type: "text",
      text,
      ...(annotations !== undefined && { annotations: [] }),
      ...(phase === "final_answer" && { phase }),
    };
  };
  const toItem = (item: Entry): Entry => ({
    type: "message",
    role: "assistant",
    ...item,
    content: [{ type: "output_text", text, annotations: [] }],
  });
  const blocks = replace(contentBlocks.entries(message), isAnswerBlock, toBlock);
  const items = responseItems.entries(original).length > 0 && {
    output: replace(responseItems.entries(message), isAnswerItem, toItem),
  };
  // @langchain/google keeps a lone text part here, for its signature.
  const part = additional_kwargs.originalTextContentBlock as Entry | undefined;
  return new AIMessage({
    id,
    name,
    content: typeof content === "string" ? text : (blocks as AIMessage["content"]),
    additional_kwargs: { ...additional_kwargs, ...(part && { originalTextContentBlock: toBlock(part) }) },
    response_metadata: {
      ...response_metadata,
      ...items,
      ...("output_text" in response_metadata && { output_text: text }),
    },
    usage_metadata,
  });
}

const isAnswerBlock = ({ type, thought }: Entry): boolean => /^text(_delta)?$/.test(String(type)) && !thought;
const isAnswerItem = ({ type, phase }: Entry): boolean => type === "message" && phase !== "commentary";

/** Makes one entry of those that match, where the last of them stood or else at the end. */
function replace(
  entries: readonly Entry[],
  matches: (entry: Entry) => boolean,
  make: (merged: Entry) => Entry,
): Entry[] {
  const made = make(entries.filter(matches).reduce((merged, entry) => Object.assign(merged, entry), {}));
  const last = entries.findLastIndex(matches);
  if (last < 0) return [...entries, made];
  return entries.flatMap<Entry>((entry, index) => (index === last ? made : matches(entry) ? [] : entry));
}
