// What the oldest supported LangChain lacks. A test that needs one of these is skipped there.
import { setImmediate } from "node:timers/promises";
import * as langgraph from "@langchain/langgraph";
import { Topic } from "@langchain/langgraph/channels";
import { ToolInvocationError } from "langchain";

/** Set by `scripts/test-oldest.ts`. */
export const isOlder = Boolean(process.env.TEST_OLDER_VERSIONS);

async function syncDurabilityWaits(): Promise<boolean> {
  const checkpointer = new langgraph.MemorySaver();
  const put = checkpointer.put.bind(checkpointer);
  let isSaved = false;
  checkpointer.put = async (...args) => {
    await setImmediate();
    isSaved = true;
    return put(...args);
  };
  const { wasSaved } = await new langgraph.StateGraph(
    langgraph.Annotation.Root({ wasSaved: langgraph.Annotation<boolean> }),
  )
    .addNode("look", () => ({ wasSaved: isSaved }))
    .addEdge(langgraph.START, "look")
    .compile({ checkpointer })
    .invoke({}, { configurable: { thread_id: "t" }, durability: "sync" });
  return wasSaved;
}

export const has = {
  /** With node timeouts, and both as defaults. */
  errorHandler: "setNodeDefaults" in langgraph.StateGraph.prototype,
  streamEventsV3: "GraphRunStream" in langgraph,
  /** The stored fixtures keep their `Send`s in this form, which an older LangGraph cannot read. */
  flatTopics: new Topic().checkpoint().length === 0,
  /** Whether `durability: "sync"` saves a step before the next begins. */
  syncDurability: await syncDurabilityWaits(),
  /** Whether a tool's error can pass through middleware and still reach the model. */
  toolErrorBrand: "isInstance" in ToolInvocationError,
};

// A check that has gone stale must not skip its tests on the newest versions too.
const lacking = Object.keys(has).filter((feature) => !has[feature]);
if (lacking.length > 0 && !isOlder)
  throw new Error(`The installed LangChain seems to lack ${lacking.join(", ")}. Update the check.`);
