// Runs one delivery for each message that it gets, and dies where the message says.
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { actionNode, addOutcomeEdges, GuardsValue, guardedNode } from "guarded-node";
import { postgresLedger } from "guarded-node/postgres";
import { Pool } from "pg";
import { z } from "zod";

const pool = new Pool({ connectionString: process.argv[2] });
const Refund = z.object({ amount: z.number() });
const State = new StateSchema({ refund: Refund.optional(), guards: GuardsValue });

async function deliver({ key, killAt, canTell }) {
  const reach = (point) => point === killAt && process.kill(process.pid, "SIGKILL");
  const pay = actionNode(
    async () => {
      reach("claimed");
      // Long enough for other workers to meet a running effect.
      await pool.query("select pg_sleep(0.05)");
      await pool.query("insert into payouts values ($1)", [key]);
      reach("paid");
    },
    {
      after: "propose",
      value: (state) => state.refund,
      idempotencyKey: () => key,
      ledger: postgresLedger(pool, { leaseMs: 1000 }),
      authorize: () => !reach("unclaimed"),
      reconcile: async () =>
        canTell
          ? { applied: (await pool.query("select from payouts where key = $1", [key])).rowCount > 0 }
          : undefined,
    },
  );
  const builder = new StateGraph(State)
    .addNode(
      "propose",
      guardedNode(() => '{"amount": 5}', { output: Refund, into: "refund" }),
    )
    .addNode("pay", pay)
    .addEdge(START, "propose")
    .addEdge("propose", "pay");
  const { guards } = await addOutcomeEdges(builder, "pay", { ok: END, failed: END }).compile().invoke({});
  reach("recorded");
  return guards.pay.status;
}

process.on("message", (delivery) => void deliver(delivery).then((status) => process.send(status)));
