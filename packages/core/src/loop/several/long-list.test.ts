import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineContract, deny, guard, reply, uniqueIds } from "../../index.js";

const Row = z.object({ id: z.string(), qty: z.number() });
const Rows = z.object({ rows: z.array(Row) });
const Invoice = z.object({ rows: z.array(Row), total: z.number() });

const linesOf = (count) => Array.from({ length: count }, (_, index) => `r${index} ${(index % 9) + 1}`);
const rowsIn = (source) =>
  [source]
    .flat()
    .flatMap((text) =>
      [...text.matchAll(/^(r\d+) (\d+)/gm)].map(([, id, qty]) => ({ id, qty: Number(qty) })),
    );
const sumOf = (rows) => rows.reduce((sum, { qty }) => sum + qty, 0);
const ROW = JSON.stringify({ id: "r1000", qty: 1 }).length + 1;

/** A model that copies the rows of its piece, up to `limit` characters. `write` may change what it writes. */
function reading({ limit = Infinity, write = (value, _attempt) => value, list = {}, ...options }) {
  const calls = [];
  const ask = guard(
    async (_, { attempt, signal }) => {
      const call = { ...attempt, signal, text: "" };
      calls.push(call);
      const rows = attempt.feedback.includes("read separately") ? [] : rowsIn(attempt.source);
      const text = JSON.stringify(await write({ rows }, attempt));
      call.text = text.slice(0, limit);
      return reply(call.text, { finish: text.length > limit ? "length" : "stop", tokens: call.text.length });
    },
    { output: Rows, list: { at: "rows", source: (input) => input, ...list }, ...options },
  );
  return { safe: ask.safe, calls, written: () => calls.reduce((sum, { text }) => sum + text.length, 0) };
}

test("the result is the whole list in order, or a failure, for any source, limit and order of replies", async () => {
  const line = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom("r1 1", "r1 1", "r22 3", "r333 7 and more words") },
    fc.constantFrom("", "  ", "Page 2", "\f", "a long heading that holds no row at all"),
  );
  const run = fc.record({
    lines: fc.array(line, { maxLength: 80, size: "max" }),
    end: fc.constantFrom("\n", "\r\n"),
    asUnits: fc.boolean(),
    limit: fc.integer({ min: 5, max: 600 }),
    list: fc.record(
      {
        size: fc.integer({ min: 1, max: 200 }),
        maxParts: fc.integer({ min: 1, max: 90 }),
        concurrency: fc.integer({ min: 1, max: 6 }),
      },
      { requiredKeys: [] },
    ),
    delays: fc.infiniteStream(fc.nat(40)),
    slips: fc.infiniteStream(fc.nat(9)),
  });
  const statuses = new Set();
  const property = fc.asyncProperty(run, async ({ lines, end, asUnits, limit, list, delays, slips }) => {
    const source = asUnits ? lines : lines.join(end);
    const write = async ({ rows }) => {
      for (let turns = delays.next().value; turns > 0; turns--) await Promise.resolve();
      return {
        rows: slips.next().value === 0 ? rows.map((row, index) => (index ? row : { id: row.id })) : rows,
      };
    };
    const { status, value } = await reading({ limit, list, write }).safe(source);
    statuses.add(status);
    expect(value).toEqual(status === "ok" ? { rows: rowsIn(source) } : undefined);
  });
  await fc.assert(property, { seed: 16, numRuns: 400 });
  expect([...statuses].sort()).toEqual(["exhausted", "ok"]);
});

describe("cost", () => {
  const source = linesOf(2000).join("\n");
  const uncut = JSON.stringify({ rows: rowsIn(source) }).length;

  test.each([
    [1.5, {}],
    [1.1, { size: 800 }],
  ])("2,000 rows at 150 a reply take at most %d times the output of one reply", async (ratio, list) => {
    const { safe, written } = reading({ limit: 150 * ROW, list });
    expect((await safe(source)).value.rows).toEqual(rowsIn(source));
    expect(written() / uncut).toBeLessThanOrEqual(ratio);
  });

  test("a source that fits costs one call, recorded as without list", async () => {
    const { safe, calls } = reading({});
    const { attempts } = await safe("r1 1\nr2 2");
    expect([calls.map((call) => call.source), attempts[0].part]).toEqual([["r1 1\nr2 2"], undefined]);
  });

  test("halving costs no attempt, and the pieces are the source", async () => {
    const { safe, calls } = reading({ limit: 6 * ROW, maxAttempts: 1 });
    const text = linesOf(16).join("\n");
    const { status, attempts } = await safe(text);
    expect(status).toBe("ok");
    expect(
      attempts
        .filter(({ failure }) => !failure)
        .map(({ part }) => part)
        .sort(),
    ).toEqual([1, 2, 3, 4, 5].slice(0, calls.length - 2));
    expect(
      calls
        .slice(2)
        .map((call) => call.source)
        .join(""),
    ).toBe(text);
  });

  test("no more than concurrency pieces are asked for at once", async () => {
    let [running, most] = [0, 0];
    const write = async (value) => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve));
      running--;
      return value;
    };
    await reading({ write, list: { size: 2, concurrency: 3 } }).safe(linesOf(20));
    expect(most).toBe(3);
  });
});

