import type { RunnableConfig } from "@langchain/core/runnables";
import { chooseCorrection } from "#engine";
import { placeOf, type RecordedAttempt, sequelsOf } from "#tooling";
import { type Guards, nodeOf, type Visit } from "../state/visit.js";

/** A graph that was compiled with a checkpointer. */
interface Checkpointed {
  /** Gives a thread's checkpoints, newest first. */
  getStateHistory(config: RunnableConfig): AsyncIterable<{
    /** The state at that checkpoint, whose `guards` has the attempts. */
    values: unknown;
    /** When the checkpoint was made, as an ISO time. */
    createdAt?: string | undefined;
  }>;
}

/**
 * Reads every attempt out of a thread's checkpoints, oldest first, in the form that `recordTo` writes.
 * History keeps only the start of a long reply: see `clipped`.
 *
 * @example
 * const attempts = await attemptsOfThread(graph, { configurable: { thread_id: "1" } });
 * for (const { node, number, failure } of attempts) console.log(node, number, failure ?? "ok");
 */
export async function attemptsOfThread(
  graph: Checkpointed,
  config: RunnableConfig,
): Promise<RecordedAttempt[]> {
  const snapshots: { guards: Guards; at: string | undefined }[] = [];
  for await (const { values, createdAt } of graph.getStateHistory(config)) {
    snapshots.push({ guards: (values as { guards?: Guards }).guards ?? {}, at: createdAt });
  }
  const attempts = new Map<string, RecordedAttempt>();
  for (const { guards, at } of snapshots.reverse()) {
    for (const [slot, visit] of Object.entries(guards)) {
      // A reviewer's value ends a copy of a visit that has been seen already.
      if (visit.attempts.at(-1)?.byReviewer) continue;
      for (const [index, attempt] of recordedAttempts(slot, visit).entries()) {
        // With the reply, since the branches of a fork share a visit's id.
        const key = JSON.stringify([slot, visit.id, index, attempt.reply]);
        attempts.set(key, { ...attempt, at: attempts.get(key)?.at ?? at });
      }
    }
  }
  return [...attempts.values()];
}

function recordedAttempts(slot: string, visit: Visit): RecordedAttempt[] {
  const { id, item, contract, attempts, listAt } = visit;
  const sequels = sequelsOf(attempts);
  return attempts.map((attempt, index) => {
    const isLast = index === attempts.length - 1;
    const status = isLast ? visit.status : "retry";
    // Of a piece that waits for its next call, history does not say whether it will be halved.
    const isDue = isLast && status === "retry" && attempt.failure && attempt.part === undefined;
    const feedback =
      sequels[index] === "retried" || isDue
        ? chooseCorrection({ attempts: [attempt], draft: attempt.reply }, "json").feedback
        : "";
    const line = { v: 1, node: nodeOf(slot, visit), item, visit: id, contract, status } as const;
    return { ...line, ...placeOf(attempt, index, listAt), ...attempt, feedback };
  });
}
