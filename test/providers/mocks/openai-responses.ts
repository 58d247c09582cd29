import { brokenRule, textOf } from "./conversation-rules.js";
import { openAiChat } from "./openai-chat.js";
import { json, pieces, sse, TOKENS, TOOL_NAME } from "./server.js";

const INCOMPLETE = { length: "max_output_tokens", filter: "content_filter" };
const usage = { input_tokens: TOKENS.input, output_tokens: TOKENS.output, total_tokens: TOKENS.total };

const message = (part, phase) => ({ type: "message", role: "assistant", phase, content: [part] });
const said = (text, phase) => message({ type: "output_text", text, annotations: [] }, phase);

function itemsOf({ text, calls = [], reasoning, commentary, refusal, search, freeText }) {
  return [
    reasoning && { type: "reasoning", summary: [{ type: "summary_text", text: reasoning }] },
    search && { type: "web_search_call", status: "completed", action: { type: "search", query: search } },
    commentary && said(commentary, "commentary"),
    refusal && message({ type: "refusal", refusal }, null),
    text && said(text, commentary ? "final_answer" : null),
    freeText && { type: "custom_tool_call", call_id: "call_text", name: TOOL_NAME, input: freeText },
    ...calls.map((args, index) => ({
      type: "function_call",
      call_id: `call_${index}`,
      name: TOOL_NAME,
      arguments: args,
    })),
  ]
    .filter(Boolean)
    .map((item, index) => ({ ...item, id: `item_${index}` }));
}

function eventsOf(item, output_index) {
  const at = { output_index, item_id: item.id, content_index: 0, summary_index: 0 };
  const deltas = (name, text) =>
    pieces(text).map((delta) => ({ type: `response.${name}.delta`, delta, ...at }));
  const [part] = item.content ?? [];
  const blank = {
    message: { content: [] },
    reasoning: { summary: [] },
    function_call: { arguments: "" },
    custom_tool_call: { input: "" },
  };
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...blank[item.type] } },
    ...deltas("reasoning_summary_text", item.summary?.[0].text),
    ...deltas("output_text", part?.text),
    ...deltas("refusal", part?.refusal),
    ...(part?.refusal ? [{ type: "response.refusal.done", refusal: part.refusal, ...at }] : []),
    ...deltas("function_call_arguments", item.arguments),
    ...deltas("custom_tool_call_input", item.input),
    { type: "response.output_item.done", output_index, item },
  ];
}

export const openAiResponses = {
  name: "OpenAI Responses",
  client: (url, settings) => openAiChat.client(url, { ...settings, useResponsesApi: true }),

  complaint: ({ input }) =>
    input.some((item, index) => item.type === "reasoning" && (input[index + 1]?.role ?? "user") === "user")
      ? "a reasoning item without the item that followed it"
      : brokenRule(
          input.map(({ type, role, content, call_id }) => ({
            role: role ?? (type.endsWith("_call") ? "call" : undefined),
            text: textOf(content),
            calls: /^(function|custom_tool)_call$/.test(type) ? [call_id] : [],
            answers: /^(function|custom_tool)_call_output$/.test(type) ? [call_id] : [],
          })),
        ),

  respond(turn, { stream, text }) {
    const reason = INCOMPLETE[turn.end];
    const status = reason ? "incomplete" : turn.end === "failed" ? "failed" : "completed";
    const head = { id: "resp_1", object: "response", created_at: 1, model: "gpt-4o", text };
    const output = itemsOf(turn);
    const response = { ...head, status, incomplete_details: reason ? { reason } : null, output, usage };
    if (!stream) return json(response);
    const events = [
      { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
      ...output.flatMap(eventsOf),
    ];
    return sse(turn.dropped ? events.slice(0, -1) : [...events, { type: `response.${status}`, response }]);
  },
};
