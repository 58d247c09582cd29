import { AIMessage, type ToolCall } from "@langchain/core/messages";

/** The message with these calls, in each place from which a client replays them. */
export function withCalls(message: AIMessage, calls: ToolCall[]): AIMessage {
  const { id, name, content, usage_metadata, response_metadata } = message;
  const { tool_calls: _asSent, ...additional_kwargs } = message.additional_kwargs;
  const callWith = (callId: unknown): ToolCall | undefined => calls.find((call) => call.id === callId);

  const inBlock = (block: { type: string; id?: unknown }): object => {
    const call = callWith(block.id);
    if (call && block.type === "tool_use") return { ...block, input: call.args };
    return call && /^(invalid_)?tool_call(_chunk)?$/.test(block.type) ? call : block;
  };
  // OpenAI's Responses client sends these items again as they are.
  const inItem = (item: { type?: unknown; call_id?: unknown }): object => {
    const call = item.type === "function_call" && callWith(item.call_id);
    return call ? { ...item, arguments: JSON.stringify(call.args) } : item;
  };
  const { output } = response_metadata;
  return new AIMessage({
    id,
    name,
    content: typeof content === "string" ? content : (content.map(inBlock) as AIMessage["content"]),
    tool_calls: calls,
    additional_kwargs,
    response_metadata: { ...response_metadata, ...(Array.isArray(output) && { output: output.map(inItem) }) },
    usage_metadata,
  });
}
