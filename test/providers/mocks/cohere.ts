import { ChatCohere } from "@langchain/cohere";
import { CohereClient } from "cohere-ai";
import { json, pieces, reasonOf, TOKENS, TOOL_NAME, wholeArgs } from "./server.js";

const reasons = { stop: "COMPLETE", tool: "COMPLETE", length: "MAX_TOKENS", filter: "ERROR_TOXIC" };
const meta = { tokens: { input_tokens: TOKENS.input, output_tokens: TOKENS.output } };

export const cohere = {
  name: "Cohere",
  client: (url, settings, Client = ChatCohere) =>
    new Client({
      maxRetries: 0,
      ...settings,
      client: new CohereClient({ token: "dummy", baseUrl: url, environment: url, maxRetries: 0 }),
    }),

  complaint: ({ message, tool_results }) => (message || tool_results ? undefined : "an empty turn"),

  // This version of the protocol has no reasoning.
  respond(turn, { stream }) {
    const { text = "", calls, dropped } = turn;
    const finish_reason = reasonOf(reasons, turn);
    const tool_calls = calls?.map((args) => ({ name: TOOL_NAME, parameters: wholeArgs(args) }));
    const response = { text, generation_id: "generation_1", finish_reason, tool_calls, meta };
    if (!stream) return json(response);
    const events = [
      { event_type: "stream-start", generation_id: response.generation_id },
      ...pieces(text).map((piece) => ({ event_type: "text-generation", text: piece })),
      ...(calls ?? []).map((parameters, index) => ({
        event_type: "tool-calls-chunk",
        tool_call_delta: { index, name: TOOL_NAME, parameters },
      })),
      ...(calls ? [{ event_type: "tool-calls-generation", tool_calls }] : []),
      ...(dropped ? [] : [{ event_type: "stream-end", finish_reason, response }]),
    ];
    return { type: "application/stream+json", chunks: events.map((event) => `${JSON.stringify(event)}\n`) };
  },
};
