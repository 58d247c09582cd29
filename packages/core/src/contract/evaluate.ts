import { readProse, readReply, readValue } from "../read/read-reply.js";
import { readSettings } from "../read/read-settings.js";
import { type ModelReply, rejectRounded } from "../reply/model-reply.js";
import { applyRules } from "../rules/rule.js";
import { andThen, type MaybePromise } from "../types/maybe-promise.js";
import type { SchemaResult, Target } from "../types/target.js";
import type { Issue, Verdict } from "../types/verdict.js";
import type { CompiledContract } from "./contract.js";

export interface RuleInputs {
  /** Called only when there are rules to run. */
  readonly context: () => unknown;
  readonly signal?: AbortSignal | undefined;
  /** Also give an accepted value as the model wrote it, before the schema's defaults and transforms. */
  readonly keepAligned?: boolean;
}

/** The part of a contract that the pipeline works from. */
type Criteria<T> = Pick<CompiledContract<T>, "format" | "settings" | "rules"> & {
  readonly target: Target<T>;
};

/** With `keepAligned`, an accepted value is also given as the model wrote it. */
export type Evaluation<T> = Verdict<T> & { readonly aligned?: unknown };

/** The one pipeline: classify, extract, repair, align and validate, then the rules. */
export function evaluate<T>(
  reply: ModelReply,
  contract: Criteria<T>,
  inputs: RuleInputs,
): MaybePromise<Evaluation<T>> {
  return contract.rules.length === 0 && !inputs.keepAligned
    ? read(reply, contract, contract.target)
    : readAndApplyRules(reply, contract, inputs);
}

function read<T>(reply: ModelReply, contract: Criteria<T>, schema: Target<T>): MaybePromise<Verdict<T>> {
  const { text, finish, parsed, rejected, vet } = reply;
  if (rejected) return rejected;
  const target = vet ? vetted(schema, vet) : schema;
  const settings =
    finish === undefined
      ? contract.settings
      : { ...contract.settings, ...readSettings({ ...contract.settings, finish }) };
  // A value past the length limit goes on as its text, and is refused as any text of that length is.
  if (parsed && text.length <= settings.limits.maxLength)
    return rejectRounded(reply) ?? readValue(parsed.value, settings, target, parsed.isVerbatim);
  if (contract.format === "text") return readProse(text, settings, target);
  return andThen(readReply(text, settings, target), (verdict) =>
    verdict.ok || verdict.failure !== "syntax"
      ? verdict
      : {
          ...verdict,
          issues: verdict.issues.map((issue) => contract.target.offerNone?.(issue, verdict.partial) ?? issue),
        },
  );
}

function traitsOf({
  kinds,
  name,
  keys,
  namesKey,
  expectedAt,
}: Target<unknown>): Omit<Target<unknown>, "fit"> {
  return { kinds, name, keys, namesKey, expectedAt };
}

function vetted<T>(target: Target<T>, vet: NonNullable<ModelReply["vet"]>): Target<T> {
  return {
    ...traitsOf(target),
    async fit(candidate, readNested) {
      const result = await target.fit(candidate, readNested);
      const issues = result.ok ? await vet(result.whole ?? result) : [];
      return issues.length > 0
        ? { ok: false, issues, repairs: result.repairs, aligned: result.aligned }
        : result;
    },
  };
}

async function readAndApplyRules<T>(
  reply: ModelReply,
  contract: Criteria<T>,
  inputs: RuleInputs,
): Promise<Evaluation<T>> {
  const results: SchemaResult<T>[] = [];
  const valid = await read(reply, contract, {
    ...traitsOf(contract.target),
    async fit(candidate, readNested) {
      const result = await contract.target.fit(candidate, readNested);
      results.push(result);
      return result;
    },
  });
  if (!valid.ok) return valid;
  const context = (await inputs.context()) as never;
  const verdict = await applyRules(
    valid,
    contract.rules,
    context,
    inputs.signal ?? new AbortController().signal,
  );
  const aligned = results.find((result) => result.ok && result.value === valid.value)?.aligned;
  if (!verdict.ok) {
    // Only of this rule is it known that null and absence pass it.
    const advise = (issue: Issue): Issue =>
      (issue.code === "not-in-source" && contract.target.offerNone?.(issue, aligned)) || issue;
    return { ...verdict, issues: verdict.issues.map(advise), partial: aligned };
  }
  return inputs.keepAligned ? { aligned, ...verdict } : verdict;
}
