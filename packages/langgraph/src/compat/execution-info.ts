// What `runtime.executionInfo` tells a node, also on a LangGraph from before it had that.
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { taskNotes, unsupportedVersion } from "./task.js";

/** The checkpoint that the running node's step started from. It has an id even when nothing saves it. */
export function checkpointIdOf({ executionInfo, configurable }: LangGraphRunnableConfig): string | undefined {
  if (executionInfo) return executionInfo.checkpointId;
  if (!configurable?.__pregel_read) return undefined;
  const ownNamespace: string = configurable.checkpoint_ns ?? "";
  const id: unknown = configurable.checkpoint_map?.[ownNamespace.split("|").slice(0, -1).join("|")];
  if (typeof id !== "string") throw unsupportedVersion("tell which step is running");
  return id;
}

const FIRST_RUN = Symbol("the first run of a task that was asked about");
type HasEnded = (config: LangGraphRunnableConfig) => boolean;

/** Whether a `retryPolicy` has run the task again. Without `executionInfo`, only since this was first asked. */
export function isRerun(config: LangGraphRunnableConfig): boolean {
  if (config.executionInfo) return config.executionInfo.nodeAttempt > 1;
  const notes = taskNotes(config) as { [FIRST_RUN]?: HasEnded };
  const hasEnded = notes[FIRST_RUN];
  if (hasEnded) return hasEnded(config);
  notes[FIRST_RUN] = isResuming(config) ? watchWrites(config) : isResuming;
  return false;
}

/** True in a rerun, but also in the first step after a pause. */
function isResuming({ configurable }: LangGraphRunnableConfig): boolean {
  return configurable?.__pregel_resuming === true;
}

/** A rerun begins by emptying the task's writes. So this leaves an idle one there, which notices when it is read. */
function watchWrites({ configurable }: LangGraphRunnableConfig): HasEnded {
  if (!configurable?.__pregel_send) return () => false;
  let wasRead = false;
  const idle = Object.defineProperty(["", null], 0, {
    get() {
      wasRead = true;
      return "__no_writes__";
    },
  });
  configurable.__pregel_send([idle]);
  const isGone = (): boolean => {
    wasRead = false;
    try {
      configurable.__pregel_read("__no_such_channel__", true);
    } catch {
      // By now it has looked through the writes.
    }
    return !wasRead;
  };
  if (isGone()) throw unsupportedVersion("tell whether a retryPolicy has run a node again");
  return isGone;
}
