// An answer whose citations must be among the retrieved sources.
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { defineContract, knownReferences } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt } from "./support/print-attempt.js";

const model = scriptedModel([
  `{"text": "Within 30 days, unused.", "citations": ["returns-1", "terms-9"]}`,
  `{"text": "Within 30 days, unused.", "citations": ["returns-1", "returns-2"]}`,
]);

const library = [
  { id: "returns-1", text: "You may return goods within 30 days." },
  { id: "returns-2", text: "Goods that you return must be unused." },
  { id: "delivery-1", text: "We deliver on weekdays." },
];

const Answer = z.object({ text: z.string(), citations: z.array(z.string()).min(1) });
const State = new StateSchema({
  question: z.string(),
  sources: z.array(z.object({ id: z.string(), text: z.string() })).default(() => []),
  answer: Answer.optional(),
  guards: GuardsValue,
});
type State = typeof State.State;

function retrieve({ question }: State) {
  const words = question.match(/\w{6,}/g) ?? [];
  return { sources: library.filter(({ text }) => words.some((word) => text.includes(word))) };
}

export const cited = defineContract({
  schema: Answer,
  rules: [knownReferences("citations[]", (state: State) => state.sources.map(({ id }) => id))],
});

const respond = guardedNode(
  ({ question, sources }: State, { attempt }) =>
    model.invoke([`${JSON.stringify(sources)}\n${question}\n${cited.instructions()}`, ...attempt.messages]),
  { output: cited, into: "answer", onAttempt: printAttempt },
);

const builder = new StateGraph(State).addSequence({ retrieve, respond }).addEdge(START, "retrieve");
export const graph = addRetryEdges(builder, "respond", { ok: END, failed: END }).compile();

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const { answer } = await graph.invoke({ question: "When can I return a lamp?" });
  console.log(`\n${answer?.text} [${answer?.citations.join(", ")}]`);
}
