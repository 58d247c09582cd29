// What the oldest supported LangChain lacks. A test that needs one of these is skipped there.
import * as langgraph from "@langchain/langgraph";
import { Topic } from "@langchain/langgraph/channels";
import { ToolInvocationError } from "langchain";

/** Set by `scripts/test-oldest.ts`. */
export const isOlder = Boolean(process.env.TEST_OLDER_VERSIONS);

export const has = {
  /** With node timeouts, and both as defaults. */
  errorHandler: "setNodeDefaults" in langgraph.StateGraph.prototype,
  streamEventsV3: "GraphRunStream" in langgraph,
  /** The stored fixtures keep their `Send`s in this form, which an older LangGraph cannot read. */
  flatTopics: new Topic().checkpoint().length === 0,
  /** Whether a tool's error can pass through middleware and still reach the model. */
  toolErrorBrand: "isInstance" in ToolInvocationError,
};

// A check that has gone stale must not skip its tests on the newest versions too.
const lacking = Object.keys(has).filter((feature) => !has[feature]);
if (lacking.length > 0 && !isOlder)
  throw new Error(`The installed LangChain seems to lack ${lacking.join(", ")}. Update the check.`);
