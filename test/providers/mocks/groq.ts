import { ChatGroq } from "@langchain/groq";
import { openAiChat } from "./openai-chat.js";
import { json, sse } from "./server.js";

export const groq = {
  name: "Groq",
  client: (url, settings) =>
    new ChatGroq({
      model: "llama-3.3-70b-versatile",
      apiKey: "dummy",
      maxRetries: 0,
      ...settings,
      baseUrl: url,
    }),

  complaint: openAiChat.complaint,

  respond(turn, body) {
    if (!turn.error) return openAiChat.respond(turn, body, (usage) => ({ x_groq: { id: "req_1", usage } }));
    const error = { message: "The request failed.", type: "invalid_request_error", ...turn.error };
    return body.stream ? sse([{ error }]) : { ...json({ error }), status: 400 };
  },
};
