import { Command } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { postgresLedger } from "guarded-node/postgres";
import { scriptedModel } from "guarded-node/testing";
import { Pool } from "pg";
import { refundGraph, Shop } from "../../examples/refund.js";

const [thread_id, answer] = process.argv.slice(2);
const pool = new Pool({ connectionString: process.env.TEST_DATABASE_URL });
const checkpointer = new PostgresSaver(pool);
const model = scriptedModel(['{"amount": 50}']);
const graph = refundGraph(model, new Shop(), postgresLedger(pool), () => {}).compile({ checkpointer });
const visit = (await graph.getState({ configurable: { thread_id } })).tasks[0]?.interrupts[0]?.value.visit;
const input = answer
  ? new Command({ resume: { type: "answer", answer, visit } })
  : { requestId: thread_id, complaint: "Cracked." };
const { __interrupt__, paid } = await graph.invoke(input, {
  configurable: { thread_id },
  context: { user: "clerk-1" },
});
process.send({ question: __interrupt__?.[0].value.question, paid, told: model.prompts[0].at(-1).text });
await pool.end();
