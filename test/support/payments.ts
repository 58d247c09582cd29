import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { actionNode, addOutcomeEdges, GuardsAnnotation, guardedNode } from "guarded-node";
import { z } from "zod";

export const Payment = Annotation.Root({
  order: Annotation(),
  said: Annotation(),
  payout: Annotation(),
  refund: Annotation(),
  receipt: Annotation(),
  ...GuardsAnnotation.spec,
});

export const proposer = (reply = () => '{"amount": 5}', options = {}) =>
  guardedNode(reply, { output: z.object({ amount: z.number() }), into: "refund", ...options });

export const payer = (effect, options) =>
  actionNode(effect, {
    after: "propose",
    value: ({ refund }) => refund,
    idempotencyKey: ({ order }) => order,
    ...options,
  });

/** Delivers one order to a new graph, propose -> pay, and gives its final state. */
export function deliver(order, effect, options) {
  const builder = new StateGraph(Payment)
    .addNode("propose", proposer())
    .addNode("pay", payer(effect, options))
    .addEdge(START, "propose")
    .addEdge("propose", "pay");
  return addOutcomeEdges(builder, "pay", { ok: END, failed: END }).compile().invoke({ order });
}

export const statusOf = async (run) => (await run).guards.pay.status;
