// What released versions stored. These fixtures are never rewritten.
import { readFileSync } from "node:fs";
import { Command, MemorySaver } from "@langchain/langgraph";
import { attemptsOfThread } from "guarded-node/recording";
import { expect, test } from "vitest";
import { CONFIG, project } from "./cli/project.js";
import fanOutThread from "./fixtures/fan-out-thread-v1.json" with { type: "json" };
import stored from "./fixtures/thread-v1.json" with { type: "json" };
import { crashGraph } from "./postgres/crash-graph.js";
import { has } from "./support/features.js";
import { fanOutGraph } from "./support/fan-out-graph.js";
import { failuresOf, thread } from "./support/graphs.js";

test.runIf(has.flatTopics)("a v: 1 thread that stopped in mid-visit resumes, whole", async () => {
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

test.runIf(has.flatTopics)(
  "a v: 1 thread that paused in its second fan-out opens, resumes and goes on, whole",
  async () => {
    const saver = new MemorySaver();
    for (const { checkpoint, metadata, parentConfig, pendingWrites } of fanOutThread) {
      const config = await saver.put(parentConfig ?? thread(), checkpoint, metadata);
      for (const [task, writes] of Object.entries(pendingWrites)) await saver.putWrites(config, writes, task);
    }
    const graph = fanOutGraph(saver);
    const itemsOf = ({ guards }) =>
      Object.entries(guards)
        .filter(([, { item }]) => item)
        .map(([slot, visit]) => [slot, visit.status, ...failuresOf(visit)].join(" "));
    const finished = ["count[slow-c] ok schema ok", "count[bad-d] exhausted schema schema"];

    expect(itemsOf((await graph.getState(thread())).values)).toEqual(finished);
    expect(itemsOf(await graph.invoke(new Command({ resume: 5 }), thread()))).toEqual([
      finished[0],
      "count[ask-e] ok ok",
      finished[1],
    ]);
    expect(itemsOf(await graph.invoke({ ids: [] }, thread()))).toEqual([
      "count[slow-c] ok",
      "count[ask-e] ok",
      finished[1],
    ]);
    const attempts = await attemptsOfThread(graph, thread());
    expect(attempts.flatMap(({ item }) => item ?? []).join(" ")).toBe(
      "a bad-b bad-b slow-c slow-c ask-e bad-d bad-d",
    );
  },
);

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
