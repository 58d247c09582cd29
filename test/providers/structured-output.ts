import { JsonOutputParser } from "@langchain/core/output_parsers";
import { expect, test } from "vitest";
import { z } from "zod";
import { Count } from "../support/graphs.js";
import { failure } from "./mocks/server.js";
import { CUT, visit, WHOLE } from "./visit.js";

// Neither step survives being applied twice: a second pass multiplies again, and finds a list where it wants text.
const Price = z.object({
  n: z.number().transform((euros) => euros * 100),
  tags: z.string().transform((text) => text.split(",")),
  currency: z.string().default("EUR"),
});
const REFUSALS = {
  "OpenAI chat": { end: "filter" },
  "OpenAI Responses": { refusal: "No." },
  Anthropic: { refusal: "No.", end: "refusal" },
  Gemini: { text: "No.", end: "PROHIBITED_CONTENT" },
  Bedrock: { text: "No.", end: "filter" },
};

export function structuredOutput({ name }, mock, path) {
  const usesTool = ["Anthropic", "Bedrock", "Google", "Groq", "Mistral"].includes(name);
  const say = (json, rest = {}) => ({ ...(usesTool ? { calls: [json] } : { text: json }), ...rest });
  const priced = '{"n": 12, "tags": "a,b", "currency": "EUR"}';
  const price = { n: 1200, tags: ["a", "b"], currency: "EUR" };

  test.each([false, true])(
    "structured output, includeRaw %s: bad replies use attempts",
    async (includeRaw) => {
      const turns = [say('{"n": "x"}'), say(CUT, { end: "length" }), { text: "Hello." }, say(priced)];
      const structured = mock.model(turns).withStructuredOutput(Price, { includeRaw });
      const { outcomes, value } = await visit(path, structured, { output: Price, maxAttempts: 4 });
      // On invoke, OpenAI's SDK parses the reply itself and throws the text away.
      const prose = name.startsWith("OpenAI") && path === "invoke" ? "syntax" : "no-json";
      expect({ outcomes, value }).toEqual({ outcomes: ["schema", "truncated", prose, "ok"], value: price });
    },
  );

  test("structured output by function calling: two calls are ambiguous, and one is transformed once", async () => {
    const model = mock.model([{ calls: [priced, WHOLE] }, { calls: [priced] }]);
    const structured = model.withStructuredOutput(Price, { method: "functionCalling" });
    const { outcomes, value } = await visit(path, structured, { output: Price, maxAttempts: 2 });
    expect({ outcomes, value }).toEqual({ outcomes: ["ambiguous", "ok"], value: price });
  });

  test("JsonOutputParser: its errors are bad replies", async () => {
    const model = mock.model([{ text: CUT, end: "length" }, { text: "Sure: {n: 12,}" }, { text: WHOLE }]);
    const { outcomes, value } = await visit(path, model.pipe(new JsonOutputParser()), { maxAttempts: 3 });
    expect({ outcomes, value }).toEqual({ outcomes: ["truncated", "syntax", "ok"], value: { n: 12 } });
  });

  test("an HTTP error is thrown and uses no attempt, though it reads like a parse error", async () => {
    const model = mock.model([failure(400, "SyntaxError: No tool calls found"), say(WHOLE)]);
    const attempts = [];
    const options = { maxAttempts: 2, onAttempt: (event) => void attempts.push(event) };
    await expect(visit(path, model.withStructuredOutput(Count), options)).rejects.toThrow(/./);
    expect([attempts.length, mock.requests.length]).toEqual([0, 1]);
  });

  test.each(REFUSALS[name] ? [REFUSALS[name]] : [])(
    "structured output: a refusal or a filter stops the visit",
    async (turn) => {
      const { state } = await visit(path, mock.model([turn]).withStructuredOutput(Count), {
        maxAttempts: 3,
      });
      expect([state.guards.writer.status, mock.requests.length]).toEqual(["refused", 1]);
    },
  );

  if (path !== "invoke") return;
  test("a garbled HTTP body is not a bad reply", async () => {
    const model = mock.model([{ http: { status: 200, body: '{"id": <html>' } }]);
    await expect(visit(path, model.withStructuredOutput(Count))).rejects.toThrow(
      /Unexpected token|Did not receive/,
    );
  });
}
