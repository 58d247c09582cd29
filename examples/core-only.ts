// The core with no graph and no LangChain: a contract with rules around any function that asks a model.
import { defineContract, guard, reply } from "guarded-node/core";
import { z } from "zod";
import { printAttempt } from "./support/print-attempt.js";

interface Order {
  readonly complaint: string;
  readonly paid: number;
}

const script = [
  "Of course! ```json\n{amount: 65, reason: 'damaged',}\n```",
  `{"amount": 49.5, "reason": "damaged"}`,
];
const callModel = async (_prompt: string, _signal: AbortSignal) => ({ text: script.shift(), tokens: 80 });

const refund = defineContract({
  name: "refund",
  schema: z.object({ amount: z.number().positive(), reason: z.enum(["damaged", "late", "unwanted"]) }),
  rules: [
    (value, order: Order) =>
      value.amount > order.paid
        ? { path: ["amount"], message: `at most ${order.paid}, which was paid` }
        : undefined,
  ],
});

const propose = guard(
  async (order: Order, { attempt, signal }) => {
    const prompt = `Propose a refund: ${order.complaint}\n${refund.instructions()}\n${attempt.feedback}`;
    const { text, tokens } = await callModel(prompt, signal);
    return reply(text, { finish: "stop", tokens });
  },
  { output: refund, timeBudgetMs: 30_000, tokenBudget: 1000, onAttempt: printAttempt },
);

console.log(`The replies are scripted. The model is told:\n\n${refund.instructions()}`);
console.log(
  `\nRefund: ${JSON.stringify(await propose({ complaint: "The lamp came cracked.", paid: 49.5 }))}`,
);
