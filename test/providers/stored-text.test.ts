import { describe, expect, test } from "vitest";
import { withText } from "../../packages/langgraph/src/messages/rebuild-message.js";
import { anthropic } from "./mocks/anthropic.js";
import { bedrock } from "./mocks/bedrock.js";
import { gemini } from "./mocks/gemini.js";
import { ollama } from "./mocks/ollama.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { openAiResponses } from "./mocks/openai-responses.js";
import { serve } from "./mocks/server.js";
import { PATHS, visit, WHOLE } from "./visit.js";

describe.each([openAiChat, openAiResponses, anthropic, bedrock, gemini, ollama])("$name", (provider) => {
  const mock = serve(provider);

  test.each(PATHS)(
    "%s: a message whose text was replaced is replayed with the new text alone",
    async (path) => {
      // Gemini's client cannot send back the reasoning block that it makes under v3.
      const reasoning = provider === gemini && path === "v3" ? undefined : "Hmm.";
      const model = mock.model([{ text: `Former ${WHOLE}`, reasoning }, { text: "Noted." }]);
      let message;
      await visit(path, async (prompt) => (message = await model.invoke(prompt)));
      await model.invoke(["Count.", withText(message, "Latter"), "Go on."]);
      expect(JSON.stringify(mock.requests[1]).match(/Former|Latter/g)).toEqual(["Latter"]);
    },
  );
});
