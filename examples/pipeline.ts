// A pipeline in which `input` catches a bad hand-off before a model call is spent on it.
import { HumanMessage } from "@langchain/core/messages";
import { START, StateGraph, StateSchema } from "@langchain/langgraph";
import { GuardsValue, guardedNode } from "guarded-node";
import { GuardError } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt } from "./support/print-attempt.js";

const model = scriptedModel([
  `{sources: [{"title": "Tide tables", "year": 2024}, {"title": "Coastal atlas", "year": "2022"},]}`,
  `{"summary": "Both sources put the highest tides just after new and full moon."}`,
  `Here is what I found: {"sources": [{"title": "A lighthouse keeper's diary", "year": 1911}]}`,
]);

const Source = z.object({ title: z.string(), year: z.number().int() });

const State = new StateSchema({
  topic: z.string(),
  sources: z.array(Source).default(() => []),
  summary: z.string().optional(),
  guards: GuardsValue,
});
type State = typeof State.State;

const research = guardedNode(
  (state: State, { attempt }) =>
    model.invoke([new HumanMessage(`List sources on ${state.topic} as JSON.`), ...attempt.messages]),
  { output: z.object({ sources: z.array(Source).min(1) }), onAttempt: printAttempt },
);

// This plain node can leave nothing for the next one to work on.
const keepRecent = (state: State) => ({ sources: state.sources.filter((source) => source.year >= 2020) });

const summarise = guardedNode(
  (state: State, { attempt }) =>
    model.invoke([
      new HumanMessage(`Summarise as JSON: ${JSON.stringify(state.sources)}`),
      ...attempt.messages,
    ]),
  {
    input: z.object({ sources: z.array(Source).min(1) }),
    output: z.object({ summary: z.string().min(20) }),
    onAttempt: printAttempt,
  },
);

export const graph = new StateGraph(State)
  .addSequence({ research, keepRecent, summarise })
  .addEdge(START, "research")
  .compile();

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  for (const topic of ["tides", "lighthouses"]) {
    console.log(`\n=== ${topic}`);
    try {
      console.log(`\nSummary: ${(await graph.invoke({ topic })).summary}`);
    } catch (error) {
      if (!(error instanceof GuardError)) throw error;
      console.log(`\n${error.message}`);
    }
  }
}
