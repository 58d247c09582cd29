// A refund: the model proposes, a person steps in when it cannot, and the money moves at most once.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { Command, END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import {
  actionNode,
  addOutcomeEdges,
  addRetryEdges,
  GuardsValue,
  guardedNode,
  type Ledger,
  memoryLedger,
  type ReviewDecision,
  type ReviewRequest,
  reviewNode,
} from "guarded-node";
import { clarify, defineContract } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt, printField } from "./support/print-attempt.js";

/** The application's own records. */
export class Shop {
  readonly order = { paid: 50, cards: ["visa", "amex"], version: 1 };
  readonly clerks = new Set(["clerk-1"]);
  readonly payouts = new Map<string, number>();

  /** Conditional on the version, since the order can change between any check and this write. */
  pay(key: string, amount: number, ifVersion: number): void {
    if (ifVersion !== this.order.version) throw new Error("The order has changed.");
    this.payouts.set(key, amount);
    this.order.version++;
  }
}

const Refund = z.strictObject({ amount: z.number().positive() });
const State = new StateSchema({
  requestId: z.string(),
  complaint: z.string(),
  card: z.string().optional(),
  refund: Refund.optional(),
  paid: z.number().optional(),
  guards: GuardsValue,
});
type State = typeof State.State;

export function refundGraph(model: BaseChatModel, shop: Shop, ledger: Ledger, onAttempt = printAttempt) {
  const refund = defineContract({
    schema: Refund,
    rules: [
      ({ amount }) =>
        amount > shop.order.paid ? { path: ["amount"], message: `at most ${shop.order.paid}` } : undefined,
      (_, { card = "" }: State) =>
        shop.order.cards.includes(card)
          ? undefined
          : clarify(`Which card: ${shop.order.cards.join(" or ")}?`),
    ],
  });

  // The order as the shop has it now, and the request: a change in either makes a proposal stale.
  const versionOf = ({ requestId, complaint, card }: State) =>
    JSON.stringify([shop.order.version, requestId, complaint, card]);

  const propose = guardedNode(
    (state: State, { attempt }) =>
      model.invoke([`${state.complaint}\n${refund.instructions()}`, ...attempt.messages]),
    { output: refund, into: "refund", version: versionOf, onAttempt },
  );

  const pay = actionNode(
    (_: State, { value, version, idempotencyKey }) => {
      shop.pay(idempotencyKey, value.amount, JSON.parse(version)[0]);
      return { paid: value.amount };
    },
    {
      after: "propose",
      value: (state: State) => state.refund,
      idempotencyKey: (state) => `refund:${state.requestId}`,
      authorize: (_, runtime) => shop.clerks.has(runtime.context?.user),
      currentVersion: versionOf,
      ledger,
      reconcile: (key) =>
        shop.payouts.has(key)
          ? { applied: true, update: { paid: shop.payouts.get(key) } }
          : { applied: false },
    },
  );

  const builder = new StateGraph(State)
    .addNode("propose", propose)
    .addNode("review", reviewNode({ after: "propose", onAnswer: (card) => ({ card }) }))
    .addNode("pay", pay)
    .addEdge(START, "propose");
  addRetryEdges(builder, "propose", { ok: "pay", failed: "review", refused: END });
  addOutcomeEdges(builder, "review", { ok: "pay", failed: END });
  return addOutcomeEdges(builder, "pay", { ok: END, failed: END });
}

const shop = new Shop();
const replies = [`{"amount": 50}`, `{"amount": 65}`, `{"amount": 50}`, `{"amount": 50}`];
export const graph = refundGraph(scriptedModel(replies), shop, memoryLedger()).compile({
  checkpointer: new MemorySaver(),
});

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const config = (thread_id: string) => ({ configurable: { thread_id }, context: { user: "clerk-1" } });
  const request = { requestId: "r-17", complaint: "The lamp came cracked." };

  await graph.invoke(request, config("first"));
  const pause: ReviewRequest = (await graph.getState(config("first"))).tasks[0]?.interrupts[0]?.value;
  const decision: ReviewDecision = { type: "answer", answer: "visa", visit: pause.visit };
  printField("paused", `${pause.question} The clerk answers: ${decision.answer}`);
  const first = await graph.invoke(new Command({ resume: decision }), config("first"));
  console.log(`\nThe payment is "${first.guards.pay?.status}".`);

  const again = await graph.invoke({ ...request, card: "visa" }, config("second"));
  console.log(
    `\nDelivered again, it is "${again.guards.pay?.status}". Payouts: ${JSON.stringify([...shop.payouts])}`,
  );
}
