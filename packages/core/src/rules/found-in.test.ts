import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { defineContract, foundIn, guard } from "../index.js";
import { findPhrases } from "./find-phrases.js";

const rules = [foundIn("at", (text: string) => text)];
const anything = defineContract({ schema: z.object({ at: z.unknown().optional() }), rules });

async function issuesOf(at, context, contract = anything) {
  const verdict = await contract.check({ at }, { context });
  return verdict.ok ? [] : verdict.issues;
}

describe.each([
  // The source, what is in it, and what is not.
  [
    "Ship to Ada\n  Lovelace.",
    ["ada lovelace", " ADA ", "to\u00a0Ada"],
    ["Love", "Ada Byron", "AdaLovelace"],
  ],
  ["İSTANBUL, Iğdır", ["istanbul", "İstanbul", "IĞDIR", "ığdır"], ["stanbul"]],
  ["Hauptstraße MASSE", ["HAUPTSTRASSE", "HAUPTSTRAẞE", "Maße"], ["straße"]],
  ["ΟΔΟΣ ΑΘΗΝΑΣ", ["οδός Αθηνάς", "οδοσ"], ["οδό"]],
  ["cafe\u0301 oﬃce ＡＢＣ co\u00adop Acme™", ["café", "office", "abc", "coop", "Acme"], ["cafe"]],
  ["O’Brien said „no“ — twice, 9–5", ["O'Brien", 'said "no" -- twice', "«no»", "9-5"], ["said yes", "9+5"]],
  ["see ,1", [",1", 1], [0.1]],
  ["C++ and type A+", ["C++", "A+"], ["C#", "A-"]],
  ["1250 and 12.5", [1250, 12.5, "1,250", "12.50", 1250n], [12, 125, 5, 250, "12", "5", -1250]],
  ["pay 1,250 now", [1250, 1.25, "1250", "pay 1250 now", "1 250"], [1, 250, "250 now", "pay 1"]],
  ["1.250,50 €", [1250.5, "1,250.50", "1250.5 €"], [1250, 1.25, 50, 250.5]],
  ["1'250.00 or 2’500", [1250, 2500, "1250"], [250, 500]],
  ["qty 2 100 pcs", [2100, 2, 100, "100 pcs", "qty 2", "2100 pcs"], [21, 210]],
  ["1\u202f250,5", [1250.5, "1 250,5"], [250.5, 1]],
  ["₹1,25,000 or 1,234,567.8", [125_000, 1_234_567.8], [25, 1234, 567.8]],
  ["bolt,2,100\nnut,3,12.50\n[7,8]", [2, 100, 3, 12.5, 7, 8, "bolt,2"], [12, 50]],
  [
    "12.50, -3, −4.0, 5%, $1,200, -$7, .25",
    [12.5, -3, "-3", -4, 5, 0.05, "5%", 1200, "$1200", -7, 0.25],
    [3, 7, 25],
  ],
  ["(1,200) and 12.50-", [1200, -1200, 12.5, -12.5], [-12]],
  ["pages 10-12\n- 4 eggs—6 left", [10, 12, 4, 6], [-12, -4, -6]],
  [
    "2012-03-05 and 07.11.1999",
    [2012, 3, 5, "2012-03", "03", 7, 1999],
    [-3, 7.11, "2012-3-5", "5 March 2012"],
  ],
  ["v1.2.3 zip 02134", ["1.2.3", "02134", 2134], [1.2, "1.2", 3, "2134", "002134"]],
  ["12kg in room 14B, USD90", [12, "12 kg", "kg", "14b", 90, "USD"], ["room 14", "2kg"]],
  ["9007199254740993 1.5e-7 10²", ["9007199254740993", 1.5e-7, 10], ["9007199254740992", 1.5, 102]],
  ["٣٤٫٥ and ४२ and １２", [34.5, 42, 12], [34]],
  ["東京都に1250円のiPhone、気温-3度", ["京都", "1,250円", "iphone", 1250, -3], ["大阪", "250円", "phone"]],
  ["ฉันอยู่กรุงเทพ 서울에서", ["กรุงเทพ", "서울"], ["부산"]],
  ["", ["", " ", null, undefined, true, [], {}], ["a", 0, '"']],
])("in %j", (source, present, absent) => {
  test.each(present.map((value) => [value]))("finds %o", async (value) => {
    expect(await rules[0]({ at: value }, source, {})).toEqual([]);
  });
  test.each(absent)("does not find %o", async (value) => {
    expect(await issuesOf(value, source)).toMatchObject([{ code: "not-in-source", path: ["at"] }]);
  });
});

