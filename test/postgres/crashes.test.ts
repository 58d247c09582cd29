import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { afterAll, beforeAll, expect, test } from "vitest";
import { has } from "../support/features.js";
import { failuresOf, thread } from "../support/graphs.js";
import { crashGraph } from "./crash-graph.js";
import { describeOnPostgres, startWorker, url } from "./database.js";

// PostgreSQL's JSON takes neither a NUL nor half a surrogate pair.
const rejected = ['{"n": ,\\u0000\u0000\ud800}', '{"n": "many"}'];

describeOnPostgres("a worker that is killed", () => {
  let saver;
  beforeAll(() => (saver = PostgresSaver.fromConnString(url)).setup());
  afterAll(() => saver.end());

  async function killThenResume(killAt, replies) {
    const id = crypto.randomUUID();
    expect(await startWorker("crash-worker.js", id, killAt, JSON.stringify(replies)).ended).toBe("SIGKILL");
    const asked = [];
    const graph = crashGraph(saver, (_, attempt) => attempt && asked.push(attempt));
    return { asked, state: await graph.invoke(null, { ...thread(id), durability: "sync" }) };
  }

  test.runIf(has.syncDurability).each([
    ["call 1", [1, 2, 3]],
    ["verdict 1", [1, 2, 3]],
    ["call 2", [2, 3]],
    ["verdict 2", [2, 3]],
    ["call 3", [3]],
    ["verdict 3", [3]],
    ["next node", []],
  ])("at %s is resumed by another process, which asks for attempts %j", async (killAt, numbers) => {
    const { asked, state } = await killThenResume(killAt, [...rejected, '{"n": 1}']);
    expect(asked.map(({ number }) => number)).toEqual(numbers);
    expect(asked.filter(({ isRetry, feedback }) => isRetry && !feedback)).toEqual([]);
    expect([state.count, state.ended, failuresOf(state.guards.writer)]).toEqual([
      { n: 1 },
      "publish",
      ["syntax", "schema", "ok"],
    ]);
    expect(state.guards.writer.attempts[0].reply).toBe(rejected[0]);
  });

  test("or has exited at a review, leaves a pause that the next process resumes", async () => {
    const id = crypto.randomUUID();
    const run = async (...args) => {
      const { ended, messages } = startWorker("review-worker.ts", id, ...args);
      expect(await ended).toBe(0);
      return messages[0];
    };
    expect(await run()).toMatchObject({ question: "Which card: visa or amex?" });
    expect(await run("amex")).toEqual({ paid: 50, told: expect.stringContaining("The answer: amex") });
  });

  test.runIf(has.syncDurability)("leaves its spent tokens counted", async () => {
    const { asked, state } = await killThenResume("call 3", [...rejected, ...rejected, '{"n": 1}']);
    expect([asked.length, state.guards.writer.status, state.ended]).toEqual([1, "exhausted", "fallback"]);
  });
});
