import { appendFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { countOf, resampled } from "../bench/model/intervals.js";
import { ReplyStore } from "../bench/model/reply-store.js";
import { comparable, isRight } from "../bench/model/score.js";
import { readTasks } from "../bench/model/tasks.js";
import { jsonl, project } from "./cli/project.js";
import { openAiChat } from "./providers/mocks/openai-chat.js";
import { failure, serve } from "./providers/mocks/server.js";
import { runBenchmark } from "./support/run-benchmark.js";
import { root } from "./support/snippets.js";

const EXAMPLE = fileURLToPath(new URL("bench/model/example-tasks.jsonl", root));
const TASK = {
  id: "1",
  ask: "Which town?",
  text: "To Münster.",
  schema: { type: "object", properties: { town: { type: "string" } }, required: ["town"] },
  expect: { town: "Münster" },
};

describe("a file of tasks", () => {
  const read = (content) => readTasks(`${project({ "tasks.jsonl": content }).cwd}/tasks.jsonl`);
  const saved = `\uFEFF${JSON.stringify(TASK)}\r\n\r\n${JSON.stringify({ ...TASK, id: "2" })}`;

  test.each([
    ["UTF-8", Buffer.from(saved)],
    ["UTF-16LE", Buffer.from(saved, "utf16le")],
    ["UTF-16BE", Buffer.from(saved, "utf16le").swap16()],
  ])("may be %s with a mark, CRLF and blank lines", (_, bytes) => {
    expect(read(bytes).map(({ id, text }) => id + text)).toEqual(["1To Münster.", "2To Münster."]);
  });

  test("is refused if it is empty, or its letters would be lost", () => {
    expect(() => read("\n")).toThrow("has no tasks");
    expect(() => read(Buffer.from(jsonl(TASK), "latin1"))).toThrow("Save it as UTF-8");
  });

  test.each([
    [{ id: "1" }, 'id: an earlier line has "1" too'],
    [{ text: undefined }, "text: "],
    [{ macth: "words" }, 'the line: Unrecognized key: "macth"'],
    [{ match: "fuzzy" }, "match: "],
    [{ schema: { type: "string" } }, 'schema: its type must be "object"'],
    [{ schema: { type: "object", properties: { town: { type: "text" } } } }, "schema: "],
    [{ expect: { town: 4 } }, "expect.town: "],
    [{ foundIn: ["city"] }, 'foundIn: the schema has no field "city"'],
  ])("has its bad line named: %j", (change, fault) => {
    expect(() => read(`${jsonl(TASK)}\n${jsonl({ ...TASK, id: "2", ...change })}`)).toThrow(
      `tasks.jsonl:3: ${fault}`,
    );
  });

  test("has every bad line named at once", () => {
    expect(() => read('{"id":\n[]')).toThrow(/:1: each line must be one whole JSON object.*\n.*:2: the line/);
  });

  test("says which fields are copied, or else its match does", () => {
    const changes = [{}, { match: "words" }, { foundIn: ["town"] }, { match: "words", foundIn: [] }];
    const tasks = read(jsonl(...changes.map((change, id) => ({ ...TASK, id: `${id}`, ...change }))));
    expect(tasks.map(({ foundIn }) => foundIn)).toEqual([[], ["town"], ["town"], []]);
  });
});

test.each([
  [{ b: [1, 2], a: "x" }, { a: "x", b: [1, 2] }, "exact", true],
  [{ a: "X" }, { a: "x" }, "exact", false],
  [{ a: "x", b: 1 }, { a: "x" }, "exact", false],
  [[2, 1], [1, 2], "exact", false],
  [[], {}, "exact", false],
  ["For FIVE!", "five", "words", true],
  ["table for five", "five", "words", false],
  ["five five five", "five or six", "words", false],
  ["7:30", "7:00", "words", false],
  ["null", null, "words", false],
] as const)("%j for %j, by %s match, is right: %s", (value, expected, match, verdict) => {
  expect(isRight(value, expected, match)).toBe(verdict);
});

test("copied words agree whatever their case and punctuation, and no further", () => {
  const same = (one, other) => comparable(one, "words") === comparable(other, "words");
  expect([same("7 P.M.", "7 pm"), same("at 7", "7"), same("null", null)]).toEqual([true, false, false]);
});

test("intervals are those of the textbook", () => {
  expect(countOf(0, 100)).toEqual({ value: 0, low: expect.closeTo(0), high: expect.closeTo(3.7, 1) });
  expect(countOf(50, 100)).toEqual({
    value: 50,
    low: expect.closeTo(40.4, 1),
    high: expect.closeTo(59.6, 1),
  });
  const coins = Array.from({ length: 400 }, (_, index) => index % 2);
  expect(resampled(coins, (drawn) => drawn.filter(Boolean).length / 4)).toEqual({
    value: 50,
    low: expect.closeTo(45.1, 0),
    high: expect.closeTo(54.9, 0),
  });
});

test("replies are never added to a file of something else", () => {
  expect(() => new ReplyStore(EXAMPLE)).toThrow(":1: this is not a file of stored replies");
});

describe("on mock endpoints", { timeout: 120_000 }, () => {
  const [first, second] = [serve(openAiChat), serve(openAiChat)];
  const team = (name) => ({ text: JSON.stringify({ team: name }) });
  const town = (name) => ({ text: JSON.stringify({ town: name }) });

  const bench = (cwd, ...args) => runBenchmark("model", cwd, "--model", "a", ...args);

  test("the arms share replies and each pays; a run resumes, and is recomputed with no model", async () => {
    const { cwd, read } = project();
    const models = ["--tasks", EXAMPLE, "--second-model", "b"];
    const live = [...models, "--base-url", first.url, "--second-base-url", second.url];

    first.model([team("billing"), team("billing"), failure(500, "down")]);
    second.model([team("billing"), team("shipping"), town("milton keynes"), town(null)]);
    await expect(bench(cwd, ...live)).rejects.toThrow(/a answered town\/1 with status 500.*\n.*Run it again/);
    appendFileSync(`${cwd}/model-replies.jsonl`, '{"request":"half a li');

    first.model([town("Milton Keynes"), town("Leeds"), town(null)]);
    const printed = await bench(cwd, ...live, "--chart", "chart.svg");
    expect(printed.split("\n").slice(4, 13)).toEqual([
      "| a | withStructuredOutput | 2 | 2 | 0 | 1.00 | 12 |",
      "| a | hand-written loop | 2 | 2 | 0 | 1.00 | 12 |",
      "| a | guardedModel | 2 | 2 | 0 | 1.00 | 12 |",
      "| a | with foundIn | 3 | 1 | 0 | 1.25 | 15 |",
      "| b | withStructuredOutput | 4 | 0 | 0 | 1.00 | 12 |",
      "| b | hand-written loop | 4 | 0 | 0 | 1.00 | 12 |",
      "| b | guardedModel | 4 | 0 | 0 | 1.00 | 12 |",
      "| b | with foundIn | 4 | 0 | 0 | 1.00 | 12 |",
      "| both | with agreement | 2 | 0 | 2 | 2.00 | 24 |",
    ]);
    expect(printed).toContain("### town: 2 tasks");
    expect(printed).toContain("| all | a, with foundIn | a, withStructuredOutput | 50 | 150 | 125 | met |");
    expect(printed).toContain(
      "| all | both, with agreement | b, withStructuredOutput | - | 50 | 200 | none to halve |",
    );
    expect(printed).toContain("| a | 1 of 1 | 0 of 1 | 1 right, 0 wrong, 0 withheld |");
    expect(read("chart.svg")).toContain(">with agreement<");
    expect([first.requests.length, second.requests.length]).toEqual([3, 4]);
    expect(first.requests.map(({ response_format }) => response_format.type)).toEqual(
      Array(3).fill("json_schema"),
    );

    expect(await bench(cwd, ...models)).toBe(printed);
  });

  test("under free decoding every arm reads a fence, and gets three attempts with its own feedback", async () => {
    const { cwd } = project({ "tasks.jsonl": jsonl(TASK, { ...TASK, id: "2" }) });
    first.model([{ text: `\`\`\`json\n${town("Münster").text}\n\`\`\`` }, ...Array(7).fill({ text: "{}" })]);
    const printed = await bench(cwd, "--tasks", "tasks.jsonl", "--base-url", first.url, "--decoding", "free");

    expect(printed.match(/\| 1 \| 0 \| 1 \| 2.00 \| 24 \|/g)).toHaveLength(4);
    expect(first.requests.filter((request) => "response_format" in request)).toEqual([]);
    const [, opening, ...retries] = first.requests;
    expect(retries.map(({ seed }) => seed - opening.seed)).toEqual([1, 2, 1, 2, 1, 2]);
    expect(retries.map(({ messages }) => messages.length)).toEqual([2, 2, 4, 6, 4, 4]);
    expect(retries[2].messages.at(-1).content).toContain("→ at town");
  });
});
