import { isGraphBubbleUp, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { hasErrorHandler } from "../compat/error-handler.js";
import { writeToChannels } from "../langgraph-internals.js";
import type { Visit } from "../state/visit.js";
import { withVisit } from "./build-update.js";
import type { Place } from "./place.js";

/**
 * Under an `errorHandler` the graph goes on after a throw, and `guards` would still show an earlier status.
 * Without one nothing may be written: a resume would take the task for done.
 */
export function recordThrow(
  place: Place,
  config: LangGraphRunnableConfig,
  visit: Visit,
  error: unknown,
): void {
  if (isGraphBubbleUp(error) || config.signal?.aborted || !hasErrorHandler(config, place.node)) return;
  writeThrown(place, config, visit);
}

export function writeThrown(place: Place, config: LangGraphRunnableConfig, visit: Visit): void {
  const hasFailed = visit.status !== "ok" && visit.status !== "retry";
  writeToChannels(
    config,
    withVisit(place, undefined, hasFailed ? visit : asThrown(visit)) as Record<string, unknown>,
  );
}

/** The error's own words stay out of state: they are the application's, and may hold anything. */
function asThrown({ digest: _digest, draft: _draft, reopenedBy: _by, ...visit }: Visit): Visit {
  const message = "the node threw an error, which went to its errorHandler";
  return { ...visit, status: "error", issues: [{ code: "error", path: [], message }] };
}
