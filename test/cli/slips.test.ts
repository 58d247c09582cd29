// Mistakes that must not cost data, or leave the gate green.
import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { guard } from "guarded-node/core";
import { recordTo } from "guarded-node/recording";
import { testFixtures } from "guarded-node/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CONFIG, jsonl, project } from "./project.js";

const BIN = fileURLToPath(new URL("../../packages/cli/dist/bin.js", import.meta.url));
const [ONE, TWO] = [1, 2].map((n) => ({ raw: `[${n}]`, should_parse: true }));

async function withRecording(files = {}, raw = '{"n": "many"}', options = {}) {
  const made = project({ "guarded-node.config.ts": CONFIG, "fixtures/a.jsonl": jsonl(ONE), ...files });
  const onAttempt = recordTo(`${made.cwd}/r.jsonl`, options);
  await guard(() => raw, {
    name: "count",
    output: z.object({ n: z.number() }),
    maxAttempts: 1,
    onAttempt,
  }).safe();
  return made;
}

it.each([
  ["check --out fixtures/a.jsonl", "holds fixtures"],
  ["check --out r.jsonl", "holds a recording"],
  ["report r.jsonl --out fixtures/a.jsonl", "holds fixtures"],
  ["sample count --save fixtures/a.jsonl", "holds fixtures"],
  ["sample count --save fixtures", "a folder"],
  ["add fixtures/a.jsonl --expect pass --to r.jsonl", "holds a recording"],
  ["add r.jsonl --expect pass", "Give --recording"],
  ["add r.jsonl --recording --node cuont --expect pass", "has only count"],
  ["check r.jsonl", "this is a recording"],
  ["check --allow-changes", "needs --base"],
  ["check --tolerance Strict", "strict, fenced, repair"],
])("%s is refused, and changes no file", async (command, cause) => {
  const { run, read } = await withRecording();
  const files = () => [read("fixtures/a.jsonl"), read("r.jsonl")];
  const before = files();
  expect(await run(command)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  expect(files()).toEqual(before);
});

it("a run that stops early leaves no earlier report standing", async () => {
  const { run, read } = project({ "a.jsonl": "", "out.txt": "3 passed" });
  expect([(await run("check a.jsonl --out out.txt")).code, read("out.txt")]).toEqual([2, ""]);
});

it("add says when the gate will not run the file", async () => {
  const { run } = await withRecording();
  expect((await run("add --expect pass --to other.jsonl", { input: "[2]" })).err).toContain(
    "not among the config's fixtures",
  );
  expect((await run("add --expect pass --to fixtures/b.jsonl", { input: "[3]" })).err).toBe("");
});

it("a reply that redaction has broken does not become a case", async () => {
  const redact = (text) => text.replaceAll("4111", "[card");
  const { run } = await withRecording({}, '{"card": 4111, "n": "x"}', { redact });
  expect(await run("add r.jsonl --recording --expect fail")).toMatchObject({
    out: expect.stringContaining("Added 0"),
    err: expect.stringContaining("unreadable"),
  });
});

it("the attempt after half a line is kept", async () => {
  const { run } = await withRecording({ "r.jsonl": '{"v":1,"no' });
  expect(await run("report r.jsonl")).toMatchObject({
    code: 0,
    out: expect.stringContaining("1 visit"),
    err: expect.stringContaining("skipped"),
  });
});

it("a key that looks meant for the gate gets a warning", async () => {
  const { err } = await project({ "a.jsonl": jsonl({ ...ONE, contrct: "x", value: [2], note: "" }) }).run(
    "check a.jsonl",
  );
  expect(err).toBe(
    'a.jsonl:1: warning: "contrct" is ignored; did you mean "contract"?\na.jsonl:1: warning: "value" is ignored here; it belongs in "expect"\n',
  );
});

it("a misspelt option of the config is an error, in a test runner too", () => {
  const config = (given) => () => testFixtures(() => {}, "a.jsonl", given);
  expect(config({ tolerence: "strict" })).toThrow("tolerence");
  expect(config({ contracts: { a: { contract: z.number(), contxt: 1 } } })).toThrow("contxt");
});

describe("an inline JSON Schema", () => {
  const checking = (schema, raw, should_parse) =>
    project({ "a.jsonl": jsonl({ raw, schema, should_parse }) }).run("check a.jsonl");

  it.each([
    [{ $ref: "#/$defs/a", required: ["a"], $defs: { a: {} } }, "{}", '{"a": 1}'],
    [{ type: "object", dependencies: { a: ["b"] } }, '{"a": 1}', '{"a": 1, "b": 2}'],
    [{ type: "object", required: ["n"] }, '{"a": 1}', '{"n": 1}'],
    [{ properties: { a: { type: "number" } } }, '{"a": "x"}', '{"a": 1}'],
    [{ type: "object", properties: { a: { minLength: 2 } } }, '{"a": "x"}', '{"a": "xy"}'],
    [{ type: "array", minItems: 2 }, "[1]", "[1, 2]"],
    [{ type: "array", items: { enum: ["a", "bb"], minLength: 2 } }, '["a"]', '["bb"]'],
    [
      { type: "array", items: { type: "string", enum: ["a", "bb", null], nullable: true, minLength: 2 } },
      '["a"]',
      "[null]",
    ],
    [{ anyOf: [{ type: "array", minItems: 2 }], allOf: [{ type: "array" }] }, "[1]", "[1, 2]"],
  ])("keeps every constraint: %j", async (schema, bad, good) => {
    expect([(await checking(schema, bad, false)).out, (await checking(schema, good, true)).out]).toEqual([
      "1 passed\n",
      "1 passed\n",
    ]);
  });

  it.each([[{ name: "t", strict: true, schema: {} }], [{ team: "billing" }]])(
    "that would check less than it says is broken: %j",
    async (schema) => {
      expect((await checking(schema, "{}", true)).code).toBe(2);
    },
  );
});

describe("--base", () => {
  it.each(["{cwd}/data/*/*.jsonl", "./data/../data/cases/*.jsonl", "link", "link/*.jsonl"])(
    "finds a deleted file by %s",
    async (pattern) => {
      const { cwd, run, commit } = project({
        "data/cases/a.jsonl": jsonl(ONE),
        "data/cases/b.jsonl": jsonl(TWO),
      });
      symlinkSync("data/cases", `${cwd}/link`);
      commit();
      const args = ["check", pattern.replace("{cwd}", cwd), "--base", "HEAD"];
      expect((await run(args)).code).toBe(0);
      execFileSync("git", ["rm", "-q", "data/cases/b.jsonl"], { cwd });
      expect(await run(args)).toMatchObject({
        code: 1,
        out: expect.stringContaining("data/cases/b.jsonl:1"),
      });
    },
  );

  it("leaves out an excluded folder", async () => {
    const config = 'export default { fixtures: ["fixtures", "!fixtures/drafts"] };';
    const { run, commit } = project({
      "guarded-node.config.ts": config,
      "fixtures/a.jsonl": jsonl(ONE),
      "fixtures/drafts/b.jsonl": jsonl(TWO),
    });
    commit();
    expect((await run("check --base HEAD")).out).toBe("1 passed\n");
  });
});

it("a diff shows a change at the end of a long string", async () => {
  const [before, after] = ["old", "new"].map((end) => "x".repeat(400) + end);
  const { out } = await project({
    "a.jsonl": jsonl({ raw: `["${after}"]`, expect: { ok: true, value: [before] } }),
  }).run("check a.jsonl");
  expect(out).toMatch(/-…x+old"\n {2}\+…x+new"/);
});

it("no reply ends JUnit's CDATA, or gives a CI runner a command", async () => {
  const cases = jsonl(
    { raw: '["a]]>b]]><evil/>"]', should_parse: false },
    { raw: "{a: 1,\n::error::x ##[error]y}", should_parse: true },
  );
  const { run } = project({ "a.jsonl": cases });
  const { out } = await run("check a.jsonl --reporter junit");
  expect(out.replace(/<!\[CDATA\[.*?\]\]>/gs, "")).not.toContain("<evil");
  expect(out).toContain("&lt;evil");
  const { err } = await run("parse", { input: "{a: 1,\n::error::x ##[error]y}" });
  expect(out + err + (await run("check a.jsonl --reporter json")).out).not.toMatch(/^\s*::|##\[/m);
});

it("what a config logs stays out of a pipe, and a promise that never settles is said", () => {
  const config = `import { z } from "zod";
    console.log("loaded");
    export default { contracts: { n: { contract: z.number(), generate: () => new Promise(() => {}) } } };`;
  const { cwd } = project({ "guarded-node.config.mjs": config });
  const command = (...args) =>
    spawnSync(process.execPath, [BIN, ...args], { cwd, input: "1", encoding: "utf8" });
  expect(command("parse", "--contract", "n")).toMatchObject({ stdout: "1\n", stderr: "loaded\n" });
  expect(command("sample", "n")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("never settled"),
  });
});
