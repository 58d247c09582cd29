import { MemorySaver } from "@langchain/langgraph";
import { guardMiddleware } from "guarded-node/agent";
import { createAgent, tool } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { collect, thread } from "../support/graphs.js";
import { anthropic } from "./mocks/anthropic.js";
import { bedrock } from "./mocks/bedrock.js";
import { gemini } from "./mocks/gemini.js";
import { ollama } from "./mocks/ollama.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { openAiResponses } from "./mocks/openai-responses.js";
import { serve } from "./mocks/server.js";

async function run(agent, question, streamMode) {
  const input = { messages: [question] };
  if (streamMode === "v3") await (await agent.streamEvents(input, { ...thread(), version: "v3" })).output;
  else await collect(agent.stream(input, { ...thread(), streamMode }));
}

describe.each([openAiChat, openAiResponses, anthropic, bedrock, gemini, ollama])(
  "an agent on $name",
  (provider) => {
    const mock = serve(provider);

    // The mock refuses a conversation that the provider would, so each second turn shows that the first left a sound one.
    describe.each(["values", "messages", "v3"])("streaming %s", (streamMode) => {
      async function converse(first, questions) {
        const ran = [];
        const agent = createAgent({
          model: mock.model([first, { text: "Done." }]),
          tools: [
            tool(({ n }) => String(ran.push(n)), {
              name: "extract",
              description: "Counts.",
              schema: z.object({ n: z.number() }),
            }),
          ],
          middleware: [guardMiddleware({ maxAttempts: 1, onFail: (error) => error.attempts[0].failure })],
          checkpointer: new MemorySaver(),
        });
        for (const question of questions) await run(agent, question, streamMode);
        const { messages } = (await agent.graph.getState(thread())).values;
        return { ran, said: messages.filter(({ type }) => type === "ai").map(({ text }) => text) };
      }

      test("runs a tool on repaired arguments", async () => {
        expect(await converse({ calls: ['{"n": "12"}'] }, ["Count."])).toEqual({
          ran: [12],
          said: expect.arrayContaining(["Done."]),
        });
      });

      test.each([
        ["truncated", { calls: ['{"n": 12}'], end: "length" }],
        ["schema", { calls: ['{"n": "many"}'] }],
      ])("runs none on a call that fails as %s", async (failure, turn) => {
        expect(await converse(turn, ["Count.", "Again."])).toEqual({ ran: [], said: [failure, "Done."] });
      });
    });
  },
);
