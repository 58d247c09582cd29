// A clean reply through guardedModel, against the bare model's withStructuredOutput on the same mock server.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { guardedModel } from "../packages/langgraph/dist/index.js";
import { meanTimes } from "./measure.js";

const Order = z.object({ rows: z.array(z.object({ sku: z.string(), qty: z.number(), note: z.string() })) });
const REPLY = JSON.stringify({
  rows: Array.from({ length: 20 }, (_, qty) => ({ sku: `S-${qty}`, qty, note: "Leave by the side door." })),
});

function completion(callsTool: boolean): string {
  const call = { id: "call_1", type: "function", function: { name: "extract", arguments: REPLY } };
  const message = callsTool ? { content: null, tool_calls: [call] } : { content: REPLY };
  return JSON.stringify({
    id: "chatcmpl-1",
    object: "chat.completion",
    model: "gpt-4o",
    choices: [
      {
        index: 0,
        message: { role: "assistant", ...message },
        finish_reason: callsTool ? "tool_calls" : "stop",
      },
    ],
    usage: { prompt_tokens: 10, completion_tokens: 300, total_tokens: 310 },
  });
}

export async function run(): Promise<void> {
  let body = "";
  const server = createServer((request, response) => {
    request.resume().on("end", () => response.setHeader("content-type", "application/json").end(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const bare = new ChatOpenAI({ model: "gpt-4o", apiKey: "dummy", configuration: { baseURL } });

  const rows: Record<string, object> = {};
  for (const method of ["jsonSchema", "functionCalling"] as const) {
    body = completion(method === "functionCalling");
    const models = [
      bare.withStructuredOutput(Order, { method }),
      guardedModel(bare).withStructuredOutput(Order, { method }),
    ];
    const tasks = models.map((model) => () => model.invoke("List the order."));
    await meanTimes(tasks, 1000);
    const [plain = NaN, guarded = NaN] = await meanTimes(tasks, 2000);
    rows[method] = {
      "bare, ms": +plain.toFixed(2),
      "guarded, ms": +guarded.toFixed(2),
      ratio: +(guarded / plain).toFixed(2),
    };
  }
  console.table(rows);
  server.closeAllConnections();
  server.close();
}
