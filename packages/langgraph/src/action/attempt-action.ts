import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { clip } from "#engine";
import { isRealCommand } from "../langgraph-internals.js";
import { digestOf } from "../state/digest.js";
import type { Version, Visit } from "../state/visit.js";
import type { LedgerEntry, LedgerHold } from "./ledger.js";
import type { ActionNodeOptions, Effect } from "./options.js";
import { loadUpdate, saveUpdate } from "./stored-update.js";

export interface Action<State> {
  readonly node: string;
  readonly state: State;
  readonly config: LangGraphRunnableConfig;
  /** The latest visit of the node that proposed the value. */
  readonly proposal: Visit | undefined;
  readonly effect: Effect<State, unknown, Version | undefined>;
  readonly options: ActionNodeOptions<State, unknown>;
}

export type Outcome =
  | { readonly status: "applied" | "duplicate"; readonly update: unknown }
  | { readonly status: "blocked" | "denied" | "running" | "unknown" | "stale"; readonly reason: string };

/** A value that was accepted, under the key that it is tied to. */
interface Claim {
  readonly key: string;
  readonly value: unknown;
  readonly digest: string;
  readonly version: Version | undefined;
}

const DENIED: Outcome = { status: "denied", reason: "authorize did not allow it" };

/** The checks in their order, then the effect. */
export async function attemptAction<State>(action: Action<State>): Promise<Outcome> {
  const claim = await claimOf(action);
  if ("status" in claim) return claim;
  if (!(await isAllowed(action))) return DENIED;

  const { ledger } = action.options;
  // Read first: two duplicates that met at the hold would each take the other for a running effect.
  const seen = await ledger.read(claim.key);
  if (seen?.result !== undefined) return recorded(seen, claim, "running");
  const hold = await ledger.hold(claim.key);
  if (!hold) return recorded(await ledger.read(claim.key), claim, "running");
  try {
    return await whileHolding(action, claim, hold);
  } finally {
    await hold.release();
  }
}

async function claimOf<State>({
  node,
  state,
  config,
  proposal,
  options,
}: Action<State>): Promise<Claim | Outcome> {
  const blocked = (reason: string): Outcome => ({ status: "blocked", reason });
  const { after, ledger, currentVersion } = options;
  if (!proposal) return blocked(`"${after}" has not been visited`);
  if (proposal.status !== "ok")
    return blocked(`the latest visit of "${after}" is "${proposal.status}", not "ok"`);
  const value = options.value(state);
  const digest = digestOf(value);
  if (digest !== proposal.digest)
    return blocked(`the value in state is not the one that "${after}" accepted`);
  if (currentVersion && proposal.version === undefined) {
    throw new TypeError(
      `"${node}" has currentVersion, so "${after}" needs the option version to compare it with.`,
    );
  }
  const key: unknown = options.idempotencyKey(state, config);
  if (typeof key !== "string" || key === "")
    throw new TypeError(`The idempotencyKey of "${node}" must return a string that is not empty.`);
  // With the digest, because a fork in mid-visit gives two values the same visit id.
  const boundKey = await ledger.bind(`${node}:${proposal.id}:${digest}`, key);
  if (boundKey !== key) return blocked(`that visit of "${after}" has already been used for another key`);
  return { key, value, digest, version: proposal.version };
}

async function whileHolding<State>(action: Action<State>, claim: Claim, hold: LedgerHold): Promise<Outcome> {
  const { state, config, effect, options } = action;
  const { key, value, digest, version } = claim;
  const found = hold.entry;
  if (found) {
    const entry = found.result === undefined ? await reconcile(action, key, found, hold) : found;
    if (entry) return recorded(entry, claim, "unknown");
  }
  // Again, since a permission may have gone while we waited for the ledger and for reconcile.
  if (!(await isAllowed(action))) return DENIED;
  const current = options.currentVersion ? await options.currentVersion(state, config) : version;
  // As text, since a database gives the same counter as 7 or "7".
  if (String(current) !== String(version)) {
    return {
      status: "stale",
      reason: `it was proposed against version ${version}, and the record is at ${current}`,
    };
  }

  const signal = AbortSignal.any([hold.signal, ...(config.signal ? [config.signal] : [])]);
  signal.throwIfAborted();
  await hold.write({ digest });
  const update = await effect(state, { ...config, value, version, idempotencyKey: key, signal });
  await hold.write({ digest, result: await saveUpdate(update) });
  // A duplicate could replay its update, and not its goto.
  if (isRealCommand(update))
    throw new TypeError(
      `The effect of "${action.node}" has run, and returned a Command. Return an update, and route with addOutcomeEdges.`,
    );
  return { status: "applied", update };
}

/** Settles a run that began and never finished. Nothing comes back if it is known not to have applied. */
async function reconcile<State>(
  { state, options }: Action<State>,
  key: string,
  begun: LedgerEntry,
  hold: LedgerHold,
): Promise<LedgerEntry | undefined> {
  const answer = await options.reconcile?.(key, state);
  if (typeof answer?.applied !== "boolean") return begun;
  const entry = answer.applied
    ? { digest: begun.digest, result: await saveUpdate(answer.update) }
    : undefined;
  await hold.write(entry);
  return entry;
}

/** The outcome for a key that another run has, or has had. */
async function recorded(
  entry: LedgerEntry | undefined,
  { key, digest }: Claim,
  unfinished: "running" | "unknown",
): Promise<Outcome> {
  const name = JSON.stringify(clip(key, 200));
  if (entry && entry.digest !== digest) {
    throw new Error(
      `The key ${name} was used for a different value, so nothing has run. A new request needs a new idempotencyKey; a repeated one should resume its own thread, not ask the model again.`,
    );
  }
  if (entry?.result !== undefined)
    return { status: "duplicate", update: await loadUpdate(entry.result, name) };
  const reason =
    unfinished === "running"
      ? `another worker holds the key ${name}`
      : `an earlier run with the key ${name} began, and nothing says how it ended`;
  return { status: unfinished, reason };
}

async function isAllowed<State>({ state, config, options }: Action<State>): Promise<boolean> {
  // Compared, so that a lookup's result object, which is always truthy, allows nothing.
  return !options.authorize || ((await options.authorize(state, config)) as unknown) === true;
}
