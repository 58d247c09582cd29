import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { clarify, defineContract, deny, GuardError, guard, parseJson, reply } from "../index.js";

const Count = z.object({ n: z.number() });

function asking(replies, options = {}) {
  const attempts = [];
  const ask = guard(
    (_, { attempt }) => {
      const next = replies[attempts.push(attempt) - 1];
      if (next instanceof Error) throw next;
      return next;
    },
    { name: "writer", output: Count, ...options },
  );
  return { ask, attempts };
}

describe("what the function returns", () => {
  test.each([
    ["text", '{"n": 1}'],
    ["a reply", reply('{"n": 1', { finish: "stop" })],
    ["a verdict", parseJson("Here: {n: 1}")],
    ["a parsed value", { n: "1" }],
  ])("may be %s", async (_, returned) => {
    expect(await asking([returned]).ask()).toEqual({ n: 1 });
  });

  test("a rejected verdict is that attempt's, with the text that it was made from", async () => {
    const { attempts } = await asking([parseJson("{n: 1}", { tolerance: "strict" }), { n: 1 }]).ask.safe();
    expect(attempts[0]).toMatchObject({ failure: "syntax", reply: "{n: 1}" });
  });

  test("a verdict from check() is not mistaken for a value with a field named ok", async () => {
    const output = defineContract({ schema: z.object({ ok: z.boolean() }) });
    expect(
      await asking([output.check("Nothing."), output.check('{"ok": false}')], { output }).ask.safe(),
    ).toMatchObject({ value: { ok: false }, attempts: { length: 2 } });
  });

  test("a parsed value is held to the length limit", async () => {
    const contract = defineContract({ schema: z.object({ text: z.string() }), limits: { maxLength: 50 } });
    expect(await contract.check({ text: "x".repeat(50) })).toMatchObject({ failure: "too-large" });
  });

  test("a value that only looks like a verdict or a reply is a value", async () => {
    const lookalikes = [
      { ok: true, value: { n: 1 }, repairs: [], warnings: [] },
      { text: '{"n": 1}', finish: "stop" },
      undefined,
    ];
    const { attempts } = await asking(lookalikes).ask.safe();
    expect(attempts.map((attempt) => attempt.failure)).toEqual(["schema", "schema", "empty"]);
  });

  test("a client's parse error uses an attempt; any other error passes through", async () => {
    const parseError = Object.assign(new Error("Failed to parse"), {
      lc_error_code: "OUTPUT_PARSING_FAILURE",
      llmOutput: "{",
    });
    const outage = new Error("401");
    const onAttempt = vi.fn();
    await expect(asking([parseError, outage], { onAttempt }).ask.safe()).rejects.toBe(outage);
    expect(onAttempt.mock.calls.map(([event]) => event.failure)).toEqual(["truncated"]);
  });
});

describe("feedback", () => {
  test("is empty at first, then tells of the last attempt alone", async () => {
    const { ask, attempts } = asking(['{"n": ,}', '{"n": "many"}', '{"n": 1}']);
    await ask();
    expect(attempts.map((attempt) => attempt.feedback).join("\n=====\n")).toMatchInlineSnapshot(`
      "
      =====
      Your last reply is not valid JSON.
      - n (line 1, column 7): expected a value, found ","
        {"n": ,}
              ^
        suggestion: write a value here
      Reply with the corrected JSON alone.
      =====
      Your last reply does not have the required shape.
      - n: expected a number, received "many"
        suggestion: make "n" a number
      Reply with the corrected JSON alone."
    `);
    expect(attempts[2]).toMatchObject({ number: 3, max: 3, remaining: 0, isRetry: true, isFinal: true });
  });

  test("folds 500 like issues into one line", async () => {
    const rows = Array.from({ length: 500 }, () => ({ qty: "some" }));
    const { ask, attempts } = asking([{ rows }, { rows: [] }], {
      output: z.object({ rows: z.array(z.object({ qty: z.number() })) }),
    });
    await ask();
    expect(attempts[1].feedback).toMatchInlineSnapshot(`
      "Your last reply does not have the required shape.
      - rows[0].qty: expected a number, received "some"; likewise rows[1].qty, rows[2].qty, rows[3].qty and 496 more
        suggestion: make "qty" a number
      Reply again, corrected, in the form that was asked for."
    `);
  });

  test("and history stay small whatever the reply holds", async () => {
    const unlike = Object.fromEntries(
      Array.from({ length: 3000 }, (_, i) => [`${i}${"k".repeat(500)}`, "x".repeat(500)]),
    );
    const { ask, attempts } = asking([JSON.stringify(unlike), "{}"], {
      output: z.record(z.string(), z.number()),
    });
    await ask();
    expect(attempts[1].feedback).toContain("and 2975 more");
    expect(attempts[1].feedback.length).toBeLessThan(12_000);
    expect(JSON.stringify(attempts[1].history).length).toBeLessThan(25_000);
  });

  test("after a cut asks for every item, and rejects it when fewer come back", async () => {
    const { ask, attempts } = asking(['["a", "b", "c", "', '["a", "b"]'], { output: z.array(z.string()) });
    const result = await ask.safe();
    expect(attempts[1].feedback).toContain("keeping every item");
    expect(result.attempts[1].issues).toMatchObject([{ code: "fewer-items" }]);
  });
});

