import { brokenRule, textOf } from "./conversation-rules.js";
import { openAiChat } from "./openai-chat.js";
import { json, pieces, sse, TOKENS, TOOL_NAME } from "./server.js";

const INCOMPLETE = { length: "max_output_tokens", filter: "content_filter" };
const usage = { input_tokens: TOKENS.input, output_tokens: TOKENS.output, total_tokens: TOKENS.total };

const message = (part, phase) => ({ type: "message", role: "assistant", phase, content: [part] });
const said = (text, phase) => message({ type: "output_text", text, annotations: [] }, phase);

function itemsOf({ text, calls = [], reasoning, commentary, refusal }) {
  return [
    reasoning && { type: "reasoning", summary: [{ type: "summary_text", text: reasoning }] },
    commentary && said(commentary, "commentary"),
    refusal && message({ type: "refusal", refusal }, null),
    text && said(text, commentary ? "final_answer" : null),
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
  const blank = { message: { content: [] }, reasoning: { summary: [] }, function_call: { arguments: "" } };
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...blank[item.type] } },
    ...deltas("reasoning_summary_text", item.summary?.[0].text),
    ...deltas("output_text", part?.text),
    ...deltas("refusal", part?.refusal),
    ...(part?.refusal ? [{ type: "response.refusal.done", refusal: part.refusal, ...at }] : []),
    ...deltas("function_call_arguments", item.arguments),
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
            role,
            text: textOf(content),
            calls: type === "function_call" ? [call_id] : [],
            answers: type === "function_call_output" ? [call_id] : [],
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
