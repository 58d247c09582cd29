// Two cheap models read each ticket. Where they agree it is filed, and a person sees only the disputes.
import { Command, END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import {
  addOutcomeEdges,
  addRetryEdges,
  GuardsValue,
  guardedModel,
  type ReviewDecision,
  type ReviewRequest,
  reviewNode,
} from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt, printField } from "./support/print-attempt.js";

// Models of two families seldom make the same mistake.
const first = scriptedModel([
  `{"team": "billing", "summary": "Charged twice"}`,
  `{"team": "delivery", "summary": "Late parcel"}`,
  `{"team": "delivery", "summary": "Paid for express"}`,
  `{"team": "account", "summary": "Cannot sign in"}`,
]);
const second = scriptedModel([
  `{"team": "billing", "summary": "A double charge"}`,
  `Sure! {team: 'delivery', summary: 'No parcel yet'}`,
  `{"team": "billing", "summary": "Wants the fee back"}`,
  `{"team": "account", "summary": "Locked out"}`,
]);

const Triage = z.object({ team: z.enum(["billing", "delivery", "account"]), summary: z.string() });
const State = new StateSchema({
  ticket: z.string(),
  triage: Triage.optional(),
  queue: z.string().optional(),
  guards: GuardsValue,
});
type State = typeof State.State;

const sort = guardedModel(first, { onAttempt: printAttempt })
  // No two summaries are worded alike, so only the team is compared.
  .withStructuredOutput(Triage, { agree: { with: [second], on: ({ team }) => team } })
  .asNode({ prompt: ({ ticket }: State) => `Which team takes this ticket? ${ticket}`, into: "triage" });

const builder = new StateGraph(State)
  .addNode("sort", sort)
  .addNode("review", reviewNode({ after: "sort" }))
  .addNode("file", ({ triage }) => ({ queue: triage?.team }))
  .addEdge(START, "sort");
addRetryEdges(builder, "sort", { ok: "file", disputed: "review", failed: END });
addOutcomeEdges(builder, "review", { ok: "file", failed: END });
export const graph = builder.compile({ checkpointer: new MemorySaver() });

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const tickets = [
    "I was charged twice.",
    "My parcel has not come.",
    "I paid for express, it came late, and I want the fee back.",
    "I cannot sign in.",
  ];
  let disputes = 0;
  for (const ticket of tickets) {
    console.log(`\n=== ${ticket}`);
    const config = { configurable: { thread_id: ticket } };
    let { queue } = await graph.invoke({ ticket }, config);
    const pause: ReviewRequest | undefined = (await graph.getState(config)).tasks[0]?.interrupts[0]?.value;
    if (pause?.candidates) {
      disputes++;
      console.log("\nThe models differ. A person picks the second.");
      printField("shown", pause.candidates.join("\n"));
      const decision: ReviewDecision = { type: "value", value: pause.candidates[1], visit: pause.visit };
      ({ queue } = await graph.invoke(new Command({ resume: decision }), config));
    }
    console.log(`\nFiled under ${queue}.`);
  }
  console.log(`\nA person saw ${disputes} of ${tickets.length} tickets.`);
}
