import type { AttemptRecord, Status } from "./types/attempt-record.js";
import type { Failure } from "./types/verdict.js";

export interface Policy {
  readonly maxAttempts: number;
  readonly timeBudgetMs: number;
  readonly tokenBudget: number;
  readonly retryOn: readonly Failure[];
}

export type Decision = "retry" | Exclude<Status, "invalid-input">;

/** The one retry decision. It reads only its arguments, so a resumed graph decides as the loop would have. */
export function decide(attempts: readonly AttemptRecord[], policy: Policy): Decision {
  const failure = attempts.at(-1)?.failure;
  if (failure === undefined) return "ok";
  const mayRetry =
    policy.retryOn.includes(failure) &&
    attempts.length < policy.maxAttempts &&
    spent(attempts, "tokens") < policy.tokenBudget;
  if (mayRetry) return spent(attempts, "ms") < policy.timeBudgetMs ? "retry" : "timeout";
  return isStop(failure) ? failure : "exhausted";
}

export function spent(attempts: readonly AttemptRecord[], budget: "ms" | "tokens"): number {
  return attempts.reduce((sum, attempt) => sum + (attempt[budget] ?? 0), 0);
}

/** Failures that asking again does not mend. Each is also a status. */
export function isStop(failure: Failure): failure is "refused" | "clarify" | "denied" {
  return failure === "refused" || failure === "clarify" || failure === "denied";
}
