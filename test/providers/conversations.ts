import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { expect, test } from "vitest";
import { failure } from "./mocks/server.js";
import { CUT, PATHS, visit, WHOLE } from "./visit.js";

const BAD = '{"n": "many"}';
const REJECTED = [
  {},
  { text: " \n" },
  { reasoning: "Let me see.", calls: [BAD] },
  { calls: [BAD, WHOLE] },
  { calls: [CUT], end: "length" },
  { text: '{"n": "\ud83d', end: "length" },
];

export function conversations({ name }, mock) {
  test.each(PATHS)(
    "%s: every retry is a valid conversation, and only the accepted reply is kept",
    async (path) => {
      const { outcomes, state } = await visit(path, mock.model([...REJECTED, { text: WHOLE }]), {
        maxAttempts: REJECTED.length + 1,
        into: (value, _state, { message }) => ({ value, messages: [message] }),
      });
      expect(outcomes).toEqual(["empty", "empty", "schema", "ambiguous", "truncated", "truncated", "ok"]);
      expect(JSON.stringify(mock.requests[3])).toMatch(/many.*expected|expected.*many/);
      expect(state.messages.map((message) => message.text)).toEqual(["Count, as JSON.", WHOLE]);
    },
  );

  test("a retryPolicy repeats a failed request without using or adding attempts", async () => {
    const model = mock.model([{ text: BAD }, failure(503, "busy"), { text: BAD }, { text: WHOLE }]);
    const retryPolicy = { initialInterval: 1, jitter: false, logWarning: false, retryOn: () => true };
    const { outcomes } = await visit("invoke", model, { maxAttempts: 2 }, { retryPolicy });
    expect([outcomes, mock.requests.length]).toEqual([["schema", "schema"], 3]);
  });

  // These have no such rule, or their clients leave the call out.
  if (["Ollama", "Cohere", "Google", "Mistral"].includes(name)) return;
  test("the mock refuses a replay of the model's own tool call", async () => {
    const model = mock.model([{ text: WHOLE }]);
    const replay = new AIMessage({ content: "", tool_calls: [{ id: "call_0", name: "extract", args: {} }] });
    const prompt = [new HumanMessage("Count."), replay, new HumanMessage("Again.")];
    await expect(model.invoke(prompt)).rejects.toThrow("an unanswered tool call");
  });
}