test("each string and number inside a list or an object is looked for", async () => {
  const issues = await issuesOf([{ who: "Ada", paid: true, sums: [[3, 4]] }, "Bea", "Bea"], "Ada paid 3");
  expect(issues.map(({ path }) => path.join("."))).toEqual(["at.0.sums.0.1", "at.1", "at.2"]);
});

test("values that overlap are all found", async () => {
  const issues = await issuesOf(["a b a c", "b a", "a", "b a b a d", "a c d", "c a"], "a b a b a c d");
  expect(issues.map(({ received }) => received)).toEqual(['"b a b a d"', '"c a"']);
});

test("the source is asked for once and read once, however many the values", async () => {
  const source = vi.fn(async () => "a b");
  await foundIn("[]", source)(["a", "b", "c"], undefined, {});
  expect(source).toHaveBeenCalledOnce();

  let reads = 0;
  const keys = new Proxy(Array(1000).fill("a"), { get: (list, key) => (reads++, list[key]) });
  const phrases = Array.from({ length: 200 }, (_, size) => ({ keys: [...Array(size).fill("a"), "b"] }));
  expect(findPhrases(phrases, [{ keys, attached: new Set() }]).size).toBe(0);
  expect(reads).toBeLessThan(3000);
});

test("misuse is a TypeError, which does not show the context", async () => {
  expect(() => defineContract({ schema: z.object({ to: z.string() }), rules })).toThrow(
    'names the field "at"',
  );
  expect(() => foundIn("at", "some text")).toThrow(TypeError);
  await expect(issuesOf(null, undefined)).rejects.toThrow(TypeError);
  await expect(issuesOf("a", { key: "secret" })).rejects.toThrow(/foundIn\("at"\) .* but gave an object\.$/);
});

describe("the nearest passage", () => {
  const passageFor = async (value, source) =>
    /nearest passage is "(.*)"/.exec((await issuesOf(value, source))[0].suggestion)?.[1];

  test.each([
    ["Jon Smith", "The pin is 4821. Ask John\nSmith. He knows.", "John Smith"],
    ["Lovelace Ltd", '{"key":"k-991","firm":"Lovelance Ltd","n":1}', "Lovelance Ltd"],
    ["DE8937040044", "IBAN DE89 3704 0044, thanks", "DE89 3704 0044"],
    ["東京都渋谷区", "住所は東京都澁谷区です", "東京都澁谷区"],
    [1250, "It costs 12.50 each", "12.50"],
    [1251, "It costs 1250 each", undefined],
    ["Grace Hopper", "Ask John Smith.", undefined],
    // A part of an address or a card would pass a pattern for the whole.
    ["ada.lovelase", "Write to ada.lovelace@example.com", undefined],
    ["card 4111 1112", "card 4111 1111 1111 1111", undefined],
  ])("for %j in %j is %j", async (value, source, passage) => {
    expect(await passageFor(value, source)).toBe(passage);
  });

  test("is clipped between words", async () => {
    const words = Array.from({ length: 200 }, (_, index) => `word${index}`);
    const passage = await passageFor(words.slice(50).join(" ").replace("word52", "other"), words.join(" "));
    expect(passage).toBe(`${words.slice(50, 73).join(" ")} …`);
  });

  test("is not in the issue of an input", async () => {
    const ask = guard(() => "{}", { input: anything, output: z.object({}), context: () => "John Smith" });
    const error = await ask({ at: "Jon Smith" }).catch((thrown) => thrown);
    expect(error.issues).toEqual([
      { code: "not-in-source", path: ["at"], message: "not found in the source" },
    ]);
  });
});

test.each([
  [z.string(), ""],
  [z.string().nullable(), "; if the source gives none, null is the right answer"],
  [z.string().optional(), "; if the source gives none, leaving it out is the right answer"],
  [z.string().default("unknown"), ""],
])("the suggestion offers only what would pass: %#", async (at, offer) => {
  const [issue] = await issuesOf("Bea", "Ada", defineContract({ schema: z.object({ at }), rules }));
  expect(issue.suggestion).toBe(`copy it exactly as the source has it${offer}`);
});

test("a patched value gets the same offer", async () => {
  const replies = ['{"at": "Bea"}', '[{"op": "replace", "path": "/at", "value": "Cy"}]', '{"at": null}'];
  const output = defineContract({ schema: z.object({ at: z.string().nullable() }), rules });
  const { attempts, value } = await guard(() => replies.shift(), { output, correction: "patch" }).safe("Ada");
  expect(attempts[1]).toMatchObject({
    form: "patch",
    issues: [{ suggestion: expect.stringContaining("null") }],
  });
  expect(value).toEqual({ at: null });
});
