import { START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { postgresLedger } from "guarded-node/postgres";
import { expect, test } from "vitest";
import { thread } from "../support/graphs.js";
import { Payment, payer, proposer, statusOf } from "../support/payments.js";
import { describeOnPostgres, newDatabase, url } from "./database.js";

describeOnPostgres("an action and its thread's history", () => {
  test("a key that a later node makes is paid after a turn that threw, and not after new input", async () => {
    const pool = (await newDatabase(url)).connect();
    const checkpointer = new PostgresSaver(pool);
    await checkpointer.setup();
    const pay = payer(() => {}, {
      ledger: postgresLedger(pool),
      idempotencyKey: ({ order, payout }) => `${order}:${payout}`,
      authorize: ({ said }) => said !== "no",
    });
    const graph = new StateGraph(Payment)
      .addSequence({ propose: proposer(), number: () => ({ payout: crypto.randomUUID() }), pay })
      .addEdge(START, "propose")
      .compile({ checkpointer });
    const turn = (input) => statusOf(graph.invoke(input, thread())).catch(({ status }) => status);
    expect([await turn({ order: "A", said: "no" }), await turn({ said: "yes" })]).toEqual([
      "denied",
      "applied",
    ]);

    await graph.invoke({ order: "B" }, { ...thread(), interruptBefore: ["pay"] });
    await graph.updateState(thread(), { order: "C" });
    expect(await turn(null)).toBe("blocked");

    // Part of the key comes with the request, and part is left from the last turn.
    expect([await turn({ order: "D" }), await turn({ order: "E" })]).toEqual(["applied", "applied"]);
  });
});
