import { isGraphBubbleUp } from "@langchain/langgraph";

/**
 * An agent tells its model of a tool's error. Once any middleware wraps tool calls it ends the run instead, unless
 * the error has this brand. The error itself is branded, so that other middleware still knows it by its class.
 */
export function asToolFailure(thrown: unknown): unknown {
  if (isGraphBubbleUp(thrown as Error)) return thrown;
  const brand = { value: "ToolInvocationError", configurable: true };
  if (thrown instanceof Error && Reflect.defineProperty(thrown, "~brand", brand)) return thrown;
  return asToolFailure(new Error(String(thrown), { cause: thrown }));
}
