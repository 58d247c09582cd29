// A tool-calling agent, before and after. The agent is the same: only the line that makes the model changes.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { guardedModel } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { createAgent, tool } from "langchain";
import { z } from "zod";
import { printAttempt, printField } from "./support/print-attempt.js";

const sending = (body: string, finish_reason: string) =>
  new AIMessage({
    content: "",
    tool_calls: [{ id: "call_1", name: "send_email", args: { to: "ana@example.com", body } }],
    response_metadata: { finish_reason },
  });

// The first call runs into the token limit. A streaming client closes its JSON, so it fits the tool's schema.
const script = () =>
  scriptedModel([
    sending("Your refund comes to 12", "length"),
    (prompt) =>
      prompt.at(-1)?.type === "tool"
        ? "I have told Ana."
        : sending("Your refund comes to 1250 euros.", "tool_calls"),
    "I have told Ana.",
  ]);

async function run(model: BaseChatModel): Promise<void> {
  const sent: string[] = [];
  const sendEmail = tool(
    ({ body }) => {
      sent.push(body);
      return "Sent.";
    },
    {
      name: "send_email",
      description: "Sends an email.",
      schema: z.object({ to: z.string(), body: z.string() }),
    },
  );
  const agent = createAgent({ model, tools: [sendEmail] });
  const { messages } = await agent.invoke({ messages: "Tell Ana that her refund comes to 1250 euros." });
  console.log("\nThe agent has finished.");
  printField("it sent", sent.join("\n"));
  printField("it said", messages.at(-1)?.text ?? "");
}

console.log("The replies are scripted.\n\nBEFORE");
await run(script());

console.log("\nAFTER");
await run(guardedModel(script(), { onAttempt: printAttempt }));
