import { AIMessage, type ToolCall } from "@langchain/core/messages";
import type { CompiledContract } from "#engine";
import { type AcceptedVerdict, acceptedArgs } from "./accepted-args.js";
import {
  type Call,
  type CallList,
  contentBlocks,
  type Entry,
  mayBeSame,
  responseItems,
  sentCalls,
} from "./call-copies.js";
import { readToolCalls } from "./read-tool-calls.js";

/**
 * The message with these calls, in each place from which a client replays them.
 * Each replaces the call at its position in `readToolCalls(message)`. Calls past the last are taken out.
 */
export function withCalls(message: AIMessage, calls: readonly ToolCall[]): AIMessage {
  const written = readToolCalls(message);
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

  const { id, name, content, usage_metadata, response_metadata } = message;
  const { tool_calls: _asSent, ...additional_kwargs } = message.additional_kwargs ?? {};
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
  const [call] = readToolCalls(message);
  if (!call) return message;
  return withCalls(message, [{ id: call.id, name: call.name, args: await acceptedArgs(verdict, contract) }]);
}
