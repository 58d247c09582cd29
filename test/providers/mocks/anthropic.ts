import { ChatAnthropic } from "@langchain/anthropic";
import { brokenRule, pluck, textOf } from "./conversation-rules.js";
import { json, pieces, reasonOf, sse, TOKENS, TOOL_NAME, wholeArgs } from "./server.js";

const reasons = { stop: "end_turn", tool: "tool_use", length: "max_tokens", refusal: "refusal" };
const head = { id: "msg_1", type: "message", role: "assistant", model: "claude-sonnet-4-5" };

function searchBlocks(query) {
  const start = { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: {} };
  const deltas = pieces(JSON.stringify({ query })).map((partial_json) => ({
    type: "input_json_delta",
    partial_json,
  }));
  const result = { type: "web_search_tool_result", tool_use_id: start.id, content: [] };
  return [
    { whole: { ...start, input: { query } }, start, deltas },
    { whole: result, start: result, deltas: [] },
  ];
}

/** Each block whole, as it opens in a stream, and its deltas. */
function blocksOf({ text, calls = [], reasoning, search }) {
  const thinking = reasoning && {
    whole: { type: "thinking", thinking: reasoning, signature: "signed" },
    start: { type: "thinking", thinking: "", signature: "" },
    deltas: [
      ...pieces(reasoning).map((piece) => ({ type: "thinking_delta", thinking: piece })),
      { type: "signature_delta", signature: "signed" },
    ],
  };
  const answer = text && {
    whole: { type: "text", text },
    start: { type: "text", text: "" },
    deltas: pieces(text).map((piece) => ({ type: "text_delta", text: piece })),
  };
  const tools = calls.map((args, index) => {
    const start = { type: "tool_use", id: `toolu_${index}`, name: TOOL_NAME, input: {} };
    const deltas = pieces(args).map((piece) => ({ type: "input_json_delta", partial_json: piece }));
    return { whole: { ...start, input: wholeArgs(args) }, start, deltas };
  });
  return [thinking, ...(search ? searchBlocks(search) : []), answer, ...tools].filter(Boolean);
}

export const anthropic = {
  name: "Anthropic",
  client: (url, settings) =>
    new ChatAnthropic({
      model: head.model,
      apiKey: "dummy",
      maxRetries: 0,
      maxTokens: 2048,
      ...settings,
      anthropicApiUrl: url,
    }),

  complaint: ({ messages }) =>
    brokenRule(
      messages.map(({ role, content }) => ({
        role,
        text: textOf(content),
        calls: pluck(content, (block) => block.type === "tool_use" && block.id),
        answers: pluck(content, (block) => block.type === "tool_result" && block.tool_use_id),
      })),
      { noEmptyTurn: true, userLast: true },
    ),

  respond(turn, { stream }) {
    const blocks = blocksOf(turn);
    const stop_details = turn.refusal ? { type: "refusal", category: null, explanation: turn.refusal } : null;
    const ending = { stop_reason: reasonOf(reasons, turn), stop_sequence: null, stop_details };
    const usage = { input_tokens: TOKENS.input, output_tokens: TOKENS.output };
    if (!stream) return json({ ...head, ...ending, content: blocks.map((block) => block.whole), usage });
    const events = [
      { type: "message_start", message: { ...head, content: [], usage: { ...usage, output_tokens: 0 } } },
      ...blocks.flatMap(({ start, deltas }, index) => [
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: ending, usage: { output_tokens: TOKENS.output } },
      { type: "message_stop" },
    ];
    return sse(turn.dropped ? events.slice(0, -3) : events);
  },
};
