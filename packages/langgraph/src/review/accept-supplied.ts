import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { evaluate, recordAttempt, toArrival } from "#engine";
import { acceptedUpdate } from "../node/accepted-update.js";
import { contextOf, type Definition, versionOf } from "../node/definition.js";
import { digestOf } from "../state/digest.js";
import type { Visit } from "../state/visit.js";

type Supplied =
  | { readonly ok: true; readonly update: unknown; readonly visit: Omit<Visit, "rev"> }
  | { readonly ok: false; readonly issues: readonly Issue[] };

/** A reviewer's value takes the place of a reply: the same contract, the same `into`, and no model call. */
export async function acceptSupplied(
  value: unknown,
  definition: Definition,
  reviewed: Visit,
  state: unknown,
  config: LangGraphRunnableConfig,
): Promise<Supplied> {
  const arrival = toArrival(value);
  const verdict = await evaluate(arrival, definition.plan.output, {
    context: contextOf(definition, state, config),
    signal: config.signal,
  });
  if (!verdict.ok) return verdict;

  const { warnings, repairs } = verdict;
  const report = {
    number: reviewed.attempts.length + 1,
    reply: arrival.text,
    issues: [],
    warnings,
    repairs,
    ms: 0,
  };
  // The reviewer has seen the proposal as it was made, so a record that has changed since is still stale.
  const version = reviewed.version ?? (await versionOf(definition, state, config));
  return {
    ok: true,
    update: await acceptedUpdate({ definition, state }, verdict.value, { arrival, message: undefined }),
    visit: {
      v: 1,
      id: crypto.randomUUID(),
      status: "ok",
      attempts: [
        ...reviewed.attempts,
        { ...recordAttempt(report, definition.options.redact), byReviewer: true },
      ],
      digest: digestOf(verdict.value),
      ...(version !== undefined && { version }),
    },
  };
}
