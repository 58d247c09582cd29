import { ChatOllama } from "@langchain/ollama";
import { pieces, reasonOf, TOKENS, TOOL_NAME, wholeArgs } from "./server.js";

const reasons = { stop: "stop", tool: "stop", length: "length" };
const line = (message, rest = {}) => ({
  model: "llama3.1",
  message: { role: "assistant", content: "", ...message },
  done: false,
  ...rest,
});

export const ollama = {
  name: "Ollama",
  client: (url, settings) => new ChatOllama({ model: "llama3.1", maxRetries: 0, ...settings, baseUrl: url }),

  complaint: () => undefined,

  // The client streams on every path.
  respond(turn) {
    const { text, calls = [], reasoning, dropped } = turn;
    const counts = { prompt_eval_count: TOKENS.input, eval_count: TOKENS.output };
    const lines = [
      ...pieces(reasoning).map((thinking) => line({ thinking })),
      ...pieces(text).map((content) => line({ content })),
      ...calls.map((args) =>
        line({ tool_calls: [{ function: { name: TOOL_NAME, arguments: wholeArgs(args) } }] }),
      ),
      ...(dropped ? [] : [line({}, { done: true, done_reason: reasonOf(reasons, turn), ...counts })]),
    ];
    return { type: "application/x-ndjson", chunks: lines.map((each) => `${JSON.stringify(each)}\n`) };
  },
};
