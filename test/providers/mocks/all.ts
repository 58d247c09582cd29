import { anthropic } from "./anthropic.js";
import { bedrock } from "./bedrock.js";
import { cohere } from "./cohere.js";
import { gemini } from "./gemini.js";
import { google } from "./google.js";
import { groq } from "./groq.js";
import { mistral } from "./mistral.js";
import { ollama } from "./ollama.js";
import { openAiChat } from "./openai-chat.js";
import { openAiResponses } from "./openai-responses.js";

export const PROVIDERS = [
  openAiChat,
  openAiResponses,
  anthropic,
  gemini,
  google,
  bedrock,
  ollama,
  groq,
  mistral,
  cohere,
];
