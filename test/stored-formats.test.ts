// What released versions stored. These fixtures are never rewritten.
import { readFileSync } from "node:fs";
import { MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { CONFIG, project } from "./cli/project.js";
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

test("a v: 1 recording gives a report and fixtures, and those run", async () => {
  const { run, lines } = project({
    "guarded-node.config.ts": CONFIG,
    "r.jsonl": readFileSync(new URL("fixtures/recording-v1.jsonl", import.meta.url)),
  });
  expect(await run("report r.jsonl")).toMatchObject({ code: 0, err: "" });
  await run("add r.jsonl --recording --expect fail --to fixtures/a.jsonl");
  expect(lines("fixtures/a.jsonl")).toMatchObject([
    { contract: "count", raw: '{"n": 1', finish: "length", context: { paid: 5 } },
    { contract: "count", raw: 'Sure! {n: "many"}' },
  ]);
  expect((await run("check")).out).toBe("2 passed\n");
});
