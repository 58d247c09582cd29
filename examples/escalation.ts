// A cheap model tries first, a stronger one takes the last attempt, and a fallback node takes what is left.
import { HumanMessage } from "@langchain/core/messages";
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt } from "./support/print-attempt.js";

const cheap = scriptedModel([
  `{"supplier": "Harbour Timber", "total": 3 * 40}`,
  { text: `{"supplier": "Harbour Timber", "total": 12`, finish: "length" },
  "The scan is too faint to read.",
  `{"supplier": "", "total": "unknown"}`,
]);
const strong = scriptedModel([
  `{"supplier": "Harbour Timber", "total": 120}`,
  `{"supplier": null, "total": null}`,
]);

const Invoice = z.object({ supplier: z.string().min(1), total: z.number().positive() });
const State = new StateSchema({
  scan: z.string(),
  invoice: Invoice.optional(),
  ticket: z.string().optional(),
  guards: GuardsValue,
});
type State = typeof State.State;

const extract = guardedNode(
  (state: State, { attempt }) =>
    (attempt.isFinal ? strong : cheap).invoke([
      new HumanMessage(`Give supplier and total as JSON:\n${state.scan}`),
      ...attempt.messages,
    ]),
  { output: Invoice, into: "invoice", onAttempt: printAttempt },
);

function fallback({ guards }: State) {
  const failures = guards.extract?.attempts.map((attempt) => attempt.failure);
  return { ticket: `Enter by hand; the attempts failed as ${failures?.join(", ")}.` };
}

const builder = new StateGraph(State)
  .addNode("extract", extract)
  .addNode("fallback", fallback)
  .addEdge(START, "extract");
export const graph = addRetryEdges(builder, "extract", { ok: END, failed: "fallback" }).compile();

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  for (const scan of ["Harbour Timber: 3 beams at 40 each", "(a faded receipt)"]) {
    console.log(`\n=== ${scan}`);
    const { invoice, ticket } = await graph.invoke({ scan });
    console.log(`\n${ticket ?? `Invoice: ${JSON.stringify(invoice)}`}`);
  }
}
