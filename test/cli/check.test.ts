import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { CONFIG, jsonl, project } from "./project.js";

const passes = { raw: "{a: 1,}", should_parse: true };
const refused = { id: "cut", raw: '{"a": 1', expect: { ok: false, failure: "truncated" } };
const checking = (text, args = "", files = {}) =>
  project({ "a.jsonl": text, ...files }).run(`check a.jsonl ${args}`.trim());

it("passes the short form and the full form, and ignores other keys", async () => {
  const full = {
    raw: "{n: '1'}",
    schema: { type: "object", properties: { n: { type: "number" } } },
    note: [1],
    expect: { ok: true, value: { n: 1 } },
  };
  expect(await checking(jsonl(passes, refused, full))).toEqual({ code: 0, out: "3 passed\n", err: "" });
});

it("runs the field corpus as it is", async () => {
  const file = fileURLToPath(new URL("../corpus/field.jsonl", import.meta.url));
  expect(await project().run(["check", file])).toMatchObject({ code: 0, out: "78 passed\n" });
});

it("shows each way in which a case can fail, at its line", async () => {
  const { code, out } = await checking(
    jsonl(
      { id: "refused", raw: '{"a": 1', should_parse: true },
      { raw: "[1]", should_parse: false },
      { raw: '{"b": 2, "a": 1}', expect: { ok: true, value: { a: 1, b: 3 } } },
      { raw: "", expect: { ok: false, failure: "syntax" } },
      { raw: "[1,]", expect: { ok: true, repairs: [] } },
      passes,
    ),
  );
  expect(code).toBe(1);
  expect(out).toMatchInlineSnapshot(`
    "FAILED a.jsonl:1 refused
      must pass, and was refused as truncated
      line 1, column 8: expected the rest of the value, found the end of the reply
        {"a": 1
               ^
        suggestion: write the whole value again, compactly, keeping every item

    FAILED a.jsonl:2
      must be refused, and passed
      +[
      +  1
      +]

    FAILED a.jsonl:3
      the value has changed
       {
         "a": 1,
      -  "b": 3
      +  "b": 2
       }

    FAILED a.jsonl:4
      must be refused as syntax, and was refused as empty
      the reply is empty
        suggestion: write the answer

    FAILED a.jsonl:5
      the repairs have changed
      -[]
      +[
      +  "trailing-comma"
      +]

    1 passed, 5 failed
    "
  `);
});

it("gives the same result with a byte-order mark, CRLF, blank lines and no last line end", async () => {
  const clean = jsonl(passes, refused, { raw: '"é😀"', expect: { ok: true, value: "é😀" } });
  const saved = `\uFEFF${clean.trimEnd().replaceAll("\n", "\r\n \t\r\n")}`;
  expect(await checking(saved)).toEqual(await checking(clean));
  expect((await checking(`${saved}\r\n{`)).out).toContain("BROKEN a.jsonl:6");
});

it.each([
  ["{", "not a line of JSON"],
  ["[]", "expected an object"],
  ['{"should_parse": true}', "raw"],
  ['{"raw": "1"}', 'needs "expect" or "should_parse"'],
  ['{"raw": "1", "should_parse": true, "expect": {"ok": false}}', "disagree"],
  ['{"raw": "1", "expect": {"ok": true, "vaule": 1}}', "vaule"],
  ['{"raw": "1", "should_parse": true, "tolerance": "lax"}', "tolerance"],
  ['{"raw": "1", "should_parse": false, "contract": "toString"}', 'unknown contract "toString"'],
  ['{"raw": "1", "should_parse": false, "schema": {"$ref": "#/nowhere"}}', "the JSON Schema cannot be used"],
])("exits with 2 for %s, and still runs the rest", async (line, cause) => {
  const { code, out } = await checking(`${line}\n${jsonl(passes)}`);
  expect(code).toBe(2);
  expect(out).toContain(cause);
  expect(out).toContain("1 passed, 1 broken");
});

