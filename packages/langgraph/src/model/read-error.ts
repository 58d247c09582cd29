import { type Arrival, arrivalFromError, unparsedArrival } from "#engine";
import { type Answer, answerOf, faultAmong, withTokens } from "./answer.js";
import type { ModelWatcher } from "./model-watcher.js";
import { classifyReasons } from "./read-finish.js";
import { brokenOff } from "./read-message.js";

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
    const arrival = known ?? arrivalFromClient(error);
    return arrival && { arrival, message: undefined };
  }
  const arrival = known ?? (parsers.errors.has(error) && calls.length > 0 && unparsedArrival(error));
  return arrival ? (faultAmong(calls) ?? { arrival, message: calls.at(-1)?.message }) : undefined;
}

/** For an error from inside a model call, where one of these kinds can only be about the reply. */
function arrivalFromClient(error: Error): Arrival | undefined {
  if (error.name === "EmptyContentError") return withoutContent(error);
  if (error.message.startsWith("Received empty response from chat model")) return { text: "" };
  return error.name.endsWith("ZodError") ? unparsedArrival(error) : undefined;
}

/** Gemini's client throws for a reply that has no content, with the reason why. */
function withoutContent({ finishReason, blockReason }: Error & GeminiReasons): Arrival {
  const ending = classifyReasons([finishReason, blockReason]);
  if (ending?.finish === "broken")
    return brokenOff("", `the provider ended the reply with "${ending.reason}"`);
  return { text: "", finish: ending?.finish ?? (blockReason ? "filter" : undefined) };
}

interface GeminiReasons {
  readonly finishReason?: unknown;
  readonly blockReason?: unknown;
}