test.each([
  ["a page break", "r1 1\nr2 1\f\nr3 1\n\nr4 1\nr5 1\nr6 1", "r1 1\nr2 1\f\n"],
  ["a blank line", "r1 1\nr2 1\n\nr3 1\nr4 1\nr5 1\nr6 1", "r1 1\nr2 1\n\n"],
  ["a line break, when the others are far", "r1 1\n\nr2 1\nr3 1\nr4 1\nr5 1\nr6 1", "r1 1\n\nr2 1\nr3 1\n"],
])("a text is halved at %s", async (_, source, first) => {
  const { safe, calls } = reading({ limit: 5 * ROW });
  await safe(source);
  expect(calls[1].source).toBe(first);
});

describe("the other fields", () => {
  const source = linesOf(12);
  const total = sumOf(rowsIn(source));
  const asksForFields = ({ feedback }) => feedback.includes("read separately");

  test("come from the cut reply when they stand before the list", async () => {
    const write = ({ rows }, attempt) => ({ total: sumOf(rowsIn(attempt.source)), rows });
    const { safe, calls } = reading({ output: Invoice, limit: 8 * ROW, write });
    expect((await safe(source)).value).toEqual({ rows: rowsIn(source), total });
    expect(calls.some(asksForFields)).toBe(false);
  });

  test("or else from one call that sees the whole source, even under a check that compares them with the rows", async () => {
    const write = ({ rows }, attempt) => ({ rows, total: sumOf(rowsIn(attempt.source)) });
    const output = Invoice.refine((invoice) => invoice.total === sumOf(invoice.rows));
    const { safe, calls } = reading({ output, limit: 8 * ROW, write });
    const { value, attempts } = await safe(source);
    expect(value.total).toBe(total);
    expect(calls.filter(asksForFields).map((call) => call.source)).toEqual([source]);
    expect(attempts.filter(({ part }) => part === 0)).toHaveLength(1);
  });

  const cutAfter = (start) => {
    const ask = guard(
      (_, { attempt }) => {
        if (asksForFields(attempt)) return JSON.stringify({ total, rows: [] });
        if (attempt.source.length === source.length) return reply(start, { finish: "length" });
        return JSON.stringify({ total: 0, rows: rowsIn(attempt.source) });
      },
      { output: Invoice, list: { at: "rows", source: (input) => input } },
    );
    return ask(source);
  };

  test.each([
    '{"total":1,"rows":[]}\n\nWait, that is wrong. The total is the sum of',
    'Let me think. Maybe {"total":1,"rows":[]} but I need to check the',
    '{"total":1,"rows":[],"total":2,',
    'The format is {"total":1,"rows":[]}. The answer: {total:2, rows:[{id:"a"},{',
    'A first guess is {"total":1,"rows":[{"id":"a"},',
    '{"total":1,"rows":[]}',
  ])("are not taken from a cut reply that may not mean them: %j", async (start) => {
    expect((await cutAfter(start)).total).toBe(total);
  });

  test.each([
    '{"total":1,"rows":[',
    '```json\n{"total":1,"rows":[{"id":"r',
    '<think>Copy.</think>{"total":1,"rows":[{"id":"r0","qty":1',
    '{"total":1,"rows":[{"id":"r0","qt',
    '{"total":1,"rows":[{"id":"r0","qty":1},\n  ',
  ])("are taken from a reply that was cut inside its list: %j", async (start) => {
    expect((await cutAfter(start)).total).toBe(1);
  });

  test("are asked for again when that call writes the rows and is cut off, without the advice to keep them", async () => {
    const ignoring = (times) => {
      const write = ({ rows }, attempt) => ({
        rows: attempt.number > times ? rows : rowsIn(attempt.source),
        total: sumOf(rowsIn(attempt.source)),
      });
      return reading({ output: Invoice, limit: 8 * ROW, write, list: { size: 6 } });
    };
    const { safe, calls } = ignoring(1);
    expect((await safe(source)).value).toEqual({ rows: rowsIn(source), total });
    expect(calls.filter(asksForFields)[1].feedback).not.toContain("keeping every item");
    const { error } = await ignoring(Infinity).safe(source);
    expect(error.issues[0].suggestion).toBe("raise the model's output limit");
  });

  test("get an issue that lies in no item", async () => {
    const rules = [
      (invoice) => (invoice.total === sumOf(invoice.rows) ? undefined : "the rows do not sum to the total"),
    ];
    const write = ({ rows }, { isRetry }) => ({ rows, total: isRetry ? total : 1 });
    const { safe, calls } = reading({
      output: defineContract({ schema: Invoice, rules }),
      write,
      list: { size: 6 },
    });
    expect((await safe(source)).value.total).toBe(total);
    expect(calls.filter(({ isRetry }) => isRetry).map(({ feedback }) => feedback)).toEqual([
      expect.stringMatching(/read separately[^]*do not sum/),
    ]);
  });

  const mismatch = (invoice) => `the rows sum to ${sumOf(invoice.rows)}`;
  const adds = (invoice) => invoice.total === sumOf(invoice.rows);
  test.each([
    [
      "a rule",
      defineContract({ schema: Invoice, rules: [(each) => (adds(each) ? undefined : mismatch(each))] }),
    ],
    ["a refinement", Invoice.refine(adds, { error: ({ input }) => mismatch(input) })],
  ])("cannot be bent to fit a list that lacks a row, under %s", async (_, output) => {
    const write = ({ rows }, { feedback }) => ({
      rows: rows.filter(({ id }) => id !== "r4"),
      total: Number(/sum to (\d+)/.exec(feedback)?.[1] ?? total),
    });
    const { safe, calls } = reading({ output, write, list: { size: 6 } });
    const { status, error } = await safe(source);
    expect(status).toBe("exhausted");
    expect(error.message).toContain(`after ${calls.length} attempts`);
    expect(error.issues).toMatchObject([{ message: `the rows sum to ${total - 5}` }]);
  });

  test("hear a bound of the schema as it is", async () => {
    const output = Invoice.extend({ total: z.number().min(20) });
    const write = ({ rows }, { feedback }) => ({ rows, total: feedback.includes("20") ? total : 1 });
    expect((await reading({ output, write, list: { size: 6 } }).safe(source)).value.total).toBe(total);
  });
});

