import { describe, expect, it } from "vitest";
import { z } from "zod";
import { defineContract, parseJson } from "../../index.js";

const read = (text: string) => {
  const verdict = parseJson(text);
  return verdict.ok ? verdict.value : `${verdict.failure}: ${verdict.issues[0]?.code}`;
};
const check = async (schema: z.ZodType, text: string) => {
  const verdict = await defineContract({ schema }).check(text);
  return verdict.ok ? verdict.value : verdict.failure;
};

describe("a comment", () => {
  it.each([
    `[\n  "Kiel",\n  "Emden",\n  // weitere Häfen\n]`,
    `[\n  "Brest"\n  /* la suite à l'identique */\n]`,
    `["Vigo", /* y los demás */]`,
    `["Vigo", "Cádiz", // y los demás\n]`,
    `{\n  "port": 1,\n  # остальное без изменений\n}`,
    `{\n  "port": 1\n  // 나머지는 동일\n}`,
    `{"port": 1, "crew": { /* come prima */ }}`,
    `{"crew": [\n  // ここに乗組員\n]}`,
    `{"a": 1, /* b tot y */, "z": 26}`,
    `{\n  "a": 1,\n  <!-- resten som før -->\n}`,
    `[\n  1,\n  // 第二到第八……\n  9\n]`,
    `[\n  1,\n  // ve diğerleri...\n  9\n]`,
    `[\n  1, // first\n  // kalanlar\n]`,
    '```json\n{\n  "a": 1\n  // e o resto\n```',
    `{"at": (1, 2, /* drei */)}`,
    `[\n  1,\n  // 14 weitere\n  16\n]`,
    `[\n  1,\n  // 此处省略十四条\n  16\n]`,
    `[1, 2 // et ainsi de suite\n]`,
  ])("stands for members in %j", (text) => expect(read(text)).toBe("truncated: ellipsis"));

  it.each([
    [`[\n  // 北の港\n  1,\n  // 南の港\n  2\n]`, [1, 2]],
    [`{\n  "a": 1, // en mètres\n  "b": 2, // en tonnes\n}`, { a: 1, b: 2 }],
    [`{\n  "a": [\n    1\n  ], // gemessen\n}`, { a: [1] }],
    [`{"a": 1 /* circa */, "b": 2 /* esatto */}`, { a: 1, b: 2 }],
    [`{"a": [] /* none were found */}`, { a: [] }],
    [`{ // the berth\n  "a": /* metres */ 1\n}`, { a: 1 }],
    [`{\n  "a": 1\n  /*\n    Measured at low tide.\n  */\n}`, { a: 1 }],
  ])("is a remark in %j", (text, value) => expect(read(text)).toEqual(value));
});

describe("what follows the value", () => {
  const rows = z.array(z.object({ n: z.number() }));

  it.each([
    `[{"n": 1}]\n…`,
    `[{"n": 1}] ...`,
    `[{"n": 1}]\n... (31 weitere)`,
    `[{"n": 1}]\n[...]`,
    `[{"n": 1}] // ... 以下同様`,
    `{"n": 1}\n{"n": 2}\n// und so fort`,
    `{"n": 1}\n{"n": 2}\n# i tak dalej`,
    '```\n{"n": 1}\n{"n": 2}\n⋮\n```',
  ])("stands for items in %j", async (text) => expect(await check(rows, text)).toBe("truncated"));

  it.each([
    `[{"n": 1}, {"n": 2}]\n...and that is every berth.`,
    `[{"n": 1}, {"n": 2}]\n// checked twice`,
    `{"n": 1}\n{"n": 2} // south`,
    `{"n": 1}\n{"n": 2}\n\n# Notes\nBoth are free.`,
  ])("leaves %j whole", async (text) => expect(await check(rows, text)).toEqual([{ n: 1 }, { n: 2 }]));
});

describe("a space between digits", () => {
  it.each([
    "[3. 14]",
    "[3 .14]",
    "[3.\n14]",
    "[12 500 000]",
    "[7, 2 400.50]",
    "[4, 1 5, 6]",
    "[8 -3]",
    "[0.12 5]",
    "[- 4]",
    "[5, 6\u00a0400]",
    `{"depth": 3. 5}`,
    "[1.5e 3]",
    "[40-2.718281828]",
  ])("is refused in %j", (text) => expect(read(text)).toMatch(/^syntax: /));

  it.each([
    ["[4 8 15 16]", [4, 8, 15, 16]],
    ["[0.25 0.75]", [0.25, 0.75]],
    ["[6\n400]", [6, 400]],
    ["[true 6]", [true, 6]],
    [`{"a": 6 "b": 400}`, { a: 6, b: 400 }],
    ["{span: 10-20, day: 2031-04-09}", { span: "10-20", day: "2031-04-09" }],
  ])("parts the values of %j", (text, value) => expect(read(text)).toEqual(value));
});

