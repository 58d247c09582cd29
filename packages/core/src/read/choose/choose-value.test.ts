import { describe, expect, it } from "vitest";
import { z } from "zod";
import { defineContract } from "../../contract/define-contract.js";

const Count = z.object({ n: z.number() });

async function read(schema: z.ZodType, text: string) {
  const verdict = await defineContract({ schema }).check(text);
  return verdict.ok ? verdict.value : verdict.failure;
}

describe("one answer among other brackets", () => {
  it.each([
    `Per [1][2] and [the notes](https://example.org), rows[0] is a string[] in [0, 1):\n{"n": 1}\n- [x] done\n- [ ] next`,
    `[Step 1] Read. [Step 2: check] [[Main page]]\n{"n": 1}\n[END]`,
    `Type "{" to begin, or \`}\` to end :-}\n{"n": 1}`,
    `Result for "Oslo": {"n": 1}`,
    `Format: {"n": <number>}\nAnswer: {"n": 1}`,
    `Format: {"n": ...}\nAnswer: {"n": 1}`,
    `You wrote "set it to {n: 5} today", so: {"n": 1}`,
    `{"n": 1}\n\nFor example, you could send {"n": 2} next time.`,
    `Some fields (for example the date) were missing:\n{"n": 1}`,
    `Based on the sample input provided, the data is:\n{"n": 1}`,
    `{"n": 1}\n\`\`\`bash\ncurl -d '{"n": 5}' \${URL}\n\`\`\``,
    `Perhaps {"n": 0, or "hmm\nLet me count.</think>\n{"n": 1}`,
    `<thinking>First {"n": 0}<reflection>no</reflection> or {"n": 2}</thinking>{"n": 1}`,
    `{"debug": true}\n{"n": 1}`,
    'The line `while (open) {` never ends.\n{"n": 1}',
    `> {\n>   "n": 1\n> }`,
    String.raw`{\n  "n": 1\n}`,
    `I left out the dummy values:\n{"n": 1}`,
    `{"n": 1}\nActually, the label is wrong in the scan. Please ignore that smudge.`,
    `Counts from the soil sample:\n{"n": 1}`,
    `Here's an example of my method. Here is the result:\n{"n": 1}`,
    `{"n": 1}\nSorry if this is wrong. No changes should be needed.`,
    `{"n": 1}\nWait, that is wrong? No, it holds:\n{"n": 1}`,
  ])("finds it in %j", async (text) => expect(await read(Count, text)).toEqual({ n: 1 }));
});

describe("no single answer", () => {
  it.each([
    [`{"n": 1} or {"n": 2}`, "ambiguous"],
    [`{"n": 1} Correction: {"n": "twelve"}`, "ambiguous"],
    [`{"n": 1} Sorry, I meant "{"n": 2}"`, "ambiguous"],
    [`{"n": 1}\nActually: {"n": 2`, "truncated"],
    [`{"n": 1}\n\nHold on, n should be 2.`, "ambiguous"],
    [`{"n": 1}\nScratch that. {"error": "no data"}`, "ambiguous"],
    [`{"n": 1}\nHere is the revised count:`, "ambiguous"],
    ['{"n": 1}\nOr rather\n```json\n', "truncated"],
    [`With no file, I used dummy values:\n{"n": 1}`, "no-json"],
    [`Here is an example. Put in your own count.\n{"n": 1}`, "no-json"],
    [`{"n": 1}\nNote: these are made-up figures.`, "no-json"],
    [`{"n": 1} <think>but then`, "truncated"],
    [`{"n": }\n{"n": 1}`, "syntax"],
    [`"a": 1, "b": {"n": 1}}`, "syntax"],
    [`{"a": @, "b": {"n": 1}, "c": 2}`, "syntax"],
    [`{wrap {"n": 1}}`, "syntax"],
    [`{wrap：{n：1} #`, "syntax"],
    [`[{"n": 1}, [, "x"]`, "syntax"],
    [`I can't tell. A valid reply looks like {"n": 1}.`, "no-json"],
    [`Please send it in this format: {"n": 0}`, "no-json"],
    ['### Example\n```json\n// made up\n{"n": 1}\n```', "no-json"],
    [`{"n": 1} is just an example.`, "no-json"],
    [`<think>{"n": 1}</think>`, "no-json"],
  ])("refuses %j as %s", async (text, failure) => expect(await read(Count, text)).toBe(failure));
});

it("takes a form full of slots for no answer at all when the prose says that it is a form", async () => {
  const Guest = z.object({ guest: z.object({ name: z.string() }), nights: z.number() });
  const form = `{"guest": {"name": "<full name>"}, "nights": 0}`;
  expect(await read(Guest, `I will keep to this layout:\n${form}`)).toBe("no-json");
  expect(await read(Guest, form)).toBe("schema");
});

it("reads a value that is repeated very often, and still sees another among the repeats", async () => {
  const loop = `{"n": 1}\n`.repeat(500);
  expect(await read(Count, loop)).toEqual({ n: 1 });
  expect(await read(Count, `${loop}{"n": 2}\n${loop}`)).toBe("ambiguous");
  expect(await read(z.array(Count), loop)).toHaveLength(500);
});

describe("a schema that wants a list", () => {
  it.each([`{"n": 1}{"n": 1}`, `{"n": 1},\n{n: 1}`, `1. {"n": 1}\n2. {"n": 1}`])(
    "joins the items of %j",
    async (text) => expect(await read(z.array(Count), text)).toEqual([{ n: 1 }, { n: 1 }]),
  );

  it.each([
    [`{"n": 1}\n{"n": }\n{"n": 3}`, "syntax"],
    [`{"n": 1}\n{n 2}`, "syntax"],
    [`{"n": 1}\n{"n": "two"}`, "schema"],
    [`{"n": 1}\n{"n": 2}\n...`, "truncated"],
    [`{"n": 1} No, make that {"n": 2}`, "ambiguous"],
    [`I had [{"n": 1}] in mind, but the result is: []`, "ambiguous"],
  ])("drops no item of %j", async (text, failure) => expect(await read(z.array(Count), text)).toBe(failure));

  it("tells a list from a citation", async () => {
    expect(await read(z.array(z.number()), "As in [1], the primes are [2, 3, 5]. Sources: [4, 6]")).toEqual([
      2, 3, 5,
    ]);
    expect(await read(z.array(z.number()), "<answer>[2, 3]</answer>\n[1]: https://example.org")).toEqual([
      2, 3,
    ]);
    expect(await read(z.array(z.number()), "I could not find it [1].")).toBe("no-json");
    expect(await read(z.array(z.string()), "[No answer]")).toBe("no-json");
  });
});

describe("a schema that wants a scalar", () => {
  it.each([
    [z.boolean(), "<think>Hm.</think>\nYes", true],
    [z.enum(["low", "high"]), "HIGH", "high"],
    [z.number(), "The total:\n```json\n42\n```", 42],
    [z.string(), "1.50", "1.50"],
    [z.string(), "Sorry, I cannot say", "no-json"],
    [z.string(), '"half a sent', "truncated"],
    [z.number(), "7 or so", "no-json"],
    [z.number(), "7.", "no-json"],
  ])("reads case %#", async (schema, text, result) => expect(await read(schema, text)).toBe(result));
});

it("chooses among values with an asynchronous schema too", async () => {
  const Even = Count.refine(({ n }) => Promise.resolve(n % 2 === 0));
  expect(await read(Even, `{"n": 1} {"n": 2}`)).toEqual({ n: 2 });
});
