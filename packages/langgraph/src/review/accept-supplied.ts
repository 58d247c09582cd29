import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue, Verdict } from "#core";
import { type Arrival, evaluate, recordAttempt, toArrival, toJson } from "#engine";
import type { Writer } from "../edges/way-back.js";
import { acceptedUpdate } from "../node/accepted-update.js";
import { contextOf, versionOf } from "../node/definition.js";
import { digestOf } from "../state/digest.js";
import { storableDraft } from "../state/store-visit.js";
import type { Visit } from "../state/visit.js";
import { VALUE_CHANGED } from "./review-decision.js";
import { type HeldValue, noteWritten } from "./written-value.js";

interface Scene {
  readonly writer: Writer;
  /** The visit under review. */
  readonly visit: Visit;
  readonly state: unknown;
  readonly config: LangGraphRunnableConfig;
}

type Supplied =
  | { readonly ok: true; readonly update: unknown; readonly visit: Omit<Visit, "rev"> }
  | { readonly ok: false; readonly issues: readonly Issue[] };

const SUPPLY_IT = 'to use it, send it as { type: "value", value }, in the form that a reply has';

/** A reviewer's value takes the place of a reply: the same contract, the same `into`, and no model call. */
export async function acceptSupplied(supplied: unknown, scene: Scene): Promise<Supplied> {
  const { writer, visit, state, config } = scene;
  const arrival = toArrival(supplied);
  const verdict = await check(arrival, scene);
  if (!verdict.ok) return verdict;
  const update = await acceptedUpdate(
    { definition: writer.definition, state, config },
    { ...verdict, proposal: { arrival, message: undefined }, earlier: visit },
  );
  return { ok: true, update, visit: await reviewersVisit(arrival, verdict, update, scene) };
}

/** Approval of a value that was changed in state. It is there already, so it must pass the contract as it stands. */
export async function acceptEdited(held: HeldValue | undefined, scene: Scene): Promise<Supplied> {
  const refused = { ok: false, issues: [{ ...VALUE_CHANGED, suggestion: SUPPLY_IT }] } as const;
  if (!held?.inState) return refused;
  const { value } = held.inState;
  const arrival = { text: toJson(value), parsed: { value } };
  const verdict = await check(arrival, scene);
  if (!verdict.ok) return { ok: false, issues: [VALUE_CHANGED, ...verdict.issues] };
  if (digestOf(verdict.value) !== digestOf(value)) return refused;
  return { ok: true, update: undefined, visit: await reviewersVisit(arrival, verdict, undefined, scene) };
}

async function check(
  arrival: Arrival,
  { writer: { definition }, state, config }: Scene,
): Promise<Verdict<unknown>> {
  const context = contextOf(definition, state, config);
  return evaluate(arrival, definition.plan.output, { context, signal: config.signal });
}

async function reviewersVisit(
  { text: reply }: Arrival,
  { value, warnings, repairs }: Verdict<unknown> & { ok: true },
  update: unknown,
  { writer, visit, state, config }: Scene,
): Promise<Omit<Visit, "rev">> {
  const { definition } = writer;
  const { redact } = definition.options;
  const number = visit.attempts.length + 1;
  const attempt = recordAttempt({ number, reply, issues: [], warnings, repairs, ms: 0 }, redact);
  // The reviewer has seen the proposal as it was made, so a record that has changed since is still stale.
  const version = visit.version ?? (await versionOf(definition, state, config));
  return {
    v: 1,
    id: crypto.randomUUID(),
    status: "ok",
    attempts: [...visit.attempts, { ...attempt, byReviewer: true }],
    digest: digestOf(value),
    proposedAt: visit.proposedAt ?? visit.rev,
    ...(attempt.clipped && storableDraft(reply, redact)),
    ...noteWritten(writer, config, value, update),
    ...(version !== undefined && { version }),
  };
}
