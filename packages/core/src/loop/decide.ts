import type { AttemptRecord, Status } from "../types/attempt-record.js";
import type { Failure } from "../types/verdict.js";

export interface Policy {
  readonly maxAttempts: number;
  readonly timeBudgetMs: number;
  readonly tokenBudget: number;
  readonly retryOn: readonly Failure[];
}

export interface Spent {
  readonly ms: number;
  readonly tokens: number;
}

export type Decision = "retry" | Exclude<Status, "invalid-input">;

/** The one retry decision. It reads only its arguments, so a resumed graph decides as the loop would have. */
export function decide(
  attempts: readonly AttemptRecord[],
  policy: Policy,
  spent: Spent = spentBy(attempts),
): Decision {
  const failure = attempts.at(-1)?.failure;
  if (failure === undefined) return "ok";
  const mayRetry =
    policy.retryOn.includes(failure) &&
    attempts.length < policy.maxAttempts &&
    spent.tokens < policy.tokenBudget;
  if (mayRetry) return spent.ms < policy.timeBudgetMs ? "retry" : "timeout";
  return isStop(failure) ? failure : "exhausted";
}

export function spentBy(attempts: readonly AttemptRecord[]): Spent {
  const total = (budget: keyof Spent): number =>
    attempts.reduce((sum, attempt) => sum + (attempt[budget] ?? 0), 0);
  return { ms: total("ms"), tokens: total("tokens") };
}

/** Failures that asking again does not mend. Each is also a status. */
export function isStop(failure: Failure): failure is "refused" | "clarify" | "denied" {
  return failure === "refused" || failure === "clarify" || failure === "denied";
}
