import { isPlainObject } from "../json/paths.js";
import { isContainer } from "../json/same-value.js";
import { andThen } from "../types/maybe-promise.js";
import { DEFAULT_LIMITS, type Limits, type ReadSettings } from "../types/reader-settings.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import type { Target } from "../types/target.js";
import type { Rejected, Verdict } from "../types/verdict.js";
import { chooseValue } from "./choose/choose-value.js";
import { reject, rejectFault } from "./choose/reject.js";
import { ALREADY_PARSED, type Source, toVerdict } from "./choose/to-verdict.js";
import { classifyDepth, classifyFinish, classifyReply, rejectEmpty } from "./classify.js";
import { extractValues } from "./extract/extract-values.js";
import { reasoningEnd } from "./extract/reasoning.js";
import { restoreBackslashes } from "./repair/decode-escapes.js";
import { nestedReader } from "./repair/read-leniently.js";
import { joinRepairs } from "./repair/repair-log.js";
import { envelopedCalls, openCall, rejectOtherTool } from "./text-calls.js";
import { skipSpace } from "./text/marks.js";

const PARSED_CALL: Source = { ...ALREADY_PARSED, repairs: [{ code: "text-call", path: [] }] };

/** Reads the value out of a reply and fits it to the target. Synchronous whenever the target is. */
export function readReply<T>(
  text: string,
  settings: ReadSettings,
  target: Target<T>,
): MaybePromise<Verdict<T>> {
  assertText(text);
  const rejected = classifyReply(text, settings);
  if (rejected)
    return rejected.failure === "truncated" ? withWhatArrived(rejected, text, settings) : rejected;
  const extraction = openCall(text, extractValues(text, settings, target), target);
  if ("failure" in extraction) return extraction;
  return withinStack(settings.limits, () => chooseValue(text, extraction, settings, target));
}

/** Fits a value that is already parsed. */
export function readValue<T>(
  value: unknown,
  settings: ReadSettings,
  target: Target<T>,
  isVerbatim = false,
): MaybePromise<Verdict<T>> {
  const tooDeep = classifyDepth(value, settings.limits.maxDepth);
  const rejected = classifyFinish(settings.finish, typeof value === "string" ? value : "");
  if (rejected)
    return rejected.failure === "truncated" && !tooDeep
      ? { ...rejected, partial: withoutLastLeaf(value) }
      : rejected;
  if (tooDeep) return tooDeep;
  const calls = envelopedCalls(value, target);
  const call = calls.length === 1 ? calls[0] : undefined;
  const [args, source] = call ? [call.args, PARSED_CALL] : [value, ALREADY_PARSED];
  return (
    rejectOtherTool(calls, target.name) ??
    withinStack(settings.limits, () => {
      if (isVerbatim) return fitWhole(args, source, settings, target);
      const { restored, repairs, unclear } = restoreBackslashes(args);
      if (unclear.length > 0 && !settings.allowsUnclearEscape)
        return { ok: false, failure: "ambiguous", issues: unclear, repairs: [] };
      const changes = { repairs: joinRepairs(source.repairs, repairs), warnings: unclear };
      return fitWhole(restored, { ...source, ...changes }, settings, target);
    })
  );
}

/** Fits a reply as the text that it is, less a leading reasoning block. */
export function readProse<T>(
  text: string,
  settings: ReadSettings,
  target: Target<T>,
): MaybePromise<Verdict<T>> {
  assertText(text);
  const rejected = classifyReply(text, settings);
  if (rejected) return rejected;
  const start = text.length - text.trimStart().length;
  const end = reasoningEnd(text, start);
  if (end === undefined) return fitWhole(text, ALREADY_PARSED, settings, target);
  if (end === "open")
    return rejectFault(text, { code: "open-reasoning", offset: text.length }, settings.limits);

  const answer = text.slice(skipSpace(text, end));
  if (answer === "") return rejectEmpty();
  return fitWhole(
    answer,
    { text, repairs: [{ code: "reasoning", offset: start }], warnings: [] },
    settings,
    target,
  );
}

function fitWhole<T>(
  value: unknown,
  source: Source,
  settings: ReadSettings,
  target: Target<T>,
): MaybePromise<Verdict<T>> {
  return andThen(target.fit({ value }, nestedReader(settings)), (result) =>
    toVerdict(result, source, settings.tolerance),
  );
}

/** Gives a reply that the provider cut off its `partial`. */
function withWhatArrived(rejected: Rejected, text: string, settings: ReadSettings): Rejected {
  if (text.length > settings.limits.maxLength) return rejected;
  const { fatal, findings } = extractValues(text, settings, undefined);
  const partial =
    fatal?.value ?? findings.findLast(({ presentedAs }) => presentedAs === "answer")?.reading.value;
  // A lone number or word has no mark that shows its end.
  const isWhole = isContainer(partial) || (typeof partial === "string" && /["']\s*$/.test(text));
  return isWhole ? { ...rejected, partial } : rejected;
}

/** A client's parser completes a cut reply, so its last string or number may be only the start of one. */
function withoutLastLeaf(value: unknown): unknown {
  if (!Array.isArray(value) && !isPlainObject(value)) return undefined;
  const members: [string, unknown][] = Object.entries(value);
  const last = members.pop();
  const rest = last && withoutLastLeaf(last[1]);
  if (last && rest !== undefined) members.push([last[0], rest]);
  return Array.isArray(value) ? members.map(([, item]) => item) : Object.fromEntries(members);
}

function assertText(text: unknown): void {
  if (typeof text === "string") return;
  throw new TypeError(
    `The reply must be a string, but it is ${text === null ? "null" : `of type ${typeof text}`}.`,
  );
}

/** As V8 and JavaScriptCore word it, and as SpiderMonkey does. */
const STACK_OVERFLOW = /call stack size|too much recursion/i;

/**
 * The reader never recurses, but validators do. Where `maxDepth` was raised past what they can take,
 * their overflow is the reply's fault; under the default it can only be the application's.
 */
function withinStack<T>(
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
