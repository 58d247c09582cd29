import { describe, expect, it } from "vitest";
import { CONFIG, jsonl, project } from "./project.js";

const configured = (files = {}) =>
  project({ "guarded-node.config.ts": CONFIG, "fixtures/a.jsonl": "", ...files });

describe("parse", () => {
  it("prints the value alone on standard output", async () => {
    expect(await project().run("parse", { input: "Sure! {a: 1}" })).toEqual({
      code: 0,
      out: '{"a":1}\n',
      err: "repaired: prose, bare-key\n",
    });
  });

  it("prints nothing there for a reply that it refuses", async () => {
    const { code, out, err } = await configured({ "r.txt": '{"n": "many"}' }).run(
      "parse r.txt --contract count",
    );
    expect({ code, out }).toEqual({ code: 1, out: "" });
    expect(err).toContain('refused as schema:\n  n: expected a number, received "many"');
  });

  it("aligns to a JSON Schema", async () => {
    const { run } = project({ "s.json": '\uFEFF{"type": "array", "items": {"type": "number"}}' });
    expect((await run("parse --schema s.json", { input: '["1"]' })).out).toBe("[1]\n");
  });

  it("escapes what a terminal would obey, and keeps the value", async () => {
    const value = ["\u001b[2J\u009b\u202e"];
    const { out } = await project().run("parse", { input: JSON.stringify(value) });
    expect(out).toMatch(/^[ -~]+\n$/);
    expect(JSON.parse(out)).toEqual(value);
  });

  it("refuses an endless input", async () => {
    const endless = (function* () {
      for (;;) yield Buffer.alloc(65_536, "[");
    })();
    expect(await project().run("parse", { input: endless })).toMatchObject({
      code: 1,
      err: expect.stringContaining("too-large"),
    });
  });
});

describe("add", () => {
  it("freezes a passing reply with its value, once", async () => {
    const { run, lines } = configured();
    const add = () => run("add --contract count --expect pass --id one", { input: "{n: '1'}" });
    expect((await add()).out).toBe("Added 1 case to fixtures/a.jsonl.\n");
    expect((await add()).out).toContain("Skipped 1 duplicate");
    expect(lines("fixtures/a.jsonl")).toEqual([
      { id: "one", contract: "count", raw: "{n: '1'}", expect: { ok: true, value: { n: 1 } } },
    ]);
  });

  it("never guesses the expectation, nor changes one", async () => {
    const before = jsonl({ raw: "[1]", should_parse: true });
    const { run, read } = configured({ "fixtures/a.jsonl": before });
    expect(await run("add", { input: "[2]" })).toMatchObject({
      code: 2,
      err: expect.stringContaining("Say what must happen"),
    });
    expect(await run("add --expect fail", { input: "[1]" })).toMatchObject({
      code: 1,
      err: expect.stringContaining("fixtures/a.jsonl:1"),
    });
    expect(read("fixtures/a.jsonl")).toBe(before);
  });

  it("appends to a file as it was saved", async () => {
    const before = '\uFEFF{"raw":"1","should_parse":true,"mine":1}\r\n{"raw":"2","should_parse":true}';
    const { run, read } = configured({ "fixtures/a.jsonl": before });
    await run("add --value null", { input: "null" });
    expect(read("fixtures/a.jsonl")).toBe(
      `${before}\r\n{"raw":"null","expect":{"ok":true,"value":null}}\r\n`,
    );
  });

  const attempt = {
    v: 1,
    node: "count",
    visit: "abc",
    status: "retry",
    number: 1,
    failure: "schema",
    issues: [],
    repairs: [],
    feedback: "",
    ms: 1,
  };

  it("takes the failures of a recording, and says what it leaves out", async () => {
    const recording = jsonl(
      { ...attempt, reply: "{}" },
      { ...attempt, reply: "{}", visit: "again" },
      { ...attempt, reply: '{"n": 1}', failure: undefined, status: "ok" },
      { ...attempt, reply: '{"n…', clipped: true },
      {
        ...attempt,
        reply: '{"amount": 5}',
        contract: "refund",
        failure: "rule",
        context: { paid: 1 },
        finish: "stop",
      },
    );
    const { run, lines } = configured({ "r.jsonl": `${recording}{"v":1,"no` });
    const { code, err } = await run("add r.jsonl --recording --expect fail");
    expect(code).toBe(0);
    expect(err).toMatch(
      /r.jsonl:4: skipped: the reply was clipped.*\nr.jsonl:6: skipped: not a line of JSON/,
    );
    expect(lines("fixtures/a.jsonl").map(({ raw }) => raw)).toEqual(["{}", '{"amount": 5}']);
    expect((await run("check")).out).toBe("2 passed\n");
  });

  it("asks about each reply in a terminal", async () => {
    const { run, lines } = configured({
      "r.jsonl": jsonl(...["{}", "[]", "no"].map((reply) => ({ ...attempt, reply }))),
    });
    const { out, err } = await run("add r.jsonl --recording", { input: "what\nf\ns\nPass\n", isTTY: true });
    expect(err).toContain("│ {}\nrefused as schema");
    expect(out).toBe("Added 2 cases to fixtures/a.jsonl. The gate fails on 1 until that is fixed.\n");
    expect(lines("fixtures/a.jsonl").map(({ raw, expect }) => [raw, expect.ok])).toEqual([
      ["{}", false],
      ["no", true],
    ]);
  });
});

describe("sample", () => {
  it("reports the pass rate and the failures, and saves a recording", async () => {
    const { run, lines } = configured();
    const { code, out, err } = await run("sample count -n 8 --concurrency 3 --save s.jsonl");
    expect(code).toBe(1);
    expect(out).toBe(
      "count: 4 of 8 passed (50%), 2 of them after repair\n  2 schema\n  2 truncated\nThat is under the threshold of 90%.\n",
    );
    expect(err).toContain("8/8");
    expect(lines("s.jsonl")).toHaveLength(8);
    expect((await run("add s.jsonl --recording --expect fail")).out).toContain("Added 2 cases");
    expect((await run("sample count -n 8 --threshold 0.5")).code).toBe(0);
  });

  it("does not count an error as a bad reply, and keeps what it had", async () => {
    const { run, lines } = configured();
    expect(await run("sample flaky --save s.jsonl")).toMatchObject({
      code: 2,
      err: expect.stringContaining("threw after 2 of 20 replies: Error: 401"),
    });
    expect(lines("s.jsonl")).toHaveLength(2);
  });

  it.each(["sample refund", "sample nothing", "sample count -n 0", "sample count --threshold 90"])(
    "exits with 2 for %s",
    async (args) => {
      expect(await configured().run(args)).toMatchObject({ code: 2, out: "" });
    },
  );
});

describe("init", () => {
  it.each([
    ["github", ".github/workflows/guarded-node.yml"],
    ["circleci", ".circleci/config.yml"],
  ])("writes a gate that passes, for %s", async (service, job) => {
    const { run, read } = project();
    await run(`init --ci ${service}`);
    expect(read(job)).toContain("guarded-node check");
    expect(await run("check")).toMatchObject({ code: 0, out: "2 passed\n" });
  });

  it("overwrites nothing", async () => {
    const files = {
      "guarded-node.config.ts": "mine",
      "fixtures/replies.jsonl": "mine",
      ".circleci/config.yml": "mine",
    };
    const { run, read } = project(files);
    expect((await run("init")).out).toContain("Add this under its jobs");
    expect(Object.keys(files).map(read)).toEqual(["mine", "mine", "mine"]);
  });
});
