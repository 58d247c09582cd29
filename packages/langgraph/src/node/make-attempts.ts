import type { AttemptEvent } from "#core";
import { beginVisit, once, resumeVisit, type Standing, takeAttempt, type Visit } from "#engine";
import { taskIdentity } from "../langgraph-internals.js";
import { ask, type Proposal } from "./ask.js";
import type { Execution } from "./execution.js";

export interface Attempts {
  readonly execution: Execution;
  standing: Standing<unknown>;
  /** Those of this execution. */
  readonly events: AttemptEvent[];
  /** The last attempt's. */
  proposal?: Proposal;
}

/** A `retryPolicy` runs a node again from its start. With this it goes on, and does not multiply attempts. */
const underWay = new WeakMap<object, Attempts[]>();

/** Makes the attempts of one execution: one along retry edges, or else until the visit ends. */
export async function makeAttempts(started: Execution): Promise<Attempts> {
  const attempts =
    recall(started) ?? remember({ execution: started, standing: await begin(started), events: [] });
  // The id is the first run's, the signal this one's.
  const execution = { ...started, id: attempts.execution.id };
  const oneStepEach = execution.routed !== undefined && execution.item === undefined;
  const visit = toVisit(execution, (proposal) => {
    attempts.proposal = proposal;
  });
  while (attempts.standing.status === "retry" && !(oneStepEach && attempts.events.length > 0)) {
    const { standing, event } = await takeAttempt(visit, attempts.standing);
    attempts.standing = standing;
    if (!event) continue;
    attempts.events.push(event);
    await execution.definition.options.onAttempt?.(event);
  }
  return attempts;
}

function begin(execution: Execution): Promise<Standing<unknown>> | Standing<unknown> {
  const { open, state, definition } = execution;
  return open ? resumeVisit(definition.plan, open) : beginVisit(toVisit(execution), state);
}

function toVisit(execution: Execution, onProposal?: (proposal: Proposal) => void): Visit<unknown> {
  const { definition, state, config, slot, id } = execution;
  const { context } = definition.options;
  return {
    ...definition.plan,
    node: slot,
    id,
    signal: config.signal,
    context: once(() => (context ? context(state, config) : state)),
    async ask(attempt, signal, progress) {
      const proposal = await ask(execution, attempt, signal, progress);
      if (!signal.aborted) onProposal?.(proposal);
      return proposal.arrival;
    },
  };
}

function recall({ config, definition, state }: Execution): Attempts | undefined {
  const task = taskIdentity(config);
  if (!task || (config.executionInfo?.nodeAttempt ?? 1) === 1) return undefined;
  // A plain node may call several guarded ones within its task.
  return underWay
    .get(task)
    ?.find(({ execution }) => execution.definition === definition && execution.state === state);
}

function remember(attempts: Attempts): Attempts {
  const task = taskIdentity(attempts.execution.config);
  if (task) underWay.set(task, [attempts, ...(underWay.get(task) ?? [])]);
  return attempts;
}
