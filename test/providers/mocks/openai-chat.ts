import { ChatOpenAI } from "@langchain/openai";
import { brokenRule, pluck, textOf } from "./conversation-rules.js";
import { json, pieces, reasonOf, sse, TOKENS, TOOL_NAME } from "./server.js";

const reasons = {
  stop: "stop",
  tool: "tool_calls",
  length: "length",
  refusal: "stop",
  filter: "content_filter",
};
const usage = { prompt_tokens: TOKENS.input, completion_tokens: TOKENS.output, total_tokens: TOKENS.total };
const head = { id: "chatcmpl-1", created: 1, model: "gpt-4o" };
const toolCall = (args, index) => ({
  index,
  id: `call_${index}`,
  type: "function",
  function: { name: TOOL_NAME, arguments: args },
});

export const openAiChat = {
  name: "OpenAI chat",
  client: (url, settings, Client = ChatOpenAI) =>
    new Client({
      model: "gpt-4o",
      apiKey: "dummy",
      maxRetries: 0,
      ...settings,
      configuration: { baseURL: url },
    }),

  complaint: ({ messages }) =>
    brokenRule(
      messages.map(({ role, content, tool_calls, tool_call_id }) => ({
        role,
        text: textOf(content),
        calls: pluck(tool_calls, (call) => call.id),
        answers: tool_call_id ? [tool_call_id] : [],
      })),
    ),

  /** `lastFields` is for providers that put the usage in the chunk that has the reason. */
  respond(turn, { stream }, lastFields?) {
    const { text, calls, reasoning, refusal, dropped } = turn;
    const finish_reason = reasonOf(reasons, turn);
    if (!stream) {
      const message = {
        role: "assistant",
        content: text ?? null,
        refusal: refusal ?? null,
        reasoning_content: reasoning,
        tool_calls: calls?.map(toolCall),
      };
      return json({
        ...head,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage,
      });
    }
    const chunk = (delta, finish_reason = null) => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const last = Array(turn.finishChunks ?? 1).fill(chunk({}, finish_reason));
    const end =
      typeof lastFields === "function"
        ? [{ ...chunk({ content: "" }, finish_reason), ...lastFields(usage) }]
        : [...last, { ...head, choices: [], usage }];
    return sse([
      chunk({ role: "assistant", content: "" }),
      ...pieces(reasoning).map((piece) => chunk({ reasoning_content: piece })),
      ...pieces(refusal).map((piece) => chunk({ refusal: piece })),
      ...(turn.contentPieces ?? pieces(text)).map((piece) => chunk({ content: piece })),
      ...(calls ?? []).flatMap((args, index) =>
        turn.wholeCalls
          ? [chunk({ tool_calls: [toolCall(args, index)] })]
          : [
              chunk({ tool_calls: [toolCall("", index)] }),
              ...pieces(args).map((piece) =>
                chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
              ),
            ],
      ),
      ...(dropped ? [] : end),
    ]);
  },
};
