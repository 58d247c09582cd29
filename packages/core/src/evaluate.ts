import type { Terms } from "./contract/contract.js";
import { readProse, readReply, readValue } from "./read/read-reply.js";
import { readSettings } from "./read/read-settings.js";
import type { Arrival } from "./reply/arrival.js";
import { applyRules } from "./rules/apply-rules.js";
import type { Fit, MaybePromise, Target } from "./types/target.js";
import type { Verdict } from "./types/verdict.js";

export interface RuleInputs {
  /** Called only when there are rules to run. */
  readonly context: () => unknown;
  readonly signal?: AbortSignal | undefined;
  /** Also give an accepted value as the model wrote it, before the schema's defaults and transforms. */
  readonly keepAligned?: boolean;
}

/** The part of a contract that the pipeline works from. */
type Criteria<T> = Pick<Terms<T>, "format" | "settings" | "rules"> & { readonly target: Target<T> };

/** With `keepAligned`, an accepted value is also given as the model wrote it. */
export type Evaluation<T> = Verdict<T> & { readonly aligned?: unknown };

/** The one pipeline: classify, extract, repair, align and validate, then the rules. */
export function evaluate<T>(
  arrival: Arrival,
  terms: Criteria<T>,
  inputs: RuleInputs,
): MaybePromise<Evaluation<T>> {
  return terms.rules.length === 0 && !inputs.keepAligned
    ? read(arrival, terms, terms.target)
    : readAndApplyRules(arrival, terms, inputs);
}

function read<T>(arrival: Arrival, terms: Criteria<T>, schema: Target<T>): MaybePromise<Verdict<T>> {
  const { text, finish, parsed, rejected, vet } = arrival;
  if (rejected) return rejected;
  const target = vet ? vetted(schema, vet) : schema;
  const settings =
    finish === undefined
      ? terms.settings
      : { ...terms.settings, ...readSettings({ ...terms.settings, finish }) };
  // A value past the length limit goes on as its text, and is refused as any text of that length is.
  if (parsed && text.length <= settings.limits.maxLength)
    return readValue(parsed.value, settings, target, parsed.isVerbatim);
  return terms.format === "text" ? readProse(text, settings, target) : readReply(text, settings, target);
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

function vetted<T>(target: Target<T>, vet: NonNullable<Arrival["vet"]>): Target<T> {
  return {
    ...traitsOf(target),
    async fit(candidate, readNested) {
      const fit = await target.fit(candidate, readNested);
      const issues = fit.ok ? await vet(fit) : [];
      return issues.length > 0 ? { ok: false, issues, repairs: fit.repairs, aligned: fit.aligned } : fit;
    },
  };
}

async function readAndApplyRules<T>(
  arrival: Arrival,
  terms: Criteria<T>,
  inputs: RuleInputs,
): Promise<Evaluation<T>> {
  const fits: Fit<T>[] = [];
  const valid = await read(arrival, terms, {
    ...traitsOf(terms.target),
    async fit(candidate, readNested) {
      const fit = await terms.target.fit(candidate, readNested);
      fits.push(fit);
      return fit;
    },
  });
  if (!valid.ok) return valid;
  const context = (await inputs.context()) as never;
  const verdict = await applyRules(
    valid,
    terms.rules,
    context,
    inputs.signal ?? new AbortController().signal,
  );
  const aligned = fits.find((fit) => fit.ok && fit.value === valid.value)?.aligned;
  if (!verdict.ok) return { ...verdict, partial: aligned };
  return inputs.keepAligned ? { ...verdict, aligned } : verdict;
}
