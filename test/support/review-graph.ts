import { END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, GuardsValue, guardedNode, reviewNode } from "guarded-node";
import { z } from "zod";

export const Refund = z.object({ amount: z.number().positive() });
const Plain = new StateSchema({
  refund: z.any().optional(),
  note: z.string().optional(),
  guards: GuardsValue,
});

/** propose, review, use. `extend` adds a node "next" after the review. */
export function reviewGraph({
  replies,
  options = {},
  State = Plain,
  extend,
  checkpointer = new MemorySaver(),
}) {
  const handedOn = [];
  const builder = new StateGraph(State)
    .addNode(
      "propose",
      guardedNode(() => replies.shift(), { output: Refund, into: "refund", ...options }),
    )
    .addNode("review", reviewNode({ after: "propose" }))
    .addNode("use", (state) => void handedOn.push(state))
    .addEdge(START, "propose");
  addRetryEdges(builder, "propose", { ok: "review", failed: "review" });
  addOutcomeEdges(builder, "review", { ok: extend ? "next" : "use", failed: END });
  extend?.(builder);
  return { graph: builder.compile({ checkpointer }), handedOn };
}
