import { arrivalFromError, unparsedArrival } from "#engine";
import { type Answer, answerOf, faultAmong, withTokens } from "./answer.js";
import type { ModelWatcher } from "./model-watcher.js";
import { arrivalFromClient } from "./read-client-error.js";

/** The bad reply behind an error, if it is a parser's. Any other error is not ours to catch. */
export function readError(error: unknown, watcher: ModelWatcher): Answer | undefined {
  const answer = error instanceof Error ? trace(error, watcher) : undefined;
  return answer && withTokens(answer, watcher.calls);
}

function trace(error: Error, { calls, parsers, clientErrors }: ModelWatcher): Answer | undefined {
  const parsedFrom = parsers.errors.get(error);
  if (parsedFrom) return answerOf(parsedFrom);

  const known = arrivalFromError(error);
  if (clientErrors.has(error)) {
    const arrival = arrivalFromClient(error) ?? known;
    return arrival && { arrival, message: undefined };
  }
  const arrival = known ?? (parsers.errors.has(error) && calls.length > 0 && unparsedArrival(error));
  return arrival ? (faultAmong(calls) ?? { arrival, message: calls.at(-1)?.message }) : undefined;
}
