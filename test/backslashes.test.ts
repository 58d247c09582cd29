import { AIMessage } from "@langchain/core/messages";
import { Annotation, Command, END, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, GuardsAnnotation, guardedNode, reviewNode } from "guarded-node";
import { guardMiddleware } from "guarded-node/agent";
import { scriptedModel } from "guarded-node/testing";
import { createAgent, tool } from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { thread } from "./support/graphs.js";

const Formula = z.object({ tex: z.string() });
const GARBLED = { tex: "\frac{1}{2} \times 4" };
const MEANT = { tex: String.raw`\frac{1}{2} \times 4` };

test("a tool runs on the formula that its client's parser garbled", async () => {
  const ran = [];
  const plot = tool((args) => `done ${ran.push(args)}`, {
    name: "plot",
    description: "Plots.",
    schema: Formula,
  });
  const call = new AIMessage({ content: "", tool_calls: [{ id: "1", name: "plot", args: GARBLED }] });
  const agent = createAgent({
    model: scriptedModel([call, "Done."]),
    tools: [plot],
    middleware: [guardMiddleware()],
  });
  await agent.invoke({ messages: ["Plot it."] });
  expect(ran).toEqual([MEANT]);
});

test("a node's parsed value is restored, and a reviewer's is taken as written", async () => {
  const builder = new StateGraph(Annotation.Root({ tex: Annotation(), ...GuardsAnnotation.spec }))
    .addNode(
      "write",
      guardedNode(() => GARBLED, { output: Formula }),
    )
    .addNode("review", reviewNode({ after: "write" }))
    .addEdge(START, "write");
  addRetryEdges(builder, "write", { ok: "review", failed: END });
  addOutcomeEdges(builder, "review", { ok: END, failed: END });
  const graph = builder.compile({ checkpointer: new MemorySaver() });
  const paused = await graph.invoke({}, thread());
  expect(paused).toMatchObject(MEANT);

  const value = { tex: "logs\today.txt" };
  const resume = { type: "value", value, visit: paused.__interrupt__[0].value.visit };
  expect(await graph.invoke(new Command({ resume }), thread())).toMatchObject(value);
});
