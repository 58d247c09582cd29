import { Annotation, interrupt, Send, START, StateGraph } from "@langchain/langgraph";
import { GuardsAnnotation, guardedNode } from "guarded-node";
import { z } from "zod";

const State = Annotation.Root({ ids: Annotation(), ...GuardsAnnotation.spec });
const options = { output: z.object({ n: z.number() }), into: () => ({}), onFail: () => ({}), maxAttempts: 2 };

/** A fan-out, then a guarded join. An item's id says what it does: "slow" fails once, "bad" always, "ask" pauses. */
export function fanOutGraph(checkpointer) {
  const count = guardedNode(
    ({ id }, { attempt }) => {
      if (id.startsWith("ask")) return { n: interrupt("How many?") };
      return id.startsWith("bad") || (id.startsWith("slow") && !attempt.isRetry)
        ? '{"n": "many"}'
        : '{"n": 1}';
    },
    { ...options, key: ({ id }) => id },
  );
  return new StateGraph(State)
    .addNode("count", count)
    .addNode(
      "total",
      guardedNode(() => '{"n": 2}', options),
    )
    .addConditionalEdges(START, ({ ids }) =>
      ids.length > 0 ? ids.map((id) => new Send("count", { id })) : "total",
    )
    .addEdge("count", "total")
    .compile({ checkpointer });
}
