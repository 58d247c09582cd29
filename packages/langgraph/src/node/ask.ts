import type { CallbackManager } from "@langchain/core/callbacks/manager";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { DEFAULT_LIMITS, type Question } from "#engine";
import { replaceHandlers } from "../compat/callbacks.js";
import { withMessages } from "../messages/attempt-messages.js";
import type { AttemptRun } from "../stream/attempt-run.js";
import type { AttemptStream } from "../stream/attempt-stream.js";
import { takingChunks } from "../stream/chunk-events.js";
import type { Relay } from "../stream/relay.js";
import { TokenWatcher } from "../stream/token-watcher.js";
import { ModelWatcher } from "../watch/model-watcher.js";
import { readError } from "../watch/read-return.js";
import type { Execution } from "./execution.js";
import { type Proposal, toProposal } from "./proposal.js";

/** What stops an attempt, and what shows it to streams and tracers. */
interface Surroundings {
  readonly signal: AbortSignal;
  readonly abort: (reason: unknown) => void;
  readonly stream: AttemptStream;
  readonly run: AttemptRun;
  readonly relay: Relay | undefined;
}

/** Carries what the function threw, under `catchErrors`. An error from a rule or from `into` is not caught. */
export class FunctionError extends Error {}

/** Calls the node's function for one attempt. A reply that streams past a limit ends the call there. */
export function ask(
  execution: Execution,
  question: Question,
  { signal, abort, stream, run, relay }: Surroundings,
): Promise<Proposal> {
  const { definition, state } = execution;
  return new Promise((resolve, reject) => {
    const models = new ModelWatcher();
    const { format, settings } = definition.plan.output;
    // In an agent the output's limits are for the answer. A tool's own are applied when its call is whole.
    const call = definition.turn ? DEFAULT_LIMITS : settings.limits;
    const limits = { format, text: settings.limits, call, showsCalls: !definition.turn };
    let hasReturned = false;
    const tokens = new TokenWatcher(stream, limits, (reply) => {
      // The loser of a race must not abort the rules that are checking the winner.
      if (hasReturned) return;
      resolve({ reply });
      abort(new DOMException("The reply is past the contract's limits.", "AbortError"));
    });
    const addHandlers = (callbacks: CallbackManager): void => {
      relay?.attach(callbacks);
      replaceHandlers(callbacks, (handler) => takingChunks(handler, () => models.needsChunks()));
      for (const handler of [models, tokens]) callbacks.addHandler(handler, true);
    };
    run
      .within(signal, addHandlers, async (childConfig): Promise<Proposal> => {
        let returned: unknown;
        try {
          const attempt = withMessages(question, definition.plan.output.format);
          returned = await definition.fn(state, Object.assign({}, childConfig, { signal, attempt }));
        } catch (error) {
          const answer = readError(error, models);
          if (answer) return answer;
          const isCaught = definition.options.catchErrors && !isGraphBubbleUp(error) && !signal.aborted;
          throw isCaught ? new FunctionError("the function threw", { cause: error }) : error;
        } finally {
          hasReturned = true;
          models.restoreBlocks();
        }
        return toProposal(returned, models, execution);
      })
      .then(resolve, reject);
  });
}
