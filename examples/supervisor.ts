// A chat supervisor that picks the next node. Rejected replies never reach `messages`.
import { AIMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { END, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt, printField } from "./support/print-attempt.js";

const model = scriptedModel([
  `{"next": "biling"}`,
  `<think>It is about an invoice.</think>{"next": "Billing"}`,
  `{'next': 'done'}`,
]);

const Next = z.enum(["billing", "delivery", "done"]);
const State = new StateSchema({ messages: MessagesValue, next: Next.optional(), guards: GuardsValue });

const prompt = new SystemMessage(`Who acts next? Reply as {"next": "billing" | "delivery" | "done"}.`);
const supervisor = guardedNode(
  (state: typeof State.State, { attempt }) => model.invoke([prompt, ...state.messages, ...attempt.messages]),
  { output: z.object({ next: Next }), onAttempt: printAttempt },
);

const says = (text: string) => () => ({ messages: [new AIMessage(text)] });

const builder = new StateGraph(State)
  .addNode("supervisor", supervisor)
  .addNode("billing", says("The second charge has been reversed."))
  .addNode("delivery", says("The parcel is on its way."))
  .addNode("handover", says("A colleague will take it from here."))
  .addEdge(START, "supervisor")
  .addEdge("billing", "supervisor")
  .addEdge("delivery", "supervisor");

export const graph = addRetryEdges(builder, "supervisor", {
  ok: { to: ["billing", "delivery", END], choose: ({ next = "done" }) => (next === "done" ? END : next) },
  failed: "handover",
}).compile();

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const { messages } = await graph.invoke({ messages: [new HumanMessage("I was charged twice.")] });
  console.log("\nThe conversation:");
  for (const message of messages) printField(message.type, message.text);
}
