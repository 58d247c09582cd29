import { ChatMistralAI } from "@langchain/mistralai";
import { openAiChat } from "./openai-chat.js";
import { pieces } from "./server.js";

export const mistral = {
  name: "Mistral",
  client: (url, settings) =>
    new ChatMistralAI({
      model: "mistral-large",
      apiKey: "dummy",
      maxRetries: 0,
      ...settings,
      serverURL: url,
    }),

  complaint: openAiChat.complaint,

  // The client streams whenever it has a signal, and then reads nothing but events.
  raw: ({ status, body }, { stream }) =>
    status === 200 && stream ? { type: "text/event-stream", chunks: [`data: ${body}\n\n`] } : undefined,

  // Thinking is a part of the content, and each tool call comes whole.
  respond({ reasoning, text, ...turn }, body) {
    const thinking = reasoning ? [{ type: "thinking", thinking: [{ type: "text", text: reasoning }] }] : [];
    const content = reasoning ? [...thinking, { type: "text", text: text ?? "" }] : (text ?? "");
    const contentPieces = [...thinking.map((part) => [part]), ...pieces(text)];
    const wire = { ...turn, text: content, contentPieces, wholeCalls: true };
    return openAiChat.respond(wire, body, (usage) => ({ usage }));
  },
};
