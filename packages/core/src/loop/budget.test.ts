import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { nextQuestion, takeAttempt } from "./attempt.js";
import { Budget } from "./budget.js";
import { makePlan } from "./options.js";

afterEach(() => vi.useRealTimers());

function visitsUnder(options, sharedBudget) {
  const plan = makePlan("guard", () => {}, { output: z.object({ n: z.number() }), ...options }, []);
  const visit = { ...plan, node: "n", id: "1", signal: undefined, context: () => ({}), sharedBudget };
  return async (ask) =>
    (await takeAttempt(visit, nextQuestion({ attempts: [] }, plan), ask)).visitState.status;
}

test.each([
  ["share their tokens", new Budget([]), ["retry", "exhausted"]],
  ["with no shared budget each have their own", undefined, ["retry", "retry"]],
])("visits %s", async (_, budget, statuses) => {
  const attempt = visitsUnder({ tokenBudget: 100 }, budget);
  const ask = async () => ({ text: "{}", tokens: 60 });
  expect([await attempt(ask), await attempt(ask)]).toEqual(statuses);
});

test("time in which several visits run at once counts once", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const attempt = visitsUnder({ timeBudgetMs: 100 }, new Budget([]));
  const ask = () => new Promise((resolve) => setTimeout(resolve, 60, { text: "{}" }));
  const atOnce = Promise.all([attempt(ask), attempt(ask), attempt(ask)]);
  await vi.advanceTimersByTimeAsync(60);
  expect(await atOnce).toEqual(["retry", "retry", "retry"]);
  const later = attempt(ask);
  await vi.advanceTimersByTimeAsync(60);
  expect(await later).toBe("timeout");
});
