import { checkpointsOf } from "../compat/checkpoints.js";
import { isRealCommand } from "../compat/task.js";
import { type Action, type ActionDone, type ActionResult, type ActionStopped, quoteKey } from "./action.js";
import { checkProposal, checkVersion, type Claim } from "./check-proposal.js";
import type { LedgerEntry, LedgerHold } from "./ledger.js";
import { pollUntil } from "./poll-until.js";
import { isWhole, loadUpdate, saveUpdate, unstorableUpdate } from "./stored-update.js";

const DENIED: ActionStopped = { status: "denied", reason: "authorize did not allow it" };
/** How long to wait for another worker's `reconcile`. */
const RECONCILE_PATIENCE_MS = 5000;

/** The checks in their order, then the effect. */
export async function attemptAction<State>(action: Action<State>): Promise<ActionResult> {
  const claim = await checkProposal(action);
  if ("status" in claim) return withEarlierRun(action, claim);
  if (!(await isAllowed(action))) return withEarlierRun(action, DENIED);

  const { ledger, reconcile } = action.options;
  // Read first: two duplicates that met at the hold would each take the other for a running effect.
  const seen = await ledger.read(claim.key);
  if (seen?.result !== undefined) return recorded(action, claim, seen, "running");
  if (seen) expectOwnKey(action, claim, seen);
  if (claim.unsaved) {
    throw new Error(
      `"${action.node}" will not start its effect, since after a crash the thread would not show it: ${claim.unsaved}.`,
    );
  }

  // Whoever holds an abandoned key is only looking into it.
  const tryToHold = async (): Promise<LedgerHold | "running" | undefined> =>
    (await ledger.hold(claim.key)) ?? ((await ledger.isAbandoned?.(claim.key)) ? undefined : "running");
  const hold = await pollUntil(tryToHold, reconcile ? RECONCILE_PATIENCE_MS : 0, action.config.signal);
  if (typeof hold !== "object")
    return recorded(action, claim, await ledger.read(claim.key), hold ?? "unknown");
  try {
    return await whileHolding(action, claim, hold);
  } finally {
    // A failure here must not hide what became of the effect.
    await Promise.allSettled([hold.release()]);
  }
}

async function whileHolding<State>(
  action: Action<State>,
  claim: Claim,
  hold: LedgerHold,
): Promise<ActionResult> {
  const found = hold.entry;
  if (found) {
    expectOwnKey(action, claim, found);
    const entry = found.result === undefined ? await askReconcile(action, claim.key, found, hold) : found;
    if (entry) return recorded(action, claim, entry, "unknown");
  }
  // Again, since a permission may have gone while we waited for the ledger and for reconcile.
  if (!(await isAllowed(action))) return DENIED;
  return (await checkVersion(action, claim.version)) ?? runEffect(action, claim, hold);
}

async function runEffect<State>(
  { node, name, state, config, effect }: Action<State>,
  { key, value, digest, version }: Claim,
  hold: LedgerHold,
): Promise<ActionDone> {
  const signal = AbortSignal.any([hold.signal, ...(config.signal ? [config.signal] : [])]);
  signal.throwIfAborted();
  await hold.write({ digest, action: name });
  // The answer may have come so late that another worker has the key. If not, nothing has begun, so the key is freed.
  if (signal.aborted) {
    await Promise.allSettled([hold.write(undefined)]);
    signal.throwIfAborted();
  }
  const update = await effect(state, { ...config, value, version, idempotencyKey: key, signal });
  const result = await saveUpdate(update);
  const [written] = await Promise.allSettled([hold.write({ digest, action: name, result })]);

  // A duplicate could replay its update, and not its goto.
  if (isRealCommand(update))
    throw new TypeError(
      `The effect of "${node}" has run, and returned a Command. Return an update, and route with addOutcomeEdges.`,
    );
  // In a checkpoint it would take the rest of the state with it.
  if (!isWhole(result) && checkpointsOf(config)) throw unstorableUpdate(quoteKey(key));
  if (written.status === "fulfilled") return { status: "applied", update };
  // Not thrown: the thread is then the one place that has the update.
  const message = `the effect has run, but the ledger did not record its result for the key ${quoteKey(key)}: ${String(written.reason)}`;
  return { status: "applied", update, issues: [{ code: "not-recorded", path: [], message }] };
}

/** Settles a run that began and never finished. Nothing comes back if it is known not to have applied. */
async function askReconcile<State>(
  { name, state, options }: Action<State>,
  key: string,
  begun: LedgerEntry,
  hold: LedgerHold,
): Promise<LedgerEntry | undefined> {
  const answer = await options.reconcile?.(key, state);
  if (typeof answer?.applied !== "boolean") return begun;
  const entry = answer.applied
    ? { digest: begun.digest, action: name, result: await saveUpdate(answer.update) }
    : undefined;
  const [written] = await Promise.allSettled([hold.write(entry)]);
  // The worker that began it may have finished after all, and its word counts.
  const latest = await options.ledger.read(key);
  if (latest?.result === undefined && written.status === "rejected") throw written.reason;
  return latest;
}

/** The outcome for a key that another run has, or has had. */
async function recorded<State>(
  action: Action<State>,
  claim: Claim,
  entry: LedgerEntry | undefined,
  unfinished: "running" | "unknown",
): Promise<ActionResult> {
  const key = quoteKey(claim.key);
  if (entry) expectOwnKey(action, claim, entry);
  if (entry && entry.digest !== claim.digest) {
    throw new Error(
      `The key ${key} was used for a different value, whose effect ${hasRun(entry)}. This value was not acted on. If this is the same request, its outcome is in the thread that first had it: resume that one.`,
    );
  }
  if (entry?.result !== undefined)
    return { status: "duplicate", update: await loadUpdate(entry.result, key) };
  const reason =
    unfinished === "running"
      ? `another worker holds the key ${key}`
      : `an earlier run with the key ${key} began, and nothing says how it ended`;
  return { status: unfinished, reason };
}

function expectOwnKey<State>({ name, ownNames }: Action<State>, { key }: Claim, entry: LedgerEntry): void {
  if (!entry.action || ownNames.has(entry.action)) return;
  const other = JSON.stringify(entry.action);
  throw new Error(
    `The key ${quoteKey(key)} belongs to the action ${other}, whose effect ${hasRun(entry)}, so "${name}" cannot use it. If they are one action, give it name: ${other}. Only if their effects differ does "${name}" need keys of its own.`,
  );
}

/** A refusal may come after the effect, when a thread is resumed or a request repeated, and must not deny it. */
async function withEarlierRun<State>(
  { ownNames, state, config, options }: Action<State>,
  stopped: ActionStopped,
): Promise<ActionStopped> {
  try {
    const key = options.idempotencyKey(state, config);
    const entry = await options.ledger.read(key);
    if (!entry || (entry.action && !ownNames.has(entry.action))) return stopped;
    const reason = `${stopped.reason}; the effect under the key ${quoteKey(key)} ${hasRun(entry)} before`;
    return { ...stopped, reason, hasBegunBefore: true };
  } catch {
    // The state may have no key, and the refusal stands without the ledger.
    return stopped;
  }
}

function hasRun({ result }: LedgerEntry): string {
  return result === undefined ? "may have run" : "has run";
}

async function isAllowed<State>({ state, config, options }: Action<State>): Promise<boolean> {
  // Compared, so that a lookup's result object, which is always truthy, allows nothing.
  return !options.authorize || ((await options.authorize(state, config)) as unknown) === true;
}
