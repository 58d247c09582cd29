import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { type Checkpoints, checkpointsOf } from "../compat/checkpoints.js";
import { digestOf, type Version, type Visit, visitAt } from "../state/visit.js";
import { type Action, type ActionStopped, quoteKey } from "./action.js";
import { sinceProposal, withIdsOf } from "./earlier-state.js";
import { type SavedStep, waitForSavedStep } from "./saved-step.js";

/** A value that was accepted, under the key that it is tied to. */
export interface Claim {
  readonly key: string;
  readonly value: unknown;
  readonly digest: string;
  readonly version: Version | undefined;
  /** Why a crash would lose the proposal, if it would. */
  readonly unsaved: string | undefined;
}

const blocked = (reason: string): ActionStopped => ({ status: "blocked", reason });

/** Whether the value in state is the one that was accepted, and was proposed for this request. */
export async function checkProposal<State>(action: Action<State>): Promise<Claim | ActionStopped> {
  const { node, state, config, guards, options } = action;
  const { after, ledger, currentVersion } = options;
  const proposal = visitAt(guards, after);
  if (!proposal) return blocked(`"${after}" has not been visited`);
  if (proposal.status !== "ok")
    return blocked(`the latest visit of "${after}" is "${proposal.status}", not "ok"`);
  if (proposal.item !== undefined && proposal.digest === undefined)
    throw new TypeError(`"${node}" cannot follow "${after}", which is an item. Name a node that has no key.`);
  const value = options.value(state);
  const digest = digestOf(value);
  if (digest !== proposal.digest)
    return blocked(`the value in state is not the one that "${after}" accepted`);
  const { version } = proposal;
  if (currentVersion && version === undefined) {
    throw new TypeError(
      `"${node}" has currentVersion, so "${after}" needs the option version to compare it with.`,
    );
  }
  const key: unknown = options.idempotencyKey(state, config);
  if (typeof key !== "string" || key === "")
    throw new TypeError(`The idempotencyKey of "${node}" must return a string that is not empty.`);

  const checkpoints = checkpointsOf(config);
  const step = checkpoints && (await waitForSavedStep(checkpoints, config.signal));
  const mismatch = step && (await findOtherRequest(action, { proposal, key, checkpoints, step }));
  if (mismatch) {
    // One that the action has not met yet may be stale as well, whose route usually asks for a new proposal.
    const isUnmet = (visitAt(guards, node)?.rev ?? "") <= proposal.rev;
    return (isUnmet && (await checkVersion(action, version))) || blocked(mismatch);
  }

  // With the digest, because a fork in mid-visit gives two values the same visit id.
  const boundKey = await ledger.bind(`${node}:${proposal.id}:${digest}`, key);
  if (boundKey !== key) return blocked(`that visit of "${after}" has already been used for another key`);
  return { key, value, digest, version, unsaved: step?.unsaved };
}

/** Nothing if the record is still at the version that the value was proposed against. */
export async function checkVersion<State>(
  { state, config, options }: Action<State>,
  version: Version | undefined,
): Promise<ActionStopped | undefined> {
  const current = options.currentVersion ? await options.currentVersion(state, config) : version;
  // As text, since a database gives the same counter as 7 or "7".
  if (String(current) === String(version)) return undefined;
  return {
    status: "stale",
    reason: `it was proposed against version ${version}, and the record is at ${current}`,
  };
}

/** Says why, if the thread has moved on to another request since the proposal. */
async function findOtherRequest<State>(
  { state, config, channels, options }: Action<State>,
  {
    proposal,
    key,
    checkpoints,
    step,
  }: { proposal: Visit; key: string; checkpoints: Checkpoints; step: SavedStep },
): Promise<string | undefined> {
  if (!channels) return undefined;
  const { after, currentVersion } = options;
  const keyFor = (given: unknown, runtime: LangGraphRunnableConfig): string | undefined => {
    try {
      return options.idempotencyKey(given as State, runtime);
    } catch {
      return undefined;
    }
  };
  const history = { checkpoints, starts: step.starts, channels, state };
  const then = await sinceProposal(history, after, proposal);
  const isSameKey = then.state === state || keyFor(then.state, config) === key;
  if (!isSameKey) {
    const callersKey = keyFor(withIdsOf(then.state, state, await then.callersFields()), config);
    if (callersKey && callersKey !== key)
      return `"${after}" proposed that value for the key ${quoteKey(callersKey)}, not for ${quoteKey(key)}. Run "${after}" again for this request`;
  }

  if (!then.hasNewInput || currentVersion) return undefined;
  // No checkpoint keeps an earlier run's context. Only its thread is known.
  const threadOnly = {
    configurable: { thread_id: config.configurable?.thread_id },
    executionInfo: config.executionInfo,
  };
  if (isSameKey && keyFor(state, threadOnly) === key) return undefined;
  const doubt = isSameKey ? "comes from the runtime" : "is not the one that the state gave then";
  return `"${after}" proposed that value before the latest input or update, and the key ${quoteKey(key)} ${doubt}. Make the key from state that is set before the proposal, or add version and currentVersion with the request's id in them`;
}
