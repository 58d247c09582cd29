// A router, before and after. The graph is the same: only the line that makes the model changes.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { START, StateGraph, StateSchema } from "@langchain/langgraph";
import { guardedModel } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { printAttempt, printField } from "./support/print-attempt.js";

const replies = [`{"team": "accounts"}`, `Sorry! Here it is: {team: 'billing',}`];

const Route = z.object({ team: z.enum(["billing", "delivery"]) });
const State = new StateSchema({
  ticket: z.string(),
  team: Route.shape.team.optional(),
  answer: z.string().default(""),
});

async function run(model: BaseChatModel): Promise<void> {
  const router = model.withStructuredOutput(Route);
  const graph = new StateGraph(State)
    .addNode("triage", ({ ticket }) => router.invoke(`Which team takes this ticket? ${ticket}`))
    .addNode("billing", () => ({ answer: "The second charge has been reversed." }))
    .addNode("delivery", () => ({ answer: "The parcel is on its way." }))
    .addEdge(START, "triage")
    .addConditionalEdges("triage", ({ team }) => team ?? [], ["billing", "delivery"])
    .compile();
  try {
    const { team, answer } = await graph.invoke({ ticket: "I was charged twice." });
    console.log(`\nThe ticket went to ${team}.`);
    printField("answer", answer);
  } catch (error) {
    console.log("\nThe graph threw.");
    printField("error", String(error).replace(/\. Error: .*/s, ""));
  }
}

console.log("The replies are scripted.\n\nBEFORE");
await run(scriptedModel(replies));

console.log("\nAFTER");
await run(guardedModel(scriptedModel(replies), { onAttempt: printAttempt }));