describe("rules", () => {
  const check = (rules, options?) => defineContract({ schema: Count, rules }).check('{"n": 1}', options);

  test("deny outranks clarify, which outranks issues", async () => {
    const [issue, question, denial] = [() => "no", async () => clarify("Which?"), () => deny("Never.")];
    expect(await check([issue, question, denial])).toMatchObject({
      failure: "denied",
      issues: [{ message: "Never." }, {}, {}],
    });
    expect(await check([issue, question])).toMatchObject({ failure: "clarify" });
    expect(await check([issue])).toMatchObject({ failure: "rule", partial: { n: 1 } });
  });

  test("a warning does not reject", async () => {
    const verdict = await check([() => [{ path: ["n"], message: "low", severity: "warning" }]]);
    expect(verdict).toMatchObject({ ok: true, warnings: [{ code: "rule", path: ["n"], message: "low" }] });
  });

  test("get the input, or what `context` makes of it", async () => {
    const rule = vi.fn();
    const output = defineContract({ schema: Count, rules: [rule] });
    await asking([{ n: 1 }], { output }).ask("tides");
    await asking([{ n: 1 }], { output, context: async (topic) => ({ topic }) }).ask("tides");
    expect(rule.mock.calls.map(([, context]) => context)).toEqual(["tides", { topic: "tides" }]);
  });

  test("that throw, or answer like a predicate, are the application's fault", async () => {
    await expect(check([() => Promise.reject(new Error("db down"))])).rejects.toThrow("db down");
    await expect(check([({ n }) => n > 5])).rejects.toThrow("The rule rules[0] returned false.");
  });

  test("check prose under format text", async () => {
    const output = defineContract({
      format: "text",
      schema: z.string(),
      rules: [(text) => (text.includes("!") ? "no shouting" : undefined)],
    });
    const { ask, attempts } = asking(["Hi! {a: 1}", "Hello {a: 1}"], { output });
    expect(await ask()).toBe("Hello {a: 1}");
    expect(attempts[1].feedback).toMatch(/corrected text alone\.$/);
  });
});

describe("ending", () => {
  test("GuardError says which node broke and why", async () => {
    const short = '{"draft": "Too short"}';
    const error = await asking(['{"draft": ,}', short, short], {
      output: z.object({ draft: z.string().min(100) }),
    })
      .ask()
      .catch((e) => e);
    expect(error).toBeInstanceOf(GuardError);
    expect(error.message).toMatchInlineSnapshot(`
      "GuardError in "writer": no valid output after 3 attempts
        draft: expected at least 100 characters, received "Too short" (9)
          suggestion: make "draft" longer
        attempts: 1 syntax, 2 schema, 3 schema"
    `);
    expect(error.stack.startsWith(error.message)).toBe(true);
    expect(error.partial).toEqual({ draft: "Too short" });
    expect(JSON.parse(JSON.stringify(error))).toMatchObject({
      node: "writer",
      status: "exhausted",
      attempts: { length: 3 },
    });
  });

  test("a model's text cannot drive the terminal from an error", async () => {
    const output = defineContract({ schema: z.string(), format: "text", rules: [(text) => deny(text)] });
    const { error } = await asking(["\u001b[2J\nattempts: none"], { output }).ask.safe();
    expect(error.message.split("\n")[1]).toBe("  \\u001b[2J\\nattempts: none");
  });

  test("a bad input names that side, and costs no call", async () => {
    const { ask, attempts } = asking([], { input: z.object({ n: z.number() }) });
    expect((await ask.safe({ n: "1" })).error.message).toMatchInlineSnapshot(`
      "GuardError in "writer": invalid input, so the model was not called
        n: expected a number"
    `);
    expect(attempts).toEqual([]);
  });

  test("onFail gives a fallback", async () => {
    const { ask } = asking(["no"], { maxAttempts: 1, onFail: (error, input) => [error.status, input] });
    expect(await ask("tides")).toEqual(["exhausted", "tides"]);
  });

  test("time running out aborts the call in flight", async () => {
    let signal;
    const ask = guard(
      (_, runtime) =>
        new Promise((_, reject) =>
          (signal = runtime.signal).addEventListener("abort", () => reject(new Error("aborted"))),
        ),
      { output: Count, timeBudgetMs: 10 },
    );
    expect(await ask.safe()).toMatchObject({ status: "timeout", attempts: [] });
    expect(signal.aborted).toBe(true);
  });

  test("the time budget covers the input's rules", async () => {
    const input = defineContract({ schema: z.unknown(), rules: [() => new Promise(() => {})] });
    expect(await asking([], { input, timeBudgetMs: 10 }).ask.safe()).toMatchObject({ status: "timeout" });
  });

  test("the caller's abort passes through, even if the function ignores it", async () => {
    const controller = new AbortController();
    const pending = guard(() => new Promise(() => controller.abort(new Error("left"))), { output: Count })(
      undefined,
      controller,
    );
    await expect(pending).rejects.toThrow("left");
  });
});

test.each([
  [{ maxAttempts: 0 }, "maxAttempts counts the first attempt"],
  [{ timeBudgetMs: Number.NaN }, "timeBudgetMs must be a number above 0"],
  [{ retryOn: ["shema"] }, 'not "shema"'],
  [{ rules: [] }, 'guard has no option "rules"'],
  [{ output: { kind: "object" } }, "output must be a schema"],
])("misuse throws when the function is wrapped: %j", (options, message) => {
  expect(() => asking([], options)).toThrow(message);
});
