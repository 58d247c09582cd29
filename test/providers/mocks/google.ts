import { ChatGoogle } from "@langchain/google";
import { gemini } from "./gemini.js";

/** Gemini's protocol, through the client that serves Vertex too. */
export const google = {
  ...gemini,
  name: "Google",
  client: (url, settings) =>
    new ChatGoogle({ model: "gemini-2.5-flash", apiKey: "dummy", maxRetries: 0, ...settings, endpoint: url }),
};