describe("a bad row", () => {
  const source = linesOf(9);
  const list = { size: 3 };
  const spoiling =
    (ids, isMended) =>
    ({ rows }, attempt) => ({
      rows: rows.map((row) =>
        ids.includes(row.id) && !(isMended && attempt.isRetry) ? { ...row, qty: "some" } : row,
      ),
    });

  test("is corrected by asking for its piece alone", async () => {
    const { safe, calls } = reading({ list, write: spoiling(["r4"], true) });
    expect((await safe(source)).value.rows).toEqual(rowsIn(source));
    expect(calls.filter(({ isRetry }) => isRetry)).toMatchObject([
      { source: source.slice(3, 6), issues: [{ path: ["rows", 1, "qty"] }] },
    ]);
  });

  test("that only the joined list shows goes back to its piece, by its place there", async () => {
    const output = defineContract({ schema: Rows, rules: [uniqueIds("rows[].id")] });
    const write = ({ rows }, { isRetry }) => ({
      rows: rows.map((row) => (row.id === "r7" && !isRetry ? { ...row, id: "r0" } : row)),
    });
    const { safe, calls } = reading({ output, list, write });
    const { value, attempts } = await safe(source);
    expect(value.rows).toEqual(rowsIn(source));
    expect(calls.slice(3)).toMatchObject([
      { number: 2, source: source.slice(6), issues: [{ path: ["rows", 1, "id"] }] },
    ]);
    expect(attempts.filter(({ recheck }) => !recheck)).toHaveLength(calls.length);
  });

  test("may not take its piece's good rows with it", async () => {
    const write = (value, attempt) =>
      attempt.number === 2 ? { rows: value.rows.slice(1, 2) } : spoiling(["r4"], true)(value, attempt);
    const { value, attempts } = await reading({ list, write }).safe(source);
    expect(value.rows).toHaveLength(9);
    expect(attempts.flatMap(({ issues }) => issues.map(({ code }) => code))).toContain("fewer-items");
  });

  test.each([
    ["in pieces", list],
    ["in one reply", {}],
  ])("is set aside %s, with its issues", async (_, division) => {
    const { safe } = reading({ list: { ...division, setAside: 2 }, write: spoiling(["r1", "r7"], false) });
    const { status, value, setAside, error } = await safe(source);
    expect([status, error.status]).toEqual(["incomplete", "incomplete"]);
    expect(value.rows).toEqual(rowsIn(source).filter(({ id }) => id !== "r1" && id !== "r7"));
    expect(setAside).toMatchObject([
      { index: 1, item: '{"id":"r1","qty":"some"}', issues: [{ path: ["rows", 1, "qty"] }] },
      { index: 7, issues: [{ path: ["rows", 7, "qty"] }] },
    ]);
  });

  test.each([
    ["more are bad than may be", { list: { ...list, setAside: 1 } }],
    [
      "the rest breaks the contract",
      { list: { setAside: 2 }, output: z.object({ rows: z.array(Row).min(8) }) },
    ],
  ])("is not set aside when %s", async (_, options) => {
    const { status, value } = await reading({ ...options, write: spoiling(["r1", "r7"], false) }).safe(
      source,
    );
    expect([status, value]).toEqual(["exhausted", undefined]);
  });

  test.each([
    ["in pieces", list],
    ["in one reply", {}],
  ])("that a retry leaves out %s is asked for, and then set aside", async (_, division) => {
    const write = (value, attempt) =>
      attempt.number === 2
        ? { rows: value.rows.filter(({ id }) => id !== "r4") }
        : spoiling(["r4"], false)(value, attempt);
    expect(await reading({ list: { ...division, setAside: 1 }, write }).safe(source)).toMatchObject({
      status: "incomplete",
      setAside: [{ index: 4 }],
    });
  });

  test("is named when the rest fails without it", async () => {
    const rules = [({ rows }) => (rows.length === 9 ? undefined : "a row is missing")];
    const output = defineContract({ schema: Rows, rules });
    const write = spoiling(["r4"], false);
    const { error } = await reading({ output, list: { ...list, setAside: 1 }, write }).safe(source);
    expect(error.issues).toMatchObject([{ message: "a row is missing" }, { path: ["rows", 4, "qty"] }]);
  });

  test("is set aside with no source, from a value that is itself the list", async () => {
    const ask = guard(() => '[1, "x", 3]', { output: z.array(z.number()), list: { setAside: 1 } });
    expect(await ask.safe()).toMatchObject({
      status: "incomplete",
      value: [1, 3],
      setAside: [{ index: 1, item: '"x"' }],
    });
    await expect(ask()).rejects.toMatchObject({ status: "incomplete" });
  });
});

