import { type Arrival, unparsedArrival } from "#engine";
import { classifyReasons } from "./read-finish.js";
import { brokenOff } from "./read-message.js";

/** For an error from inside a model call, where one of these kinds can only be about the reply. */
export function arrivalFromClient(error: Error): Arrival | undefined {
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
