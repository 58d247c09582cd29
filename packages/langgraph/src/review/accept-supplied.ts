import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { AttemptRecord, Issue, Verdict } from "#core";
import {
  evaluate,
  type ModelReply,
  recordAttempt,
  refusingPlaceholders,
  toJson,
  toModelReply,
} from "#engine";
import { channelsOf } from "../compat/task.js";
import { acceptedUpdate } from "../node/accepted-update.js";
import { contextOf, versionOf } from "../node/definition.js";
import { storableDraft } from "../node/store-visit.js";
import { type HeldValue, noteWritten, type Writer } from "../node/written-value.js";
import { placeholdersOf, storedIssues } from "../state/redaction.js";
import { digestOf, type Visit } from "../state/visit.js";
import { VALUE_CHANGED } from "./review-decision.js";

interface UnderReview {
  readonly writer: Writer;
  /** The visit under review. */
  readonly visit: Visit;
  /** What the writer was given: the state, or an item's input. */
  readonly state: unknown;
  readonly config: LangGraphRunnableConfig;
}

type Supplied =
  | { readonly ok: true; readonly update: unknown; readonly visit: Omit<Visit, "rev"> }
  | { readonly ok: false; readonly issues: readonly Issue[] };

const SUPPLY_IT = 'to use it, send it as { type: "value", value }, in the form that a reply has';

/** A reviewer's value takes the place of a reply: the same contract, the same `into`, and no model call. */
export async function acceptSupplied(supplied: unknown, underReview: UnderReview): Promise<Supplied> {
  const { writer, visit, state, config } = underReview;
  const reply = toModelReply(supplied);
  const verdict = await check(reply, underReview);
  if (!verdict.ok) return verdict;
  const update = await acceptedUpdate(
    { definition: writer.definition, node: writer.name, state, config, channels: channelsOf(config) },
    { verdict, repairs: verdict.repairs, proposal: { reply }, earlier: visit },
  );
  return { ok: true, update, visit: await reviewersVisit(reply, verdict, update, underReview) };
}

/** Approval of a value that was changed in state. It is there already, so it must pass the contract as it stands. */
export async function acceptEdited(held: HeldValue | undefined, underReview: UnderReview): Promise<Supplied> {
  const refused = { ok: false, issues: [{ ...VALUE_CHANGED, suggestion: SUPPLY_IT }] } as const;
  if (!held?.inState) return refused;
  const { value } = held.inState;
  const reply = { text: toJson(value), parsed: { value } };
  const verdict = await check(reply, underReview);
  if (!verdict.ok) return { ok: false, issues: [VALUE_CHANGED, ...verdict.issues] };
  if (digestOf(verdict.value) !== digestOf(value)) return refused;
  return { ok: true, update: undefined, visit: await reviewersVisit(reply, verdict, undefined, underReview) };
}

async function check(reply: ModelReply, underReview: UnderReview): Promise<Verdict<unknown>> {
  const {
    writer: { definition },
    visit,
    state,
    config,
  } = underReview;
  const context = contextOf(definition, state, config);
  const contract = refusingPlaceholders(definition.plan.output, placeholdersOf(visit));
  const asWritten = reply.parsed ? { ...reply, parsed: { ...reply.parsed, isVerbatim: true } } : reply;
  const verdict = await evaluate(asWritten, contract, { context, signal: config.signal });
  if (verdict.ok) return verdict;
  const attempt = recordSupplied(reply.text, { warnings: [], repairs: [] }, underReview);
  return {
    ...verdict,
    issues: storedIssues(verdict.issues, attempt, definition, verdict.failure === "schema"),
  };
}

function recordSupplied(
  reply: string,
  { warnings, repairs }: Pick<Verdict<unknown> & { ok: true }, "warnings" | "repairs">,
  { writer: { definition }, visit }: UnderReview,
): AttemptRecord {
  const report = { number: visit.attempts.length + 1, reply, issues: [], warnings, repairs, ms: 0 };
  // A reviewer's value is put into text by us, in a spelling in which `redact` may miss the model's secret.
  const inheritsSecret = visit.attempts.some(({ redacted }) => redacted);
  return recordAttempt(report, definition.options.redact, {
    schema: definition.plan.output.target,
    inheritsSecret,
  });
}

async function reviewersVisit(
  { text: reply }: ModelReply,
  { value, warnings, repairs }: Verdict<unknown> & { ok: true },
  update: unknown,
  underReview: UnderReview,
): Promise<Omit<Visit, "rev">> {
  const { writer, visit, state, config } = underReview;
  const { definition } = writer;
  const { redact } = definition.options;
  const attempt = recordSupplied(reply, { warnings, repairs }, underReview);
  // The reviewer has seen the proposal as it was made, so a record that has changed since is still stale.
  const version = visit.version ?? (await versionOf(definition, state, config));
  return {
    v: 1,
    id: crypto.randomUUID(),
    status: "ok",
    attempts: [...visit.attempts, { ...attempt, byReviewer: true }],
    digest: digestOf(value),
    proposedAt: visit.proposedAt ?? visit.rev,
    ...(attempt.clipped && !attempt.redacted && storableDraft(reply, redact)),
    ...(visit.placeholders && { placeholders: visit.placeholders }),
    // An accepted item is not reviewed again.
    ...(visit.item === undefined && noteWritten(writer, config, value, update, attempt.redacted === true)),
    ...(version !== undefined && { version }),
  };
}
