import { describe, expect, it } from "vitest";
import { parseJson } from "../parse-json.js";
import type { Finish } from "../../types/reader-settings.js";

const read = (text: string, finish?: Finish) => {
  const verdict = parseJson(text, { finish });
  return verdict.ok ? verdict.value : `${verdict.failure}: ${verdict.issues[0]?.code}`;
};

describe("semicolons", () => {
  it.each([
    [`{ order: 8413; team: "billing"; paid: true }`, { order: 8413, team: "billing", paid: true }],
    [
      `{\n  rows: [{ n: 1; }];\n  note: ''; // none\n  "to": null;\n}`,
      { rows: [{ n: 1 }], note: "", to: null },
    ],
    [`{"css": "font: "Arial"; color: red", n: 1}`, { css: 'font: "Arial"; color: red', n: 1 }],
    [`{motto: slow; steady, n: 1}`, { motto: "slow; steady", n: 1 }],
  ])("reads %s", (text, value) => expect(read(text)).toEqual(value));

  it.each([`{ n: number; }`, `{ kind: "a" | "b"; }`, `[1; 2]`, `{ n: 1;`])("refuses %s", (text) =>
    expect(parseJson(text, { finish: "stop" }).ok).toBe(false),
  );
});

describe("strings", () => {
  it.each([
    [`{"sign": "It read "Closed"", "open": false}`, { sign: 'It read "Closed"', open: false }],
    [`{"ask": ""Who?" she said"}`, { ask: '"Who?" she said' }],
    [`{"code": "cells = row.split(",")"}`, { code: 'cells = row.split(",")' }],
    [`{"tip": "post {"dry": true, "as": "me"} first"}`, { tip: 'post {"dry": true, "as": "me"} first' }],
    [`["27" screen", "13""]`, ['27" screen', '13"']],
    [`['the pilots' ', 'in ('S')']`, ["the pilots' ", "in ('S')"]],
    [`{'owner's': 'the twins' boat, from the '70s'}`, { "owner's": "the twins' boat, from the '70s" }],
    [`{"said": "he wrote "ok""\n"next": 1}`, { said: 'he wrote "ok"', next: 1 }],
    [`{“pier": “east", "tide”: "low”}`, { pier: "east", tide: "low" }],
    [`[“oak", "elm”, "ash"]`, ["oak", "elm", "ash"]],
    [`{"a": "the 6” nail”,\n"b": 1}`, { a: "the 6” nail", b: 1 }],
    [`["oak”, “elm",]`, ["oak”, “elm"]],
    [`["她问"几点"，"在哪"就走了"]`, ['她问"几点"，"在哪"就走了']],
    [String.raw`["Then:\n"Up", "Down" he called"]`, ['Then:\n"Up", "Down" he called']],
    [`{“quote”: “a “fine” day”}`, { quote: "a “fine” day" }],
    [String.raw`{"dir": "E:\Maps\north\", "n": 1}`, { dir: "E:\\Maps\\north\\", n: 1 }],
    [String.raw`{'city': 'Malm\xf6'}`, { city: "Malmö" }],
    ["{note: `a`, `b\\``: `c `, `d\\``: 1}", { note: "a", "b`": "c ", "d`": 1 }],
  ])("reads %s", (text, value) => expect(read(text)).toEqual(value));

  it.each([
    `["oak, "elm"]`,
    `[oak, elm"]`,
    `["oak " "elm"]`,
    `["oak:"true,"elm"]`,
    `{"a": "say "hi", "b": 2}`,
    `{"a": "oak" + "elm"}`,
    `{"a": "oak " + "elm"}`,
    `{"a": "oak "\n  "elm"}`,
    `{"a": "she said “go”,\n"b": 1}`,
    `{"a": "oak" or "elm"}`,
    `["cells = row.split(",")\nprint(cells)"]`,
    `["Tile 4" x 6" "Look," she said."]`,
    `[\n  //cdn.example/a.js",\n  "b.js"\n]`,
    `{"key:""}`,
    `{"a": it's it's"}`,
    `{"a": "late,\n}`,
  ])("does not guess where the strings of %s end", (text) =>
    expect(read(text)).toMatch(/^(syntax|truncated): /),
  );
});

describe("words and numbers without quotes", () => {
  it.each([
    [
      "{at: 09:30, url: https://example.org:8080/a?b=1, zip: 01234}",
      { at: "09:30", url: "https://example.org:8080/a?b=1", zip: "01234" },
    ],
    ["{size: none, tags: [dark red, it's]}", { size: "none", tags: ["dark red", "it's"] }],
    ["{due: -12,400.50, mass: 1,250}", { due: -12400.5, mass: "1,250" }],
    ["{\n  sky: grey, then clear,\n  wind: calm\n}", { sky: "grey, then clear", wind: "calm" }],
    ["{1:2,3:4}", { 1: 2, 3: 4 }],
    ["[+5, .5, 5., 1_000]", [5, 0.5, 5, 1000]],
  ])("reads %s", (text, value) => expect(read(text)).toEqual(value));

  it.each([
    "NaN",
    "-Infinity",
    "undefined",
    "6 * 7",
    "sqrt(16)",
    "(5)",
    "x;",
    "null (unknown)",
    "Flat # 5",
    "1e-7-3",
  ])("takes %s for no value", (word) => expect(read(`{"a": ${word}}`)).toBe("syntax: not-a-value"));

  it.each([
    "{\n  to: Ines, dear friend: hello\n}",
    "{\n  name: Ines, age 30\n}",
    "{sky: grey, wet, n: 1}",
    `{\n  "sign": Stop, danger: ice\n}`,
  ])("does not guess what follows the comma in %j", (text) => expect(read(text)).toMatch(/^syntax: /));

  it("does not split a number at its thousands", () => {
    expect(read("[1,000, 2,000]")).toBe("syntax: not-a-value");
  });
});

