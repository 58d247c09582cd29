// Recordings that are torn, large or written by an earlier release, through each command that reads them.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { Groups } from "../../packages/cli/src/files/spool.js";
import { CONFIG, jsonl, project } from "./project.js";

const BIN = fileURLToPath(new URL("../../packages/cli/dist/bin.js", import.meta.url));
const configured = (files) => project({ "guarded-node.config.ts": CONFIG, "fixtures/a.jsonl": "", ...files });
const attempt = (visit, more = {}) => ({
  v: 1,
  at: "2026-05-04T10:00:00.000Z",
  node: "count",
  visit,
  status: "exhausted",
  number: 1,
  reply: `{"n": "${visit}😀"}`,
  failure: "schema",
  issues: [{ code: "invalid-type", path: ["n"], message: "expected a number" }],
  repairs: [],
  feedback: "",
  ms: 1,
  ...more,
});
const bytesOf = (...attempts) => Buffer.from(jsonl(...attempts));
const tornIn = (line) => line.subarray(0, line.indexOf("😀") + 2);

describe("a torn line", () => {
  it("costs no other attempt, at whichever byte it ends", async () => {
    const line = bytesOf(attempt("torn"));
    const cuts = Array.from({ length: line.length - 1 }, (_, at) => at + 1);
    const pieces = cuts.flatMap((cut) => [line.subarray(0, cut), bytesOf(attempt(`after-${cut}`))]);
    const { run, read, lines } = configured({ "r.jsonl": Buffer.concat([...pieces, tornIn(line)]) });
    // The last cut takes only the line end, and leaves its attempt whole.
    const replies = cuts
      .map((cut) => `after-${cut}`)
      .toSpliced(-1, 0, "torn")
      .map((id) => attempt(id).reply);
    expect(await run("report r.jsonl --out r.html")).toMatchObject({
      out: `Wrote r.html, on ${replies.length} visits.\n`,
      err: expect.stringContaining(`${cuts.length} lines were skipped in all`),
    });
    expect(read("r.html").match(/after-\d+😀/g)).toHaveLength(cuts.length);
    await run("add r.jsonl --recording --expect fail");
    expect(lines("fixtures/a.jsonl").map(({ raw }) => raw)).toEqual(replies);
  });

  it("is told from a context that begins like an attempt", async () => {
    const context = { v: 1, at: "noon", node: "x" };
    const torn = tornIn(bytesOf(attempt("torn")));
    const [first, second] = ["a", "b"].map((id) => bytesOf(attempt(id, { context })));
    const { run, lines } = configured({ "r.jsonl": Buffer.concat([first, torn, torn, second]) });
    await run("add r.jsonl --recording --expect fail");
    expect(lines("fixtures/a.jsonl").map((each) => each.context)).toEqual([context, context]);
  });

  it("can be appended to by sample, and is not written over", async () => {
    const { run } = configured({ "r.jsonl": tornIn(bytesOf(attempt("torn"))) });
    expect((await run("check --out r.jsonl")).err).toContain("holds a recording");
    expect((await run("sample count -n 2 --save r.jsonl")).code).toBe(0);
    expect((await run("report r.jsonl")).out).toContain("2 visits");
  });
});

it("a reply that the provider cut off is not added as one that must pass", async () => {
  const recording = jsonl(attempt("cut", { reply: '{"n": 1', finish: "length" }), attempt("whole"));
  const { run, lines } = configured({ "r.jsonl": recording });
  expect((await run("add r.jsonl --recording --expect pass")).err).toContain('ended with "length"');
  expect(lines("fixtures/a.jsonl")).toHaveLength(1);
  await run("add r.jsonl --recording --expect fail");
  expect(lines("fixtures/a.jsonl")).toMatchObject([{}, { finish: "length", expect: { ok: false } }]);
});

it("a line in another encoding is named, and never becomes a case", async () => {
  const latin = Buffer.from(jsonl(attempt("x", { reply: "café" })), "latin1");
  const { run, lines } = configured({ "r.jsonl": Buffer.concat([latin, bytesOf(attempt("good"))]) });
  expect((await run("add r.jsonl --recording --expect fail")).err).toContain("r.jsonl:1: skipped: not UTF-8");
  expect(lines("fixtures/a.jsonl")).toHaveLength(1);
});

