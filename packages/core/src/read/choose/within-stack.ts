import { reject } from "../classify.js";
import { DEFAULT_LIMITS, type Limits } from "../../types/reading.js";
import type { MaybePromise } from "../../types/target.js";
import type { Rejected, Verdict } from "../../types/verdict.js";

/** As V8 and JavaScriptCore word it, and as SpiderMonkey does. */
const STACK_OVERFLOW = /call stack size|too much recursion/i;

/**
 * The reader never recurses, but validators do. Where `maxDepth` was raised past what they can take,
 * their overflow is the reply's fault; under the default it can only be the application's.
 */
export function withinStack<T>(
  { maxDepth }: Limits,
  judge: () => MaybePromise<Verdict<T>>,
): MaybePromise<Verdict<T>> {
  if (maxDepth <= DEFAULT_LIMITS.maxDepth) return judge();
  try {
    const verdict = judge();
    return verdict instanceof Promise ? verdict.catch(rejectOverflow) : verdict;
  } catch (error) {
    return rejectOverflow(error);
  }
}

function rejectOverflow(error: unknown): Rejected {
  if (!(error instanceof Error && STACK_OVERFLOW.test(error.message))) throw error;
  const message = "the value nests too deeply to be validated";
  return reject("too-large", { code: "too-deep", message, suggestion: "write a flatter value" });
}
