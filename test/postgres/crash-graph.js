import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { reply } from "guarded-node/core";
import { z } from "zod";

const Count = z.object({ n: z.number() });
const State = new StateSchema({
  replies: z.array(z.string()),
  count: Count.optional(),
  ended: z.string().optional(),
  guards: GuardsValue,
});

/** A routed visit whose tokens last for three attempts. `reached` is told each point that it passes. */
export function crashGraph(checkpointer, reached) {
  const writer = guardedNode(
    async ({ replies }, { attempt }) => {
      await reached(`call ${attempt.number}`, attempt);
      return reply(replies[attempt.number - 1], { tokens: 40 });
    },
    {
      output: Count,
      into: "count",
      maxAttempts: 9,
      tokenBudget: 100,
      onAttempt: ({ number }) => reached(`verdict ${number}`),
    },
  );
  const end = (ended) => async () => {
    await reached("next node");
    return { ended };
  };
  const builder = new StateGraph(State)
    .addNode("writer", writer)
    .addNode("publish", end("publish"))
    .addNode("fallback", end("fallback"))
    .addEdge(START, "writer")
    .addEdge("publish", END);
  return addRetryEdges(builder, "writer", { ok: "publish", failed: "fallback" }).compile({ checkpointer });
}
