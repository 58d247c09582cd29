import { describe } from "vitest";
import { conversations } from "./conversations.js";
import { endings } from "./endings.js";
import { anthropic } from "./mocks/anthropic.js";
import { bedrock } from "./mocks/bedrock.js";
import { gemini } from "./mocks/gemini.js";
import { ollama } from "./mocks/ollama.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { openAiResponses } from "./mocks/openai-responses.js";
import { serve } from "./mocks/server.js";
import { structuredOutput } from "./structured-output.js";
import { toolCalls } from "./tool-calls.js";
import { PATHS } from "./visit.js";

const PROVIDERS = [openAiChat, openAiResponses, anthropic, gemini, bedrock, ollama];

// One file runs every suite, since loading the five clients takes longer than any of them.
describe.each(PROVIDERS)("$name", (provider) => {
  const mock = serve(provider);
  describe.each(PATHS)("%s", (path) => {
    for (const suite of [endings, toolCalls, structuredOutput]) suite(provider, mock, path);
  });
  conversations(provider, mock);
});
