import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { promisify } from "node:util";
import { END, MemorySaver, Send, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { guard } from "guarded-node/core";
import { attemptsOfThread, recordTo } from "guarded-node/recording";
import { scriptedModel, testFixtures } from "guarded-node/testing";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { jsonl, project } from "./cli/project.js";

const State = new StateSchema({ user: z.string(), n: z.number().optional(), guards: GuardsValue });
const thread = { configurable: { thread_id: "t" } };

function counter(replies, options = {}) {
  const model = scriptedModel(replies);
  const node = guardedNode((_, { attempt }) => model.invoke(["Count.", ...attempt.messages]), {
    output: z.object({ n: z.number() }),
    ...options,
  });
  const builder = new StateGraph(State).addNode("count", node).addEdge(START, "count");
  return addRetryEdges(builder, "count", { ok: END, failed: END }).compile({
    checkpointer: new MemorySaver(),
  });
}

describe("recordTo", () => {
  it.each([
    ["is cut by a quote", `{"n": "${"x".repeat(43)} 4111222233334444 and more words"}`],
    ["is cut by an excerpt", `{"card": "4111222233334444", "${"k".repeat(16)}": 1, "n": ,}`],
    ["is known only by its key", '{"n": "2222ab"}'],
  ])("keeps out a secret that %s, as history does", async (_, raw) => {
    const { cwd, lines } = project();
    const redact = (text) => text.replace(/\b\d{16}\b/g, "[card]").replace(/(?<="n": ")\d\w+/, "[pin]");
    const { guards } = await counter([raw, "{n: 1}"], {
      redact,
      onAttempt: recordTo(`${cwd}/r.jsonl`),
    }).invoke({ user: "ann" }, thread);
    const [{ issues, feedback, reply }] = lines("r.jsonl");
    const stored = JSON.stringify([issues, feedback, reply, guards.count.attempts[0].issues]);
    expect(stored).toMatch(/\[card\]|\[pin\]/);
    expect(stored).not.toMatch(/2222|3333/);
  });

  it("records nothing when redact forgets to return", async () => {
    const onError = vi.fn();
    await counter(["{n: 1}"], {
      onAttempt: recordTo(`${project().cwd}/r.jsonl`, { redact: () => {}, onError }),
    }).invoke({ user: "ann" }, thread);
    expect(onError.mock.calls[0][0].message).toContain("redact must return");
  });

  it("appends each attempt with its whole reply and the feedback", async () => {
    const { cwd, lines } = project();
    const long = `{"n": "${"x".repeat(5000)}"}`;
    await counter([{ text: long, tokens: 7 }, "{n: 1}"], {
      onAttempt: recordTo(`${cwd}/new/r.jsonl`),
    }).invoke({ user: "ann" }, thread);
    const [first, second] = lines("new/r.jsonl");
    expect(first).toMatchObject({
      v: 1,
      node: "count",
      number: 1,
      status: "retry",
      failure: "schema",
      reply: long,
      tokens: 7,
    });
    expect(first.feedback).toContain("n: expected a number");
    expect(first).not.toHaveProperty("context");
    expect(second).toMatchObject({ visit: first.visit, status: "ok", repairs: [{ code: "bare-key" }] });
  });

  it("applies the node's redact and its own, to the context too", async () => {
    const { cwd, read, lines } = project();
    const onAttempt = recordTo(`${cwd}/r.jsonl`, {
      redact: (text) => text.replaceAll("ann", "•"),
      context: ({ user }) => ({ user }),
    });
    const redact = (text) => text.replaceAll("sk-1", "•");
    await counter(['{"n": "sk-1 ann"}', '{"n": 1, "sk-1": 2}'], { onAttempt, redact }).invoke(
      { user: "ann sk-1" },
      thread,
    );
    expect(read("r.jsonl")).not.toMatch(/sk-1|\bann\b/);
    expect(lines("r.jsonl")[0]).toMatchObject({
      reply: '{"n": "• •"}',
      redacted: true,
      context: { user: "• •" },
    });
  });

  it("never fails the graph, and warns once", async () => {
    const { cwd } = project({ file: "" });
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const graph = counter(["{}", '{"n": 1}'], { onAttempt: recordTo(`${cwd}/file/r.jsonl`) });
    expect((await graph.invoke({ user: "ann" }, thread)).n).toBe(1);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("cannot record to")]]);
    warn.mockRestore();
  });

  it("writes nothing when redaction throws", async () => {
    const { cwd, read } = project({ "r.jsonl": "" });
    const errors = [];
    const onAttempt = recordTo(`${cwd}/r.jsonl`, {
      redact: () => JSON.parse("{"),
      onError: (error) => errors.push(error),
    });
    expect(await guard(() => "1", { output: z.number(), onAttempt })()).toBe(1);
    expect([errors, read("r.jsonl")]).toEqual([[expect.any(SyntaxError)], ""]);
  });

  it("redacts an item's key and a number in the context, in a file that only its owner can read", async () => {
    const { cwd, lines } = project();
    const onAttempt = recordTo(`${cwd}/r.jsonl`, {
      redact: (text) => text.replace(/ann|7731/g, "•"),
      context: () => ({ pin: 7731, paid: 12.5 }),
    });
    const node = guardedNode(() => "{n: 1}", {
      key: ({ user }) => user,
      output: z.object({ n: z.number() }),
      onAttempt,
    });
    await new StateGraph(State)
      .addNode("count", node)
      .addConditionalEdges(START, () => [new Send("count", { user: "ann" })])
      .compile()
      .invoke({ user: "" });
    expect(lines("r.jsonl")).toMatchObject([{ item: "•", context: { pin: "•", paid: 12.5 } }]);
    expect(statSync(`${cwd}/r.jsonl`).mode & 0o077).toBe(0);
  });

  it.each([1, 400])(
    "loses nothing of 1,600 recorders on %i files, with few descriptors and a bad path",
    async (files) => {
      const { cwd, lines } = project({
        "writer.mjs": `
        import { guard } from "guarded-node/core";
        import { recordTo } from "guarded-node/recording";
        import { z } from "zod";
        const output = z.number();
        const record = (n, file) => guard(() => String(n), { output, onAttempt: recordTo(file, { onError: () => console.log(n) }) })();
        await Promise.all([
          record(-1, "writer.mjs/r.jsonl"),
          ...Array.from({ length: 1600 }, (_, n) => record(n, n % ${files} + ".jsonl")),
        ]);`,
      });
      const command = ["-c", 'ulimit -n 256 && exec "$0" writer.mjs', process.execPath];
      expect((await promisify(execFile)("sh", command, { cwd })).stdout).toBe("-1\n");
      const replies = Array.from({ length: files }, (_, n) => lines(`${n}.jsonl`)).flat();
      expect(replies.map(({ reply }) => Number(reply)).sort((a, b) => a - b)).toEqual([
        ...Array(1600).keys(),
      ]);
    },
  );

  it("keeps long lines whole among writers in four processes", async () => {
    const { cwd, lines } = project({
      "writer.mjs": `
        import { guard } from "guarded-node/core";
        import { recordTo } from "guarded-node/recording";
        import { z } from "zod";
        const ask = guard(() => JSON.stringify(process.argv[2].repeat(700_000)), { output: z.string(), onAttempt: recordTo("r.jsonl") });
        await Promise.all(Array.from({ length: 10 }, () => ask()));`,
    });
    await Promise.all(
      ["a", "b", "c", "d"].map((letter) =>
        promisify(execFile)(process.execPath, ["writer.mjs", letter], { cwd }),
      ),
    );
    expect(lines("r.jsonl").map(({ reply }) => reply.length)).toEqual(Array(40).fill(700_002));
  });
});