describe("closers", () => {
  it.each([
    [`{"x": {"a": [1}, "b": 2}}`, { x: { a: [1], b: 2 } }],
    [`{"x": {"a": [1}, "b": 2}`, { x: { a: [1] }, b: 2 }],
    [`{"rows": [{"a": 1]}}`, { rows: [{ a: 1 }] }],
    [`{"rows": [{"a": 1}}, {"a": 2}]}`, { rows: [{ a: 1 }, { a: 2 }] }],
  ])("lets the rest of %s say what the wrong one meant", (text, value) => expect(read(text)).toEqual(value));

  it.each([`{"a": [1]]}`, `{"a": "x"]}`, `{"a": [[1], [2, 3]}`, `{"a": [}`, `{"a": [[1], 2]]}`])(
    "refuses %s, which reads two ways",
    (text) => expect(read(text)).toMatch(/^syntax: /),
  );

  it("takes a wrong one for the end only when the reply cannot have been cut there", () => {
    expect(read(`{"a": [1}`)).toBe("truncated: cut-off");
    expect(read(`[{"a": 1}}`)).toBe("truncated: cut-off");
    expect(read(`{"a": [1}`, "stop")).toEqual({ a: [1] });
    expect(read('```\n{"a": [1}\n```')).toEqual({ a: [1] });
    expect(read(`{\n  "a": [1\n}`)).toEqual({ a: [1] });
  });

  it("adds the last ones only when the reply is known to have ended by itself", () => {
    expect(read(`{"a": [1, 2]`)).toBe("truncated: cut-off");
    expect(read(`{"a": [1, 2]`, "stop")).toEqual({ a: [1, 2] });
    expect(read('```json\n{"a": [1, 2]\n```')).toEqual({ a: [1, 2] });
    expect(read('```json\n{"a": [1, 2]\n```json')).toBe("truncated: cut-off");
  });

  it.each([`{"a": 1,`, `{"a": tru`, `{"a": [`, `{"a": 1.`, `{"a": "x`, `{"a"`])(
    "adds none after %s, which is not whole",
    (text) => expect(read(text, "stop")).toMatch(/^truncated: /),
  );

  it("adds none when the indentation shows that one was lost further up", () => {
    expect(read(`{\n  "a": {\n    "b": 1,\n  "c": 2\n}`, "stop")).toBe("syntax: unclear-closer");
  });
});

describe("omissions", () => {
  it.each([
    "...",
    "…",
    "etc.",
    "// ... and more\n",
    "/* 20 more */",
    "// remaining rows omitted\n",
    "// and 9 more rows\n",
    "/* snip */",
    "// repeat for each pier\n",
    "// add more as needed\n",
    "<!-- truncated -->",
    "and 4 others",
    "[truncated]",
  ])("sees that %s stands for items", (gap) =>
    expect(read(`{"rows": [1, 2, ${gap}]}`)).toBe("truncated: ellipsis"),
  );

  it.each([
    "// other piers here are shut",
    "// truncated to one decimal",
    "// no more rows",
    "// same for all piers",
    "<!-- checked -->",
  ])("takes %s for a remark", (comment) => expect(read(`[1, ${comment}\n2]`)).toEqual([1, 2]));

  it("leaves other comments alone", () => {
    expect(read(`{"a": 1, // roughly... I think\n"b": 2 // other fields are optional\n}`)).toEqual({
      a: 1,
      b: 2,
    });
  });
});

describe("data that JSON.parse would lose", () => {
  it.each([
    `{"a": 1, "a": 2}`,
    `{"a": [1], "a": [2]}`,
    `{"a\\\\": 1, "a\\\\" : 2}`,
    `{"a": 1, "\\u0061": 2}`,
    `{"a": 9007199254740993, "a": 9007199254740992}`,
  ])("refuses the repeated key in %s", (text) => expect(read(text)).toBe("ambiguous: repeated-key"));

  it("takes a key repeated with the same value", () => {
    expect(read(`{"a": {"x": 1, "y": 2}, "a": {"y": 2, "x": 1}}`)).toEqual({ a: { x: 1, y: 2 } });
  });

  it("refuses a number only if digits would be lost", () => {
    expect(read("[9007199254740992, 6.02e23, 1E22]")).toEqual([2 ** 53, 6.02e23, 1e22]);
    expect(read("[1e999]")).toBe("schema: lossy-number");
    expect(parseJson(`{"ids": [1, 9007199254740993]}`)).toMatchObject({
      issues: [{ path: ["ids", 1], received: "9007199254740993" }],
    });
  });

  it("keeps __proto__ as a key", () => {
    const value = read("{__proto__: {admin: true}}");
    expect(Object.keys(value as object)).toEqual(["__proto__"]);
    expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  });
});
