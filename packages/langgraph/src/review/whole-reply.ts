import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { toJson } from "#engine";
import { channelsOf } from "../langgraph-internals.js";
import type { Definition } from "../node/definition.js";
import { storableDraft } from "../state/store-visit.js";
import type { Visit } from "../state/visit.js";

/** History holds only the start of a long reply, or a patch. This is the whole value, where that can still be had. */
export function wholeReply(
  visit: Visit,
  { options, plan }: Definition,
  config: LangGraphRunnableConfig,
): Pick<Visit, "draft"> {
  const { into, redact } = options;
  const last = visit.attempts.at(-1);
  if (!last?.clipped && last?.form !== "patch") return {};
  if (visit.status !== "ok" || typeof into === "function") return storableDraft(visit.draft, redact);
  const channels = channelsOf(config);
  const read = (key: string): unknown => (channels?.has(key) ? (channels.read(key) ?? undefined) : undefined);
  const keys = [...(plan.output.target.keys ?? [])];
  const value = into === undefined ? Object.fromEntries(keys.map((key) => [key, read(key)])) : read(into);
  return storableDraft(typeof value === "string" ? value : toJson(value), redact);
}
