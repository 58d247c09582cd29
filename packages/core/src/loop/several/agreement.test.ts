import { describe, expect, test } from "vitest";
import { z } from "zod";
import { clarify, defineContract, guard, reply } from "../../index.js";

const Ticket = z.object({ priority: z.number(), note: z.string().optional() });
const saying = (priority, note?) => JSON.stringify({ priority, note });

/** Each sample has its own script. */
function sampling(scripts, options = {}) {
  const seen = [];
  const events = [];
  const ask = guard(
    async (_, { attempt, signal }) => {
      seen.push(attempt);
      const line = [scripts[attempt.sample - 1]].flat()[attempt.number - 1];
      return typeof line === "function" ? line(signal) : line;
    },
    { output: Ticket, agree: {}, onAttempt: (event) => events.push(event), ...options },
  );
  return { safe: (callOptions?) => ask.safe(undefined, callOptions), seen, events };
}

const hanging = (signals) => (signal) => new Promise(() => signals.push(signal));

describe("agreement", () => {
  test("two samples that agree cost two calls, whatever the order of their keys", async () => {
    const { safe, seen } = sampling(['{"priority": 1, "note": "a"}', "{note: 'a', priority: '1'}"]);
    expect(await safe()).toMatchObject({ status: "ok", value: { priority: 1, note: "a" } });
    expect(seen.map(({ sample }) => sample)).toEqual([1, 2]);
  });

  test("a third settles a difference, and the first whole reply of those that agree is handed on", async () => {
    const agree = { on: ({ priority }) => priority };
    const { safe, events } = sampling([saying(1, "first"), saying(2), saying(1, "third")], { agree });
    const { value, attempts } = await safe();
    expect(value).toEqual({ priority: 1, note: "first" });
    expect(attempts.map(({ sample }) => sample)).toEqual([2, 3, 1]);
    expect(events.map(({ status }) => status)).toEqual(["retry", "retry", "ok"]);
  });

  test("samples that all differ are disputed, and the issue shows where", async () => {
    const { safe, events } = sampling([saying(1), saying(2), saying(3)]);
    const { status, value, error } = await safe();
    expect([status, value, events.at(-1).status]).toEqual(["disputed", undefined, "disputed"]);
    expect(error.issues).toEqual([
      {
        code: "disputed",
        path: ["priority"],
        message: "the samples differ: sample 1 has 1, sample 2 has 2, sample 3 has 3",
      },
    ]);
    expect(error.partial).toEqual([{ priority: 1 }, { priority: 2 }, { priority: 3 }]);
  });

  test("no sample is asked once agreement is out of reach", async () => {
    const { safe, seen } = sampling([saying(1), saying(2), saying(3), saying(1)], {
      agree: { needed: 3, of: 4 },
    });
    expect([(await safe()).status, seen.length]).toEqual(["disputed", 3]);
  });

  test("each sample has its own attempts, and sees nothing of the others", async () => {
    const { safe, seen } = sampling([
      ['{"priority": "high"}', saying(1)],
      ["nothing", saying(1)],
    ]);
    expect((await safe()).status).toBe("ok");
    const retries = seen.filter(({ isRetry }) => isRetry);
    expect(retries.map(({ sample, history }) => [sample, history.map(({ reply }) => reply)]).sort()).toEqual([
      [1, ['{"priority": "high"}']],
      [2, ["nothing"]],
    ]);
  });

  test.each([
    ["ok", ["no", saying(1), saying(1)]],
    ["exhausted", ["no", saying(1), "no"]],
    ["disputed", ["no", saying(1), saying(2)]],
    ["refused", [reply("No.", { finish: "refusal" }), reply("No.", { finish: "refusal" })]],
  ])("a sample that fails is a lost vote: %s", async (status, scripts) => {
    const { safe, seen } = sampling(scripts, { maxAttempts: 1 });
    expect([(await safe()).status, seen.length]).toEqual([status, scripts.length]);
  });

  test("the token budget covers all samples", async () => {
    const scripts = [1, 2, 1].map((priority) => reply(saying(priority), { tokens: 10 }));
    const { status, error } = await sampling(scripts, { tokenBudget: 20 }).safe();
    expect([status, error.issues[1].suggestion]).toEqual(["disputed", "raise tokenBudget"]);
    expect((await sampling(scripts, { tokenBudget: 21 }).safe()).status).toBe("ok");
  });
});

describe("every sample is stopped by", () => {
  test("a question for a person", async () => {
    const signals = [];
    const output = defineContract({ schema: Ticket, rules: [() => clarify("Which order?")] });
    const { status, error } = await sampling([hanging(signals), saying(1)], { output }).safe();
    expect([status, error.issues[0].message, signals[0].aborted]).toEqual(["clarify", "Which order?", true]);
  });

  test("a timeout", async () => {
    const signals = [];
    const { status } = await sampling([hanging(signals), hanging(signals)], { timeBudgetMs: 10 }).safe();
    expect([status, ...signals.map(({ aborted }) => aborted)]).toEqual(["timeout", true, true]);
  });

  test("an abort, which finds them running at once", async () => {
    const [signals, stop] = [[], new AbortController()];
    const last = (signal) => {
      stop.abort(new Error("left"));
      return hanging(signals)(signal);
    };
    await expect(sampling([hanging(signals), last]).safe({ signal: stop.signal })).rejects.toThrow("left");
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  test("another's error", async () => {
    const signals = [];
    await expect(sampling([hanging(signals), () => Promise.reject(new Error("500"))]).safe()).rejects.toThrow(
      "500",
    );
    expect(signals[0].aborted).toBe(true);
  });
});

test.each([
  [{ agree: { needed: 1 } }, /agree.needed must be a whole number from 2/],
  [{ agree: { needed: 3, of: 2 } }, /agree.of must be a whole number from 3/],
  [{ agree: { on: "priority" } }, /agree.on must be a function/],
  [{ agree: { with: [] } }, /no option "with"/],
  [{ list: { source: String } }, /cannot be used together/],
])("%j is misuse", (options, message) => {
  expect(() => sampling([], options)).toThrow(message);
});