it.each([
  ["no cases", "\n\n", "a.jsonl: no cases"],
  ["UTF-16", Buffer.from(`\uFEFF${jsonl(passes)}`, "utf16le"), "a.jsonl:1: not UTF-8 text"],
])("exits with 2 for %s", async (_, text, cause) => {
  expect(await checking(text)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
});

it("finds files by folder, glob and config, and exits with 2 when one finds none", async () => {
  const { run } = project({ "fixtures/a.jsonl": jsonl(passes), "fixtures/b [1]/c.jsonl": jsonl(refused) });
  expect((await run("check")).out).toBe("2 passed\n");
  expect((await run("check fixtures/*.jsonl fixtures/a.jsonl")).out).toBe("1 passed\n");
  expect((await run(["check", "fixtures/b [1]"])).out).toBe("1 passed\n");
  expect(await run("check fixtures lost.jsonl")).toMatchObject({
    code: 2,
    err: expect.stringContaining("lost.jsonl"),
  });
});

it("takes the tolerance from the case, else the flag, else the config", async () => {
  const comma = { raw: "[1,]", should_parse: false };
  const config = { "guarded-node.config.ts": 'export default { tolerance: "fenced" };' };
  expect((await checking(jsonl(comma))).code).toBe(1);
  expect((await checking(jsonl({ ...comma, tolerance: "fenced" }), "--tolerance repair")).code).toBe(0);
  expect((await checking(jsonl(comma), "--tolerance fenced")).code).toBe(0);
  expect((await checking(jsonl(comma), "", config)).code).toBe(0);
  expect((await checking(jsonl(comma), "--tolerance trailing-comma,prose", config)).code).toBe(1);
});

it("runs the config's contracts, with the case's context and finish", async () => {
  const refund = { contract: "refund", raw: '{"amount": 5}' };
  const { code, out } = await checking(
    jsonl(
      { ...refund, context: { paid: 9 }, should_parse: true },
      { ...refund, context: { paid: 1 }, expect: { ok: false, failure: "rule" } },
      { ...refund, finish: "refusal", expect: { ok: false, failure: "refused" } },
      { ...refund, should_parse: false },
    ),
    "",
    { "guarded-node.config.ts": CONFIG },
  );
  expect(code).toBe(2);
  expect(out).toMatch(/a.jsonl:4\n.*the contract threw.*"context"[^]*3 passed, 1 broken/);
});

it.each([
  ["export default { contract: {} };", "contract"],
  ["export default { contracts: { a: 1 } };", "contracts.a"],
  ['throw new Error("no key");', "no key"],
])("names the fault in the config %s", async (config, cause) => {
  const { code, err } = await checking(jsonl(passes), "", { "guarded-node.config.ts": config });
  expect(code).toBe(2);
  expect(err).toMatch(new RegExp(`guarded-node.config.ts: .*${cause}`));
});

describe("reporters", () => {
  const hostile = '\u001b[2J\u202e\n::error::x ]]><b a="&">%0A ##[error]y';
  const cases = jsonl(passes, {
    id: hostile,
    raw: JSON.stringify([hostile]),
    expect: { ok: true, value: [] },
  });

  it.each(["terminal", "json", "junit", "github"])("%s keeps a reply as text", async (reporter) => {
    const { code, out } = await checking(cases, `--reporter ${reporter}`);
    expect(code).toBe(1);
    expect(out).not.toContain("\u001b");
    expect(out).not.toContain("\u202e");
    expect(out.match(/^\s*::/gm) ?? []).toHaveLength(reporter === "github" ? 1 : 0);
    await expect(out).toMatchFileSnapshot(`reporter-output/${reporter}.txt`);
  });

  it("shows no excerpt that a CI runner would obey", async () => {
    const { out } = await checking(jsonl({ raw: '{"a": 1,\n::error::x ##[error]y}', should_parse: true }));
    expect(out).toContain("\\u003a:error::x #\\u0023[error]y");
  });

  it("writes to --out, and still tells the terminal", async () => {
    const { run, read } = project({ "a.jsonl": cases });
    expect((await run("check a.jsonl --reporter json --out new/result.json")).out).toContain(
      "1 passed, 1 failed",
    );
    expect(JSON.parse(read("new/result.json"))).toMatchObject({
      passed: 1,
      failed: 1,
      problems: [{ line: 2, id: hostile }],
    });
  });
});

describe("--base", () => {
  function committed() {
    const repository = project({
      "fixtures/a.jsonl": jsonl(passes, refused),
      "fixtures/b.jsonl": jsonl({ raw: "1", should_parse: true }),
    });
    repository.commit();
    return repository;
  }

  it("lets cases be added, moved, renamed and written in the other form", async () => {
    const { run, write } = committed();
    write(
      "fixtures/a.jsonl",
      jsonl({ raw: "2", should_parse: true }, { id: "named", raw: passes.raw, expect: { ok: true } }),
    );
    write("fixtures/c.jsonl", jsonl(refused));
    expect(await run("check --base HEAD")).toMatchObject({ code: 0, out: "4 passed\n" });
  });

  it("fails for a changed expectation, a removed case and a removed file, unless waived", async () => {
    const { run, write, cwd } = committed();
    write("fixtures/a.jsonl", jsonl({ ...refused, expect: { ok: false } }));
    rmSync(`${cwd}/fixtures/b.jsonl`);
    const { code, out } = await run("check --base HEAD");
    expect(code).toBe(1);
    expect(out).toMatchInlineSnapshot(`
      "CHANGED fixtures/a.jsonl:1
        the case at this line in HEAD has been removed or edited

      CHANGED fixtures/a.jsonl:1 cut
        the expectation has changed since HEAD
         {
        -  "failure": "truncated",
           "ok": false
         }

      CHANGED fixtures/b.jsonl:1
        the case at this line in HEAD has been removed or edited

      1 passed, 3 changed
      "
    `);
    expect(await run("check --base HEAD --allow-changes")).toMatchObject({
      code: 0,
      out: expect.stringContaining("1 passed, 3 waived"),
    });
  });

  it("exits with 2 for a ref that is not there", async () => {
    expect(await committed().run("check --base origin/main")).toMatchObject({
      code: 2,
      err: expect.stringContaining("shallow clone"),
    });
  });
});
