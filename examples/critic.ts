// A writer and a critic, both guarded. What the critic sends back costs the writer an attempt.
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode, sendBack } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt, printField } from "./support/print-attempt.js";

const writerModel = scriptedModel([
  `{"slogan": "The best bread in the world"}`,
  `{"slogan": "Baked before you wake"}`,
]);
const criticModel = scriptedModel([
  `{"objections": ["It makes a claim that we cannot back."]}`,
  `{objections: []}`,
]);

const State = new StateSchema({ product: z.string(), slogan: z.string().optional(), guards: GuardsValue });
type State = typeof State.State;

const writer = guardedNode(
  (state: State, { attempt }) => {
    printField("sent back", attempt.feedback);
    return writerModel.invoke([`Write a slogan for ${state.product} as JSON.`, ...attempt.messages]);
  },
  { output: z.object({ slogan: z.string().max(40) }), onAttempt: printAttempt },
);

const critic = guardedNode(
  (state: State, { attempt }) =>
    criticModel.invoke([`List objections to "${state.slogan}" as JSON.`, ...attempt.messages]),
  {
    output: z.object({ objections: z.array(z.string()) }),
    into: ({ objections }) => (objections.length > 0 ? sendBack("writer", objections) : {}),
    onAttempt: printAttempt,
  },
);

const builder = new StateGraph(State)
  .addNode("writer", writer)
  .addNode("critic", critic)
  .addEdge(START, "writer");
addRetryEdges(builder, "writer", { ok: "critic", failed: END });
addRetryEdges(builder, "critic", { ok: END, failed: END, sendBack: "writer" });
export const graph = builder.compile();

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const { slogan, guards } = await graph.invoke({ product: "a bakery" });
  console.log(`\nThe writer's visit ended as "${guards.writer?.status}", with: ${slogan}`);
}
