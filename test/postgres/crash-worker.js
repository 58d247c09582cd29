import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { crashGraph } from "./crash-graph.js";

const [thread_id, killAt, replies] = process.argv.slice(2);
const saver = PostgresSaver.fromConnString(process.env.TEST_DATABASE_URL);
const graph = crashGraph(saver, (point) => point === killAt && process.kill(process.pid, "SIGKILL"));
await graph.invoke({ replies: JSON.parse(replies) }, { configurable: { thread_id }, durability: "sync" });
await saver.end();
