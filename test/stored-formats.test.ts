// What released versions stored. These fixtures are never rewritten.
import { MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";
import stored from "./fixtures/thread-v1.json" with { type: "json" };
import { crashGraph } from "./postgres/crash-graph.js";
import { thread } from "./support/graphs.js";

test("a v: 1 thread that stopped in mid-visit resumes, whole", async () => {
  const saver = new MemorySaver();
  await saver.put(
    { configurable: { thread_id: "t", checkpoint_ns: "" } },
    stored.checkpoint,
    stored.metadata,
  );
  const asked = [];
  const { count, guards } = await crashGraph(saver, (_, attempt) => attempt && asked.push(attempt)).invoke(
    null,
    thread(),
  );

  const before = stored.checkpoint.channel_values.guards.writer;
  expect(asked).toMatchObject([
    {
      number: 3,
      messages: [{ content: before.draft }, { content: expect.stringContaining('received "many"') }],
    },
  ]);
  expect(count).toEqual({ n: 1 });
  expect(guards.writer).toMatchObject({
    id: before.id,
    status: "ok",
    attempts: [...before.attempts, { number: 3 }],
  });
});
