import { guard } from "guarded-node/core";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Count } from "../support/graphs.js";
import { openAiChat } from "./mocks/openai-chat.js";
import { openAiResponses } from "./mocks/openai-responses.js";
import { serve } from "./mocks/server.js";
import { CUT, visit, WHOLE } from "./visit.js";

const BAD = { text: '{"n": "x"}' };

describe("chat", () => {
  const mock = serve(openAiChat);

  test.each(["invoke", "messages"])("%s: __includeRawResponse restores a refusal", async (path) => {
    const model = mock.model([{ refusal: "I cannot help with that." }], { __includeRawResponse: true });
    const { outcome, attempts } = await visit(path, model);
    expect([outcome, attempts[0].reply]).toEqual(["refusal", "I cannot help with that."]);
  });

  test("a server that never gives a finish reason still delivers whole JSON", async () => {
    expect((await visit("messages", mock.model([{ text: WHOLE, dropped: true }]))).value).toEqual({ n: 12 });
  });

  test.each([
    ["by default, is repeated unseen", 1, [Count], ["ok", 2]],
    ["with maxRetries: 0, reaches the node", 0, [Count], ["schema", 1]],
    ["with plain JSON Schema, reaches the node", 1, [{ ...z.toJSONSchema(Count) }], ["schema", 1]],
    ["with function calling, reaches the node", 1, [Count, { method: "functionCalling" }], ["schema", 1]],
  ])("structured output that fails the schema, %s", async (_, maxRetries, args, expected) => {
    const model = mock.model([{ ...BAD, calls: args[1] && [BAD.text] }, { text: WHOLE }], { maxRetries });
    const { outcome } = await visit("invoke", model.withStructuredOutput(...args));
    expect([outcome, mock.requests.length]).toEqual(expected);
  });

  test("guard() takes the client's own parse errors for bad replies", async () => {
    const model = mock.model([BAD, { text: "Hello." }, { text: CUT, end: "length" }, { end: "filter" }]);
    const ask = guard(() => model.withStructuredOutput(Count).invoke("Count."), {
      output: Count,
      maxAttempts: 4,
    });
    const { status, attempts } = await ask.safe();
    expect([status, attempts.map(({ failure }) => failure)]).toEqual([
      "refused",
      ["schema", "syntax", "truncated", "refused"],
    ]);
  });
});

describe("Responses", () => {
  const mock = serve(openAiResponses);

  test.each(["invoke", "messages", "v3"])(
    "%s: commentary is left out of a returned message.text",
    async (path) => {
      const model = mock.model([{ commentary: '{"n": 1}', text: WHOLE }]);
      expect((await visit(path, async (prompt) => (await model.invoke(prompt)).text)).value).toEqual({
        n: 12,
      });
    },
  );
});

describe.each([openAiChat, openAiResponses])("$name, with structured output under v3", (provider) => {
  const mock = serve(provider);

  test("the stored message keeps its reasoning", async () => {
    const model = mock.model([{ reasoning: "Hmm.", text: WHOLE }]).withStructuredOutput(Count);
    const into = (value, _, { message }) => ({ value, messages: [message] });
    const { value, state } = await visit("v3", model, { into });
    expect(value).toEqual({ n: 12 });
    expect(state.messages.at(-1).content).toMatchObject([{ reasoning: "Hmm." }, { text: WHOLE }]);
  });
});