test("items are transformed once", async () => {
  const output = z.object({ rows: z.array(Row.extend({ qty: z.number().transform((qty) => qty * 100) })) });
  const { value } = await reading({ output, list: { size: 1 } }).safe(linesOf(2));
  expect(value.rows.map(({ qty }) => qty)).toEqual([100, 200]);
});

test("a piece that names its list otherwise is asked again, and leaves no gap", async () => {
  const output = z.object({ rows: z.array(Row).default([]) });
  const write = ({ rows }, { source, isRetry }) =>
    source[0] === "r2 3" && !isRetry ? { found: rows } : { rows };
  expect((await reading({ output, write, list: { size: 2 } }).safe(linesOf(6))).value.rows).toHaveLength(6);
});

describe("what only a reply shows is not lost on joining", () => {
  /** The first reply of each call that `spoil` has a text for. Any other is right. */
  async function read(output, spoil, list = { size: 1 }) {
    const ask = guard(
      (_, { attempt: { source, isRetry, feedback } }) => {
        const isFields = feedback.includes("read separately");
        const right = isFields ? { ref: "right", rows: [] } : { rows: rowsIn(source) };
        return (!isRetry && spoil(isFields ? "fields" : source.join())) || JSON.stringify(right);
      },
      { output, list: { at: "rows", source: () => linesOf(2), ...list } },
    );
    return ask();
  }
  const Ref = z.object({ ref: z.string(), rows: z.array(Row) });
  const rows = rowsIn(linesOf(2));

  test.each([
    ["a key that has strayed from its item", '{"rows": [{"id": "r1", "qty": 2}], "note": "x"}'],
    ["two lists under one name", '{"Rows": [], "ROWS": [{"id": "r1", "qty": 2}]}'],
  ])("%s", async (_, text) => {
    const output = z.object({ rows: z.array(Row.extend({ note: z.string().optional() })) });
    const { attempts } = await guard(() => text, { output }).safe();
    expect(attempts[0].failure).toBe("schema");
    const ask = guard((_, { attempt }) => attempt.source && text, {
      output,
      list: { at: "rows", source: () => linesOf(2), size: 1 },
    });
    expect((await ask.safe()).error.issues.map(({ code }) => code)).toContain(attempts[0].issues[0].code);
  });

  test.each([
    ["keep their spelling", '{"ref": 1.50, "rows": [{"id"', "1.50"],
    ["keep their digits", '{"ref": 12345678901234567890, "rows": [{"id"', "12345678901234567890"],
    ["are read in a fence", '```json\n{"ref": "A", "rows": [{"id"', "A"],
    ["are not taken from reasoning", '<think>{"ref": "draft", "rows": [{"id"', "right"],
    ["are not taken when they are cut", '{"rows": [], "ref": "ri', "right"],
  ])("the fields of a cut reply %s", async (_, text, ref) => {
    const spoil = (source) => source.includes(",") && reply(text, { finish: "length" });
    expect(await read(Ref, spoil, {})).toEqual({ ref, rows });
  });

  test.each([
    ["is cut off", reply(JSON.stringify({ rows: [...rows, ...rows] }).slice(0, -9), { finish: "length" })],
    ["lacks a field", JSON.stringify({ rows })],
  ])("a call for the other fields that has rows and %s owes no rows", async (_, first) => {
    expect(await read(Ref, (source) => source === "fields" && first)).toEqual({ ref: "right", rows });
  });

  test("a piece that the function has parsed is not transformed again", async () => {
    const output = z.object({ rows: z.array(z.number().transform((euros) => String(euros * 100))) });
    const list = { at: "rows", source: () => [1, 2], size: 1 };
    const parsed = guard((_, { attempt }) => output.parse({ rows: attempt.source }), { output, list });
    expect((await parsed.safe()).value).toBeUndefined();
    const plain = guard((_, { attempt }) => ({ rows: attempt.source }), { output, list });
    expect(await plain()).toEqual({ rows: ["100", "200"] });
  });
});