it("attemptsOfThread gives every visit's attempts, and a clipped one cannot become a fixture", async () => {
  const graph = counter([`{"n": "${"x".repeat(5000)}"}`, '{"n": 1}', "{}", '{"n": 2}']);
  await graph.invoke({ user: "ann" }, thread);
  await graph.invoke({ user: "ann" }, thread);
  const attempts = await attemptsOfThread(graph, thread);
  expect(attempts.map(({ number, status, clipped }) => [number, status, clipped])).toEqual([
    [1, "retry", true],
    [2, "ok", undefined],
    [1, "retry", undefined],
    [2, "ok", undefined],
  ]);

  const { run, lines } = project({
    "r.jsonl": jsonl(...attempts),
    "s.json": '{"type": "object", "required": ["n"], "properties": {"n": {"type": "number"}}}',
  });
  await run("add r.jsonl --recording --schema s.json --expect fail --to f.jsonl");
  expect(lines("f.jsonl").map(({ raw }) => raw)).toEqual(["{}"]);
});

it("testFixtures makes a test of each case, and a failing one of a broken line", async () => {
  const cases = jsonl(
    { id: "ok", raw: "'1'", contract: "n", expect: { ok: true, value: 1 } },
    { raw: "[1]", expect: { ok: true, value: [2] } },
  );
  const { cwd } = project({ "f.jsonl": `\uFEFF${cases}\r\n{\n` });
  const tests = new Map();
  testFixtures((name, run) => tests.set(name, run), `${cwd}/f.jsonl`, { contracts: { n: z.number() } });
  expect([...tests.keys()]).toEqual(["line 1: ok", "line 2", "line 4"]);
  await tests.get("line 1: ok")();
  await expect(tests.get("line 2")()).rejects.toMatchObject({ expected: [2], actual: [1] });
  await expect(tests.get("line 4")()).rejects.toThrow("not a line of JSON");
});
