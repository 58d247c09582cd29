import type { CheckpointTuple } from "@langchain/langgraph";
import type { Checkpoints, StepStart } from "../compat/checkpoints.js";
import { pollUntil } from "./poll-until.js";

/** What a crash would leave of the step that an action runs in. */
export interface SavedStep {
  /** The checkpoints that it started from: its own graph's, and then those of the graphs around it. */
  readonly starts: readonly CheckpointTuple[];
  /** Why a resumed thread would not come back to this step. */
  readonly unsaved?: string;
}

const PATIENCE_MS = 30_000;
const FIRST_SIGN_MS = 2000;

/** LangGraph starts a step while its checkpoint is still being written. This waits for it. */
export async function waitForSavedStep(checkpoints: Checkpoints, signal?: AbortSignal): Promise<SavedStep> {
  const { starts, isSavedOnExit } = checkpoints;
  async function reply(
    { namespace, id }: StepStart,
    firstSignMs: number,
  ): Promise<CheckpointTuple | "elsewhere" | undefined> {
    const load = (): Promise<CheckpointTuple | undefined> => checkpoints.load(namespace, id);
    if (isSavedOnExit) return load();
    // Of nested graphs, one may have another thread or no checkpointer, and a node is not told which.
    if (starts.length > 1 && !(await pollUntil(() => checkpoints.load(namespace), firstSignMs, signal)))
      return "elsewhere";
    return pollUntil(load, PATIENCE_MS, signal);
  }

  const replies: (CheckpointTuple | "elsewhere" | undefined)[] = [];
  // Only the innermost is given time for a first sign: the graphs around it began to save before it did.
  for (const start of starts) replies.push(await reply(start, start === starts[0] ? FIRST_SIGN_MS : 0));
  const saved = replies.filter((found) => typeof found === "object");
  // The checkpointer is that of one of them, so if none has shown up it is only slow.
  const isSlow = replies.length > 0 && replies.every((found) => found === "elsewhere");
  if (isSlow && (await pollUntil(() => anySaved(checkpoints), PATIENCE_MS, signal)))
    return waitForSavedStep(checkpoints, signal);
  if (!isSlow && !replies.includes(undefined)) return { starts: saved };
  return {
    starts: saved,
    unsaved: isSavedOnExit
      ? 'durability "exit" saves nothing until the run ends. Use "async", the default, or "sync"'
      : `the checkpointer has not saved its step after ${PATIENCE_MS / 1000} seconds`,
  };
}

async function anySaved(checkpoints: Checkpoints): Promise<CheckpointTuple | undefined> {
  return (await Promise.all(checkpoints.starts.map(({ namespace }) => checkpoints.load(namespace)))).find(
    Boolean,
  );
}
