import type { CheckpointTuple } from "@langchain/langgraph";
import { canonicalJson, isPlainObject } from "#engine";
import { type Checkpoints, writtenFromOutside, writtenOnResume } from "../compat/checkpoints.js";
import type { Channels } from "../compat/task.js";
import { type Guards, type Visit, visitAt } from "../state/visit.js";

/** A running node's thread. */
export interface History {
  readonly checkpoints: Checkpoints;
  readonly starts: readonly CheckpointTuple[];
  readonly channels: Channels;
  readonly state: unknown;
}

/** What has happened to a thread since a proposal was made. */
interface SinceProposal {
  /** The node's state as it was then. */
  readonly state: unknown;
  /** Whether `invoke`, `updateState` or a resume's `update` has brought anything in. */
  readonly hasNewInput: boolean;
  /** The fields that those have written, from the input that led to the proposal onwards. */
  callersFields(): Promise<Set<string>>;
}

interface Step {
  readonly saved: CheckpointTuple;
  readonly parent: CheckpointTuple | undefined;
}

/** Walks back to the first checkpoint that has the proposal, in the node's graph and in those around it. */
export async function sinceProposal(history: History, slot: string, visit: Visit): Promise<SinceProposal> {
  let { state } = history;
  let hasNewInput = false;
  const fields: string[] = [];
  let outermost = history.starts.at(-1);
  for (const start of history.starts) {
    const isOutermost = start === history.starts.at(-1);
    let held = visitIn(start, slot);
    if (!held || !isSameProposal(held, visit)) continue;
    const noteInput = (written: string[] | undefined): void => {
      hasNewInput ||= written !== undefined;
      // A subgraph's input is its parent's state, whoever wrote that.
      if (isOutermost) fields.push(...(written ?? []));
    };
    noteInput(updatedInStep(history, start));

    let then = start.checkpoint.channel_values;
    for await (const { saved, parent } of stepsBack(history, start)) {
      then = saved.checkpoint.channel_values;
      if (isOutermost) outermost = saved;
      const earlier = parent && visitIn(parent, slot);
      if (earlier && isSameProposal(earlier, held)) {
        noteInput(writtenFromOutside(saved, parent));
        held = earlier;
        continue;
      }
      // Made beside a node that paused, it is first saved together with what updateState wrote.
      if (saved.metadata?.source === "update" && parent?.checkpoint.id === held.rev) {
        noteInput(writtenFromOutside(saved, parent));
        then = parent.checkpoint.channel_values;
      }
      break;
    }
    state = withChangesUndone(history, start, state, then);
  }

  async function callersFields(): Promise<Set<string>> {
    const all = new Set(fields);
    for await (const { saved, parent } of stepsBack(history, outermost)) {
      for (const field of writtenFromOutside(saved, parent) ?? []) all.add(field);
      if (saved.metadata?.source === "input") break;
    }
    return all;
  }
  return { state, hasNewInput, callersFields };
}

async function* stepsBack({ checkpoints }: History, from: CheckpointTuple | undefined): AsyncGenerator<Step> {
  for (let saved = from; saved; ) {
    const at: Record<string, string | undefined> | undefined = saved.parentConfig?.configurable;
    const parent = at && (await checkpoints.load(at.checkpoint_ns ?? "", at.checkpoint_id));
    yield { saved, parent };
    saved = parent;
  }
}

function visitIn({ checkpoint }: CheckpointTuple, slot: string): Visit | undefined {
  return visitAt(checkpoint.channel_values.guards as Guards | undefined, slot);
}

/** A reviewer's value is for the same request as the one that it replaced. */
function isSameProposal(earlier: Visit, later: Visit): boolean {
  if (earlier.id === later.id) return earlier.digest === later.digest;
  return (earlier.proposedAt ?? earlier.rev) === later.proposedAt;
}

function isOwn({ checkpoints }: History, { checkpoint }: CheckpointTuple): boolean {
  return checkpoint.id === checkpoints.starts[0]?.id;
}

/** What a resume has written in the running step. The channels show it even before the checkpointer does. */
function updatedInStep(history: History, start: CheckpointTuple): string[] | undefined {
  const { channels } = history;
  const fields = writtenOnResume(start);
  for (const [field, stored] of Object.entries(
    isOwn(history, start) ? start.checkpoint.channel_values : {},
  )) {
    const live = channels.has(field) ? channels.read(field) : undefined;
    if (isId(stored) && isId(live) && stored !== live) fields.push(field);
  }
  return fields.length > 0 ? fields : undefined;
}

/** Only fields that have changed, because a `Send` or a subgraph may give a name another meaning. */
function withChangesUndone(
  history: History,
  start: CheckpointTuple,
  state: unknown,
  then: Record<string, unknown>,
): unknown {
  if (!isPlainObject(state)) return state;
  const { channels } = history;
  const stored = start.checkpoint.channel_values;
  const resumed = writtenOnResume(start);
  const now = (field: string): unknown =>
    isOwn(history, start) && channels.has(field) ? channels.read(field) : stored[field];
  // Of an untracked field, checkpoints say nothing.
  const changed = [...new Set([...Object.keys({ ...then, ...stored }), ...resumed])].filter(
    (field) =>
      field !== "guards" && field in state && (resumed.includes(field) || !isSame(then[field], now(field))),
  );
  if (changed.length === 0) return state;
  return {
    ...state,
    ...Object.fromEntries(changed.map((field) => [field, undone(then[field], state[field])])),
  };
}

function undone(then: unknown, now: unknown): unknown {
  if (isSame(then, now)) return now;
  // A checkpoint stores a date as text.
  if (now instanceof Date && typeof then === "string") return new Date(then);
  if (!isPlainObject(then) || !isPlainObject(now)) return then;
  return Object.fromEntries(Object.keys(then).map((key) => [key, undone(then[key], now[key])]));
}

/** `now`, with the strings and numbers that `then` had in these fields put back. */
export function withIdsOf(then: unknown, now: unknown, fields?: ReadonlySet<string>): unknown {
  if (!isPlainObject(then) || !isPlainObject(now)) return isId(then) ? then : now;
  const names = Object.keys(then).filter((name) => fields?.has(name) ?? true);
  return { ...now, ...Object.fromEntries(names.map((name) => [name, withIdsOf(then[name], now[name])])) };
}

/** Whether it could name something, which "" and 0 do not. */
function isId(value: unknown): boolean {
  return (typeof value === "string" || typeof value === "number") && Boolean(value);
}

function isSame(a: unknown, b: unknown): boolean {
  try {
    return a === b || canonicalJson(a) === canonicalJson(b);
  } catch {
    // A cycle, which a checkpoint does not keep.
    return false;
  }
}
