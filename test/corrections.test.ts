import { MemorySaver } from "@langchain/langgraph";
import { addOutcomeEdges, addRetryEdges, guardedNode, sendBack } from "guarded-node";
import { attemptsOfThread, recordTo } from "guarded-node/recording";
import { callAtAttempt } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { project } from "./cli/project.js";
import {
  aloneGraph,
  BAD,
  collect,
  failuresOf,
  GOOD,
  routedBuilder,
  routedGraph,
  thread,
  writerOf,
} from "./support/graphs.js";

const FIX = '[{"op": "replace", "path": "/n", "value": 1}]';
const patching = (replies, options = {}) => writerOf(replies, { correction: "patch", ...options });

describe.each([
  ["alone", aloneGraph],
  ["routed", routedGraph],
])("%s", (_, graphOf) => {
  test("the value is in the model's turn, once, and the patch is applied to it", async () => {
    const { node, model } = patching([BAD, FIX]);
    const { count, guards } = await graphOf(node).invoke({}, thread());
    const [, value, feedback] = model.prompts[1].map(({ text }) => text);
    expect([count, failuresOf(guards.writer), guards.writer.draft, value]).toEqual([
      { n: 1 },
      ["schema", "ok"],
      undefined,
      '{"n":"many"}',
    ]);
    expect(feedback).toMatch(/- \/n: expected .*JSON Patch/s);
    expect(feedback).not.toContain(value);
  });

  test("after a patch that fails, the model sees its value again, and rewrites", async () => {
    const { node, model } = patching([BAD, FIX.replace("/n", "/m"), GOOD]);
    expect((await graphOf(node).invoke({}, thread())).count).toEqual({ n: 1 });
    expect(model.prompts[2].slice(1).map(({ text }) => text)).toEqual([
      '{"n":"many"}',
      expect.stringContaining("not a patch"),
    ]);
  });

  test("a patch's operations are not streamed as the value", async () => {
    const events = await collect(
      graphOf(patching([BAD, FIX]).node).stream({}, { ...thread(), streamMode: "custom" }),
    );
    expect(events.filter(({ number }) => number === 2)).toMatchObject([
      { type: "guard:start" },
      { type: "guard:accepted", value: { n: 1 } },
    ]);
  });
});

test("a new graph on the same checkpoints patches a value that is longer than history keeps", async () => {
  const checkpointer = new MemorySaver();
  const padded = JSON.stringify({ padding: "x".repeat(5000), n: "many" });
  const stopping = { checkpointer, interruptBefore: ["writer_retry"] };
  await routedGraph(patching([padded]).node, undefined, stopping).invoke({}, thread());

  const { node, model, numbers } = patching([FIX]);
  const { count } = await routedGraph(node, undefined, { checkpointer }).invoke(null, thread());
  expect([count, numbers(), model.prompts[0][1].text]).toEqual([{ n: 1 }, [2], padded]);
});

test("a value that redaction keeps out of the checkpoint is rewritten, so no placeholder is handed on", async () => {
  const { node, seen } = patching([BAD, GOOD], { redact: (text) => text.replaceAll("many", "***") });
  const { count } = await routedGraph(node).invoke({}, thread());
  expect([count, seen[1].wantsPatch]).toEqual([{ n: 1 }, false]);
});

test.each([["count"], [(count, _, { message }) => ({ count, topic: message.text })]])(
  "a critic's objection is to the value, not the patch: %#",
  async (into) => {
    const { node, model, seen } = patching([BAD, FIX, '{"n": 2}'], { into });
    const builder = routedBuilder(node).addNode("critic", ({ count }) =>
      count.n === 2 ? {} : sendBack("writer", "more"),
    );
    addRetryEdges(builder, "writer", { ok: "critic", failed: "fallback" });
    const { count } = await addOutcomeEdges(builder, "critic", { ok: "publish", sendBack: "writer" })
      .compile()
      .invoke({});
    const [question, quoted] = model.prompts[2].map(({ text }) => text);
    expect([count, quoted, seen[2].wantsPatch]).toEqual([{ n: 2 }, '{"n":1}', false]);
    expect(question).toBe(into === "count" ? "Count the tides." : 'Count the {"n":1}.');
  },
);

test("a patch that the function has parsed is not taken for an update of its own", async () => {
  const replies = [{ topic: [] }, { op: "replace", path: "/topic", value: "waves" }];
  const node = guardedNode(() => replies.shift(), {
    output: z.object({ topic: z.string().optional() }),
    correction: "patch",
  });
  expect((await aloneGraph(node).invoke({}, thread())).topic).toBe("waves");
});

test("the issues that outlast a patch quote no secret of the reply before it", async () => {
  const redact = (text) => text.replace(/(?<="n": ")\w+/, "***");
  const { guards } = await aloneGraph(patching([BAD, "[]", GOOD], { redact }).node).invoke({}, thread());
  expect([guards.writer.attempts.length, JSON.stringify(guards).includes("many")]).toEqual([3, false]);
});

test("a recorded patch does not become a fixture", async () => {
  const { cwd, run, lines } = project({ "any.json": "{}" });
  const graph = routedGraph(
    patching([BAD, FIX.replace("1", '"few"'), FIX], { onAttempt: recordTo(`${cwd}/r.jsonl`) }).node,
  );
  await graph.invoke({}, thread());
  const { err } = await run("add r.jsonl --recording --schema any.json --expect pass --to fixtures/a.jsonl");
  expect(err).toContain("r.jsonl:2: skipped: the reply is a patch");
  expect(lines("fixtures/a.jsonl")).toMatchObject([{ raw: BAD }]);
  const feedbackOf = (attempts) => attempts.map(({ feedback }) => feedback);
  expect(feedbackOf(await attemptsOfThread(graph, thread()))).toEqual(feedbackOf(lines("r.jsonl")));
});

test("callAtAttempt asks for a patch as the node would", async () => {
  const { node, seen } = patching([FIX]);
  await callAtAttempt(node, { topic: "tides" }, { reply: BAD });
  expect(seen[0]).toMatchObject({ wantsPatch: true, feedback: expect.stringContaining("- /n:") });
});

test("after a cut, a retry is shown what arrived, compactly and still open", async () => {
  const cut = {
    text: 'Here:\n{\n  "rows": [\n    { "a b": 1 },\n    { "a b": 2 },\n    { "a',
    finish: "length",
  };
  const { node, model } = writerOf([cut, GOOD]);
  await aloneGraph(node).invoke({}, thread());
  expect(model.prompts[1][1].text).toMatch(/^\{"rows":\[\{"a b":1\},\{"a b":2(\},\{)?$/);
});
