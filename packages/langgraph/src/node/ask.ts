import type { CallbackManager } from "@langchain/core/callbacks/manager";
import type { Attempt } from "#core";
import type { Progress } from "#engine";
import { streamChunksWhen } from "../compat/stream-chunks.js";
import { withMessages } from "../model/attempt-messages.js";
import type { AttemptRun } from "../model/attempt-run.js";
import { ModelWatcher } from "../model/model-watcher.js";
import { readError } from "../model/read-return.js";
import type { AttemptStream } from "../stream/attempt-stream.js";
import { TokenWatcher } from "../stream/token-watcher.js";
import type { Execution } from "./execution.js";
import { type Proposal, toProposal } from "./proposal.js";

export interface Question {
  readonly attempt: Attempt;
  readonly progress: Progress;
  readonly signal: AbortSignal;
  readonly stream: AttemptStream;
  readonly run: AttemptRun;
}

/** Calls the node's function for one attempt. A reply that streams past a limit ends the call there. */
export function ask(
  execution: Execution,
  { attempt, progress, signal: outer, stream, run }: Question,
): Promise<Proposal> {
  const { definition, state } = execution;
  const controller = new AbortController();
  const { signal } = controller;
  outer.addEventListener("abort", () => controller.abort(outer.reason));

  return new Promise((resolve, reject) => {
    const models = new ModelWatcher();
    const tokens = new TokenWatcher(stream, definition, (arrival) => {
      resolve({ arrival });
      controller.abort(new DOMException("The reply is past the contract's limits.", "AbortError"));
    });
    run
      .within(signal, [models, tokens], async (childConfig): Promise<Proposal> => {
        streamChunksWhen(() => models.needsChunks(), childConfig.callbacks as CallbackManager);
        let returned: unknown;
        try {
          returned = await definition.fn(state, {
            ...childConfig,
            signal,
            attempt: withMessages(
              attempt,
              { ...progress, notes: execution.open?.notes },
              definition.plan.output.format,
            ),
          });
        } catch (error) {
          const answer = readError(error, models);
          if (!answer) throw error;
          return answer;
        } finally {
          models.restoreBlocks();
        }
        return toProposal(returned, models, execution);
      })
      .then(resolve, reject);
  });
}