it.each([
  ["2026-05-04T01:15:00+09:00", "2026-05-03 16:15:00 UTC"],
  ["2026-05-04T01:15:00.250Z", "2026-05-04 01:15:00 UTC"],
  ["2026-05-04 01:15:00-0330", "2026-05-04 04:45:00 UTC"],
  ["2026-05-04 01:15:00.5+01", "2026-05-04 00:15:00 UTC"],
  ["2026-05-04", "2026-05-04"],
  ["2026-05-04T01:15:00", "2026-05-04T01:15:00"],
  ["2026-02-30T01:15:00Z", "2026-02-30T01:15:00Z"],
])("the page shows %s as %s", async (at, shown) => {
  const { run, read } = project({ "r.jsonl": jsonl(attempt("a", { at })) });
  await run("report r.jsonl --out r.html");
  expect(read("r.html")).toContain(` · ${shown}</span>`);
});

it("report reads a pipe as it does a file", async () => {
  const { cwd, run, read } = project({ "r.jsonl": jsonl(attempt("a"), attempt("b")) });
  await run("report r.jsonl --out file.html");
  const command = 'cat r.jsonl | "$0" "$1" report /dev/stdin --out pipe.html';
  execFileSync("sh", ["-c", command, process.execPath, BIN], { cwd });
  expect(read("pipe.html")).toBe(read("file.html"));
});

describe("a recording that is larger than the heap", () => {
  const VISITS = 12_000;
  const ids = Array.from({ length: VISITS }, (_, n) => `visit-${n}`);
  const failed = (id) => attempt(id, { status: "retry", reply: id.padEnd(3000, "."), tokens: 1 });
  const passed = (id) => attempt(id, { status: "ok", number: 2, failure: undefined, issues: [], tokens: 2 });

  /** Each visit's attempts are far apart, and its first is there twice. Only the last visit never passes. */
  function inSmallHeap(args) {
    const attempts = [...ids.map(failed), ...ids.slice(0, -1).map(passed), ...ids.map(failed)];
    const made = project({ "r.jsonl": attempts.map((each) => jsonl(each)).join(""), "s.json": "{}" });
    const words = ["--max-old-space-size=48", BIN, ...args.split(" ")];
    return { ...made, ...spawnSync(process.execPath, words, { cwd: made.cwd, encoding: "utf8" }) };
  }

  it("is counted exactly by report, with the worst visit first", () => {
    const { stdout, read } = inSmallHeap("report r.jsonl --out r.html");
    expect(stdout).toBe(`Wrote r.html, on ${VISITS} visits.\n`);
    const page = read("r.html");
    expect(page).toContain(`<code>n</code> ${VISITS}<`);
    expect(page).toContain("23,998 (67%)");
    expect(page.match(/visit-\d+(?=\.)/g)).toEqual([ids.at(-1), ...ids.slice(0, 999)]);
  }, 60_000);

  it("is added once and in order", () => {
    const { stdout, lines } = inSmallHeap(
      "add r.jsonl --recording --schema s.json --expect fail --to f.jsonl",
    );
    expect(stdout).toContain(`Added ${VISITS} cases to f.jsonl. Skipped ${VISITS} duplicates.`);
    expect(lines("f.jsonl").map(({ raw }) => raw.split(".", 1)[0])).toEqual(ids);
  }, 60_000);
});

it("groups keep their order of merging when a temporary file is itself too large to hold", async () => {
  const groups = new Groups((a, b) => ({ ...a, marks: a.marks + b.marks }));
  const padding = "x".repeat(300_000);
  for (const marks of "abc") for (let key = 0; key < 100; key++) groups.add(String(key), { marks, padding });
  const merged = [];
  for await (const { marks } of groups.merged()) merged.push(marks);
  expect(merged).toEqual(Array(100).fill("abc"));
});

it("reads whole what the first release stored", async () => {
  const stored = (name) => readFileSync(new URL(`stored/${name}.jsonl`, import.meta.url), "utf8");
  const { run, read } = configured({ "r.jsonl": stored("recording") });
  expect(await run("report r.jsonl --out r.html")).toMatchObject({
    out: "Wrote r.html, on 4 visits.\n",
    err: "",
  });
  expect(read("r.html").match(/<section>/g)).toHaveLength(6);
  await run("add r.jsonl --recording --expect fail");
  expect(read("fixtures/a.jsonl")).toBe(stored("fixtures"));
  expect((await run("check")).out).toBe("3 passed\n");
});