describe("a word without quotes", () => {
  it.each([
    ..."nul Nul nulll nill tru ture flase fals undefine".split(" "),
    ..."berth_id berthId berth.id BERTH_ID berths[0] $berth ${berth} número_muelle owner".split(" "),
  ])("is not text when it is %s", (word) =>
    expect(read(`{"pier": "east", "owner": ${word}}`)).toBe("syntax: not-a-value"),
  );

  it.each(["{to: harbour_master}", `{to: harbourMaster, cc: Ines, re: "fees"}`, `["a", next_item]`])(
    "is a variable in %s",
    (text) => expect(read(text)).toBe("syntax: not-a-value"),
  );

  it.each(["tree", "full", "Nils", "McAdam", "iPad", "St. Ives", "ines@example.org", "B-12", "雨"])(
    "is text when it is %s",
    (word) => expect(read(`{"owner": ${word}}`)).toEqual({ owner: word }),
  );

  it("is text where plain text has no quotes either", () => {
    expect(read("{step: load the hold, run: load_hold}")).toEqual({
      step: "load the hold",
      run: "load_hold",
    });
  });

  it("is an enum's value only in that enum's place", async () => {
    const schema = z.object({ states: z.array(z.enum(["at_sea", "nul"])), note: z.string() });
    expect(await check(schema, `{"states": [AT_SEA, nul], "note": ""}`)).toEqual({
      states: ["at_sea", "nul"],
      note: "",
    });
    expect(await check(schema, `{"states": [], "note": at_sea}`)).toBe("syntax");
  });

  it("is an enum's value inside an envelope, or alone", async () => {
    const state = z.enum(["at_sea", "in_port"]);
    expect(await check(z.object({ state }), `{"result": {"state": at_sea}}`)).toEqual({ state: "at_sea" });
    expect(await check(z.object({ state }), `{"state": [at_sea]}`)).toEqual({ state: "at_sea" });
    expect(await check(state, "at_sea")).toBe("at_sea");
  });
});

describe("a closer too many, or an opener too few", () => {
  const text = `{"a": [1, 2]], "n": 3}`;
  const withItems = (item: z.ZodType) => z.object({ a: z.array(item), n: z.number() });

  it("is read in the one way that the schema admits", async () => {
    expect(await check(withItems(z.number()), text)).toEqual({ a: [1, 2], n: 3 });
    expect(await check(withItems(z.array(z.number())), text)).toEqual({ a: [[1, 2]], n: 3 });
  });

  it("is refused where it admits both", async () => {
    expect(await check(withItems(z.union([z.number(), z.array(z.number())])), text)).toBe("syntax");
    expect(await check(withItems(z.unknown()), text)).toBe("syntax");
  });
});

describe("the second opinion", () => {
  it.each([
    `{"boat" "Tern", "gear": ["6" 2-ply rope"]}`,
    `{"boat" "Tern", "gear": ["locker "4" lid"]}`,
    `{"boat": "Tern", "gear" ["oar, "sail"]}`,
    `{"boat": Tern", "gear": ["say "aye" "sir"]}`,
    `{"boat" "Tern", "gear": ["the "true" north"]}`,
    `{"boat" "Tern", "depths": [1 250]}`,
    `{"boat" "Tern", "owner": owner_id}`,
    `{"time: ":30"}`,
  ])("mends no second fault in %s", (text) => expect(read(text)).toMatch(/^(syntax|truncated): /));

  it.each([`{"boat" "Tern", "crew" 2}`, `{"boat": Tern", "crew": 2}`, `{boat": "Tern", "crew": 2}`])(
    "mends %s",
    (text) => expect(read(text)).toEqual({ boat: "Tern", crew: 2 }),
  );
});

describe("a text that one lost mark explains as well", () => {
  it.each([
    `["moor(""aft"]`,
    `["tow{""]", 2]`,
    `{"a": "west: ":"]", "b": 1}, "c": 2}`,
    `{"tag": "pier <b>”}`,
    `[2, keel]s"]`,
    `["oar", "sail”]`,
    `{"a": "{": "x"}}`,
    `{"": 1, "side": "port , "n": 2}`,
    `{"a":1,"side": port"}`,
    `"x</think>y": {"a": 1}, "b": 2}`,
  ])("is refused: %s", (text) => expect(parseJson(text).ok).toBe(false));

  it.each([
    [`{"a": "berth "12" is free"}`, { a: `berth "12" is free` }],
    [`{"a": "alt="" it is"}`, { a: `alt="" it is` }],
    [`{"a": "calm sea”, "b": 1}`, { a: "calm sea", b: 1 }],
    [`{"a": "see <b>”, "b": "x”}`, { a: "see <b>", b: "x" }],
    [`{'a': 1}{"a": 1}`, { a: 1 }],
    [`Maybe {"a": "x" 1 2}</think>{"a": 1}`, { a: 1 }],
  ])("is not %s", (text, value) => expect(read(text)).toEqual(value));
});

describe("a key whose only slip is one curly quote", () => {
  const reply = '{"tide”: "low", "pier": 4}';

  it("is refused without a schema, since the quote may be part of it", () => {
    expect(parseJson(reply)).toMatchObject({ issues: [{ code: "unclear-quote" }] });
  });

  it("is read where the schema names it", async () => {
    const contract = defineContract({ schema: z.object({ tide: z.string(), pier: z.number() }) });
    expect(await contract.check(reply)).toMatchObject({ value: { tide: "low", pier: 4 } });
  });
});

describe("members after a value's closer", () => {
  it("belong to a broken outer value if the end of a key comes before it", () => {
    expect(parseJson('{east} pier": {"boats": 2}, "open": true}').ok).toBe(false);
  });

  it("are the value's own after prose", () => {
    expect(parseJson('The pier: {"boats": 2}, "open": true}')).toMatchObject({
      value: { boats: 2, open: true },
    });
  });
});
