import { AIMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { guardedModel } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { Count } from "../support/graphs.js";

export const count = tool(({ n }) => `counted ${n}`, {
  name: "count",
  description: "Counts.",
  schema: Count,
});

/** A turn that calls `count` with these texts as its arguments. */
export const calling = (args, content = "") =>
  new AIMessage({
    content,
    invalid_tool_calls: [args]
      .flat()
      .map((text, index) => ({ id: `call_${index}`, name: "count", args: text })),
  });

export function guarding(replies, options = {}) {
  const bare = scriptedModel(replies);
  return { model: guardedModel(bare, options), prompts: bare.prompts };
}

export const argsOf = (message) => message.tool_calls.map(({ args }) => args);