test("a function that asks about the whole source for every piece is refused, and doubles no row", async () => {
  const ask = guard((lines) => JSON.stringify({ rows: rowsIn(lines) }), {
    output: Rows,
    list: { at: "rows", source: (lines) => lines, size: 2 },
  });
  await expect(ask(linesOf(4))).rejects.toThrow("did not read attempt.source");
  expect((await ask(linesOf(2))).rows).toHaveLength(2);
});

test("a rule that denies what is left when items are set aside ends the visit as denied", async () => {
  const output = defineContract({
    schema: z.array(z.number()),
    rules: [() => deny("not allowed")],
  });
  expect((await guard(() => '[1, "x"]', { output, list: { setAside: 1 } }).safe()).status).toBe("denied");
});

describe("limits", () => {
  const source = linesOf(40);

  test.each([
    ["list.maxParts", { limit: 6 * ROW, list: { maxParts: 4 } }],
    ["list.maxParts", { list: { size: 2, maxParts: 4 } }],
    ["tokenBudget", { list: { size: 4 }, tokenBudget: 5 * ROW }],
    ["the model's output limit", { limit: 12 }],
  ])("the message says to raise %s", async (limit, options) => {
    const { status, error } = await reading(options).safe(source);
    expect([status, error.message]).toEqual(["exhausted", expect.stringContaining(`raise ${limit}`)]);
  });

  test("what has arrived is in partial", async () => {
    const { error } = await reading({ list: { size: 4, concurrency: 1 }, tokenBudget: 5 * ROW }).safe(source);
    expect(error.partial).toEqual({ rows: rowsIn(source.slice(0, 8)) });
  });

  test("the time budget covers a source that never comes", async () => {
    const list = { source: () => new Promise(() => {}) };
    expect((await reading({ list, timeBudgetMs: 5 }).safe()).status).toBe("timeout");
  });

  test("an abort stops every piece", async () => {
    const stop = new AbortController();
    const write = (_, { source: [first] }) =>
      new Promise(() => first === "r12 4" && stop.abort(new Error("left")));
    const { safe, calls } = reading({ list: { size: 4 }, write });
    await expect(safe(source, { signal: stop.signal })).rejects.toThrow("left");
    expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, true, true, true]);
  });
});

test.each([
  [{ at: "total" }, /no list there/],
  [{ at: "lines" }, /no list there/],
  [{ at: undefined }, /The value is not a list/],
  [{ at: "rows[].parts" }, /inside another/],
  [{ source: "text" }, /list needs source/],
  [{ size: 0 }, /list.size must be/],
])("%j is a TypeError when the guard is made", (list, message) => {
  expect(() => reading({ output: Invoice, list })).toThrow(message);
});
