// Pieces and samples, from a graph to its recording, and from there to fixtures and the report.
import { END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { defineContract, reply } from "guarded-node/core";
import { attemptsOfThread, recordTo } from "guarded-node/recording";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { jsonl, project } from "./project.js";

const CONFIG = `
import { defineContract } from "guarded-node/core";
import { z } from "zod";
const schema = z.object({ rows: z.array(z.number()), total: z.number() });
export default { contracts: { read: defineContract({ schema, rules: [() => "never met"] }), bare: z.array(z.number()) } };`;

const Table = z.object({ rows: z.array(z.number()), total: z.number() });
const State = new StateSchema({ value: z.unknown(), guards: GuardsValue });
const thread = { configurable: { thread_id: "t" } };
const CUT = reply('{"rows": [1, ', { finish: "length", tokens: 10 });

/** Runs a node on replies that come in this order, and keeps its recording. An `Error` among them is thrown. */
async function recorded(by, replies, options) {
  const made = project({ "guarded-node.config.ts": CONFIG, "fixtures/a.jsonl": "" });
  const left = [...replies];
  const node = guardedNode(
    // A function that never reads the source of its piece is refused.
    (_state, { attempt: { source: _piece } }) => {
      const next = left.shift();
      if (next instanceof Error) throw next;
      return typeof next === "string" ? reply(next, { tokens: 10 }) : next;
    },
    { output: Table, into: "value", onAttempt: recordTo(`${made.cwd}/recordTo.jsonl`), ...options },
  );
  const builder = new StateGraph(State).addNode("read", node).addEdge(START, "read");
  const graph = addRetryEdges(builder, "read", { ok: END, failed: END }).compile({
    checkpointer: new MemorySaver(),
  });
  await graph.invoke({}, thread).catch(() => graph.invoke(null, thread));
  expect(left).toEqual([]);
  made.write("attemptsOfThread.jsonl", jsonl(...(await attemptsOfThread(graph, thread))));

  async function report(files = `${by}.jsonl`) {
    await made.run(`report ${files} --out r.html`);
    const page = made.read("r.html");
    const texts = (pattern) =>
      [...page.matchAll(pattern)].map(([, markup]) => markup.replace(/<[^>]*>/g, "").trim());
    const cells = texts(/<td[^>]*>(.*?)(?=<td|<\/tbody)/gs);
    const names = texts(/<th\b[^>]*>(.*?)(?=<th|<\/thead)/gs).slice(1);
    return {
      row: Object.fromEntries(cells.map((cell, index) => [names[index], cell])),
      story: texts(/<span class="note">([^<·]*)[^<]*<\/span><\/summary>/g)[0],
      headings: texts(/<h3>(.*?)<span/g),
    };
  }
  return { ...made, report, file: `${by}.jsonl` };
}

/** Each digit is a line of the source. */
const listOf = (digits, more = {}) => ({
  at: "rows",
  source: () => digits.replace(/./g, "$&\n"),
  concurrency: 1,
  ...more,
});

describe.each(["recordTo", "attemptsOfThread"])("by %s", (by) => {
  const noNine = ({ rows }) =>
    rows.includes(9) ? { path: ["rows", rows.indexOf(9)], message: "no nine" } : undefined;
  /** The first piece fails twice as attempt 1, and the second is rejected once the list is joined. */
  const troubled = () =>
    recorded(
      by,
      [
        CUT,
        '{"rows": ["a"]}',
        CUT,
        '{"rows": ["b"]}',
        '{"rows": [1]}',
        '{"rows": [9]}',
        '{"rows": [3]}',
        '{"rows": [4]}',
        '{"rows": [], "total": "c"}',
        '{"rows": [], "total": 10}',
        '{"rows": [2]}',
      ],
      { output: defineContract({ schema: Table, rules: [noNine] }), list: listOf("1234") },
    );

  it("a piece's failure becomes a case of its own, which fails for the same reason", async () => {
    const { run, lines, file, write } = await troubled();
    expect((await run(`add ${file} --recording --expect fail`)).err).toMatch(
      /^[^\n]*once the list was joined[^\n]*\n$/,
    );
    const cases = lines("fixtures/a.jsonl");
    expect(cases.map(({ listPart }) => listPart?.holds)).toEqual([
      undefined,
      "items",
      "items",
      "items",
      "fields",
    ]);
    expect(new Set(cases.map(({ id }) => id)).size).toBe(5);

    const failed = lines(file).filter(({ failure, recheck }) => failure && !recheck);
    write(
      "same.jsonl",
      jsonl(...cases.map((each, at) => ({ ...each, expect: { ok: false, failure: failed[at].failure } }))),
    );
    expect((await run("check same.jsonl")).out).toBe("5 passed\n");

    // Were they held to the whole contract, they would fail whatever became of their own fault.
    const mended = cases
      .slice(3)
      .map((each) => ({ ...each, raw: each.raw.replace(/"[bc]"/, "7"), expect: { ok: true } }));
    write("mended.jsonl", jsonl(...mended));
    expect((await run("check mended.jsonl")).out).toBe("2 passed\n");
  });

  it("only an attempt that is asked for again has feedback", async () => {
    const { lines, file } = await troubled();
    const told = lines(file).filter(({ feedback }) => feedback);
    expect(told.map(({ reply }) => reply)).toEqual([
      '{"rows": ["a"]}',
      '{"rows": ["b"]}',
      '{"rows": [], "total": "c"}',
      '{"rows": [9]}',
    ]);
  });

  it("the report names each piece, and counts a recheck as no call", async () => {
    const { report } = await troubled();
    const shown = await report();
    expect(shown.row).toMatchObject({
      Calls: "11",
      retried: "100%",
      "Tokens on retries": "40 (36%)",
      "Fails most, in attempts": "rows[] 3total 1",
    });
    expect(shown.story).toBe("4 pieces, 11 calls, 2 cut off and halved, 4 asked again");
    expect(shown.headings.slice(-3)).toEqual([
      "Other fields, attempt 2: accepted",
      "Piece 2, attempt 1: rule",
      "Piece 2, attempt 2: accepted",
    ]);
    expect(await report("recordTo.jsonl attemptsOfThread.jsonl")).toEqual(shown);
  });

  it("replies that are cut off alike are each a call, and halving is no retry", async () => {
    const replies = [CUT, CUT, CUT, ...Array(8).fill('{"rows": [1]}'), '{"rows": [], "total": 8}'];
    const { report } = await recorded(by, replies, { list: listOf("11111111") });
    expect((await report()).row).toMatchObject({
      Calls: "12",
      "first try": "100%",
      "Fails most, in attempts": "",
    });
  });

  const total = (n) => `{"rows": [], "total": ${n}}`;
  const lost = new Error("500");

  it.each([
    ["first try", 3, [total(1), total(2), total(1)], { agree: {} }],
    ["repaired", 2, [`Sure: ${total(1)}`, total(1)], { agree: {} }],
    ["retried", 3, ["no", total(1), total(1)], { agree: {} }],
    ["disputed", 3, [total(1), total(2), total(3)], { agree: {} }],
    ["error", 1, [total(1), lost], { agree: { of: 2 }, catchErrors: true }],
    ["failed", 2, ['{"rows": [1]}', "no"], { list: listOf("12", { size: 2 }), maxAttempts: 1 }],
    [
      "incomplete",
      1,
      ['{"rows": [1, "x"], "total": 1}'],
      { list: { at: "rows", setAside: 1 }, maxAttempts: 1 },
    ],
  ])("the report counts a visit as %s", async (result, calls, replies, options) => {
    const { report } = await recorded(by, replies, options);
    expect((await report()).row).toMatchObject({ Visits: "1", Calls: String(calls), [result]: "100%" });
  });

  it("a resumed visit is not judged by the step that broke off", async () => {
    const options = { output: z.array(z.number()), list: listOf("12", { at: undefined, size: 2 }) };
    const { row, story } = await (await recorded(by, ["[1]", "no", "no", lost, "[2]"], options)).report();
    expect([row["first try"], story]).toEqual(["100%", "2 pieces, 2 calls"]);
  });

  it("the failures of two samples are two cases, held to the whole contract", async () => {
    const { run, lines, file } = await recorded(by, ["{}", "no", total(1), total(1)], { agree: {} });
    await run(`add ${file} --recording --expect fail`);
    const cases = lines("fixtures/a.jsonl").map(({ id, listPart }) => [id.split("-")[2], listPart]);
    expect(cases.sort()).toEqual([
      ["sample1", undefined],
      ["sample2", undefined],
    ]);
  });

  it("a value that is itself the list needs no field", async () => {
    const options = { output: z.array(z.number()), list: listOf("12", { at: undefined, size: 2 }) };
    const { run, lines, file } = await recorded(by, ['["a"]', "[1]", "[2]"], options);
    await run(`add ${file} --recording --contract bare --failure schema`);
    expect([lines("fixtures/a.jsonl")[0].listPart, (await run("check")).out]).toEqual([
      { holds: "items" },
      "1 passed\n",
    ]);
  });
});

it.each([
  [{ contract: "read", listPart: { at: "total", holds: "items" } }, "the schema has no list there"],
  [{ contract: "read", listPart: { at: "rows", holds: "rows" } }, "listPart.holds"],
  [{ listPart: { holds: "items" } }, 'needs "contract" or "schema"'],
])("%j is a broken case", async (keys, message) => {
  const line = jsonl({ raw: "[]", should_parse: false, ...keys });
  const { code, out } = await project({ "guarded-node.config.ts": CONFIG, "fixtures/a.jsonl": line }).run(
    "check",
  );
  expect([code, out]).toEqual([2, expect.stringContaining(message)]);
});
