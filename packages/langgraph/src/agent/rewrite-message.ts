import type { AIMessage, ToolCall } from "@langchain/core/messages";

/** Gives a message these tool calls, and this text if any, in each place where a client or a checkpoint looks. */
export function rewriteMessage(message: AIMessage, calls: ToolCall[], text?: string): void {
  const { tool_calls: _asSent, ...otherKwargs } = message.additional_kwargs;
  const fields = {
    content: text ?? withCalls(message.content, calls),
    additional_kwargs: text === undefined ? otherKwargs : {},
    tool_calls: calls,
    invalid_tool_calls: [],
    ...("tool_call_chunks" in message && {
      tool_call_chunks: calls.map(({ id, name, args }, index) => ({
        type: "tool_call_chunk",
        id,
        name,
        index,
        args: JSON.stringify(args),
      })),
    }),
  };
  Object.assign(message, fields);
  Object.assign(message.lc_kwargs, fields);
}

function withCalls(content: AIMessage["content"], calls: ToolCall[]): unknown {
  if (typeof content === "string") return content;
  return content.map((block) => {
    const call = calls.find(({ id }) => id === block.id);
    if (!call) return block;
    if (block.type === "tool_use") return { ...block, input: call.args };
    return /tool_call(_chunk)?$/.test(block.type) && !block.type.startsWith("server") ? call : block;
  });
}
