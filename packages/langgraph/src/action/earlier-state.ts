import type { CheckpointTuple } from "@langchain/langgraph";
import { canonicalJson, isPlainObject } from "#engine";
import { type Checkpoints, isDueAt } from "../compat/checkpoints.js";
import type { Channels } from "../langgraph-internals.js";
import { type Guards, type Visit, visitAt } from "../state/visit.js";

/** A running node's thread. */
export interface History {
  readonly checkpoints: Checkpoints;
  readonly starts: readonly CheckpointTuple[];
  readonly channels: Channels;
  readonly state: unknown;
}

/** What has happened to a thread since a visit ended. */
export interface SinceVisit {
  /** The node's state as it was then. What was still empty has its present value. */
  readonly state: unknown;
  /** Whether `invoke` or `updateState` has brought anything in. */
  readonly hasNewInput: boolean;
}

/** Walks back to the first checkpoint that has the visit, in the node's graph and in those around it. */
export async function sinceVisit(history: History, slot: string, visit: Visit): Promise<SinceVisit> {
  let { state } = history;
  let hasNewInput = false;
  for (const start of history.starts.filter((saved) => hasVisit(saved, slot, visit))) {
    let first = start;
    for await (const parent of ancestorsOf(history, start)) {
      if (!hasVisit(parent, slot, visit)) break;
      hasNewInput ||= first.metadata?.source === "input" || first.metadata?.source === "update";
      first = parent;
    }
    state = withChangesUndone(state, first.checkpoint.channel_values, presentOf(history, start));
  }
  return { state, hasNewInput };
}

/** The node's state when it was last due before that visit. It may have thrown then, and left no visit of its own. */
export async function whenLastDue(
  history: History,
  node: string,
  slot: string,
  visit: Visit,
): Promise<unknown> {
  const [start] = history.starts;
  if (!start) return undefined;
  for await (const earlier of ancestorsOf(history, start)) {
    const isDue = isDueAt(earlier, node);
    if (isDue === undefined) break;
    if (isDue && !hasVisit(earlier, slot, visit))
      return withChangesUndone(history.state, earlier.checkpoint.channel_values, presentOf(history, start));
  }
  return undefined;
}

/** The state `then`, with the present value of whatever had not changed since the `earlier` one. */
export function withoutLeftovers(then: unknown, earlier: unknown, now: unknown): unknown {
  if (!isPlainObject(then) || !isPlainObject(earlier) || !isPlainObject(now))
    return isSame(then, earlier) ? now : then;
  return Object.fromEntries(
    Object.keys(then).map((key) => [key, withoutLeftovers(then[key], earlier[key], now[key])]),
  );
}

async function* ancestorsOf(
  { checkpoints }: History,
  from: CheckpointTuple,
): AsyncGenerator<CheckpointTuple> {
  let current: CheckpointTuple | undefined = from;
  while (current?.parentConfig) {
    const parent: Record<string, string | undefined> = current.parentConfig.configurable ?? {};
    current = await checkpoints.load(parent.checkpoint_ns ?? "", parent.checkpoint_id);
    if (current) yield current;
  }
}

function hasVisit({ checkpoint }: CheckpointTuple, slot: string, { id, digest }: Visit): boolean {
  const held = visitAt(checkpoint.channel_values.guards as Guards | undefined, slot);
  return held?.id === id && held.digest === digest;
}

/** From the channels where they are at hand, since a Command that resumes changes them without a checkpoint. */
function presentOf(
  { checkpoints, channels }: History,
  { checkpoint }: CheckpointTuple,
): (field: string) => unknown {
  const isOwn = checkpoint.id === checkpoints.starts[0]?.id;
  return (field) => (isOwn && channels.has(field) ? channels.read(field) : checkpoint.channel_values[field]);
}

/** Only fields that have changed, because a `Send` or a subgraph may give a name another meaning. */
function withChangesUndone(
  state: unknown,
  then: Record<string, unknown>,
  now: (field: string) => unknown,
): unknown {
  if (!isPlainObject(state)) return state;
  const changed = Object.keys(then).filter(
    (field) => field !== "guards" && field in state && !isSame(then[field], now(field)),
  );
  if (changed.length === 0) return state;
  return {
    ...state,
    ...Object.fromEntries(changed.map((field) => [field, undone(then[field], state[field])])),
  };
}

function undone(then: unknown, now: unknown): unknown {
  const isEmpty = (then ?? "") === "" || (Array.isArray(then) && then.length === 0);
  if (isEmpty || isSame(then, now)) return now;
  // A checkpoint stores a date as text.
  if (now instanceof Date && typeof then === "string") return new Date(then);
  if (!isPlainObject(then) || !isPlainObject(now)) return then;
  return {
    ...now,
    ...Object.fromEntries(Object.keys(then).map((key) => [key, undone(then[key], now[key])])),
  };
}

function isSame(a: unknown, b: unknown): boolean {
  try {
    return a === b || canonicalJson(a) === canonicalJson(b);
  } catch {
    // A cycle, which a checkpoint does not keep.
    return false;
  }
}
