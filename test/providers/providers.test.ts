import { describe } from "vitest";
import { conversations } from "./conversations.js";
import { endings } from "./endings.js";
import { PROVIDERS } from "./mocks/all.js";
import { serve } from "./mocks/server.js";
import { structuredOutput } from "./structured-output.js";
import { toolCalls } from "./tool-calls.js";
import { keepingCalls, PATHS } from "./visit.js";

// One file runs every suite, since loading the clients takes longer than any of them.
describe.each(PROVIDERS)("$name", (provider) => {
  const mock = serve(provider);
  describe.each(PATHS)("%s", (path) => {
    endings(provider, mock, path);
    toolCalls(provider, keepingCalls(provider, mock), path);
    // Cohere's withStructuredOutput throws whatever the reply.
    if (provider.name !== "Cohere") structuredOutput(provider, mock, path);
  });
  conversations(provider, keepingCalls(provider, mock));
});
