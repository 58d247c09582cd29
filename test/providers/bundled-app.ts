// An application for minified.test.ts to bundle. It prints how each first reply was taken.
import { JsonOutputParser, StructuredOutputParser } from "@langchain/core/output_parsers";
import { ChatOpenAI } from "@langchain/openai";
import { guardedNode } from "guarded-node";
import { guard } from "guarded-node/core";
import { z } from "zod";
import { z as z3 } from "zod/v3";

const Count = z.object({ n: z.number() });
const Cents = z.object({ n: z.number().transform((euros) => euros * 100) });

function modelFor(respond, settings = {}) {
  const configuration = { baseURL: "http://127.0.0.1/v1", fetch: async () => respond() };
  return new ChatOpenAI({ model: "gpt-4o", apiKey: "none", maxRetries: 0, configuration, ...settings });
}

function saying(text, finish_reason = "stop", settings = {}) {
  const choices = [{ index: 0, message: { role: "assistant", content: text }, finish_reason }];
  const output = [{ type: "message", content: [{ type: "output_text", text, annotations: [] }] }];
  return modelFor(() => Response.json({ id: "a", object: "response", choices, output }), settings);
}

const structured = (model, schema = Count) => model.withStructuredOutput(schema).invoke("Count.");
const garbled = () => new Response("<html>", { headers: { "content-type": "application/json" } });
const parseLines = (text) => text.split("\n").map((line) => JSON.parse(line));
const service = { parseResponse: (text) => [parseLines(text)] };
const parseResponseFormat = (text) => [JSON.parse(text)];

const CALLS = {
  cut: () => structured(saying('{"n": 1', "length")),
  filtered: () => structured(saying("", "content_filter")),
  prose: () => structured(saying("Twelve.")),
  "prose, with JSON Schema": () => structured(saying("Twelve."), { ...z.toJSONSchema(Count) }),
  "prose, from Responses": () => structured(saying("Twelve.", "stop", { useResponsesApi: true })),
  "wrong type": () => structured(saying('{"n": []}')),
  "wrong type, with zod 3": () => structured(saying('{"n": []}'), z3.object({ n: z3.number() })),
  "garbled body": () => structured(modelFor(garbled)),
  "bug in fetch": () => structured(modelFor(() => parseLines("{"))),
  "bug after the call": () => structured(saying('{"n": 1}')).then(() => parseLines("{")),
  "bug in a method named like the SDK's": async () => service.parseResponse("{"),
  "bug in a function named like the SDK's": async () => parseResponseFormat("{"),
  "own schema's error": async () => [{}].map((row) => Count.parse(row)),
};

async function outcomeOf(wrap, call, output = Count) {
  let outcome = "throws";
  const onAttempt = ({ failure, value }) => void (outcome = failure ?? value);
  await wrap(call, { output, maxAttempts: 1, onAttempt })({}).catch(() => {});
  return outcome;
}

const outcomes = {};
for (const [name, call] of Object.entries(CALLS)) {
  outcomes[name] = [await outcomeOf(guardedNode, call), await outcomeOf(guard, call)];
}
const through = (text, parser) => () => saying(text).pipe(parser).invoke("Count.");
outcomes["a parser's error"] = await outcomeOf(guardedNode, through("So: {n: 2,}", new JsonOutputParser()));
outcomes["a parser's output"] = await outcomeOf(
  guardedNode,
  through('{"n": 2}', new StructuredOutputParser(Cents)),
  Cents,
);
console.log(JSON.stringify(outcomes));
