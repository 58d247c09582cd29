import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { MiddlewareError, ToolInvocationError } from "langchain";

const BRAND = "ToolInvocationError";

/**
 * An agent tells its model of a tool's error. Once any middleware wraps tool calls it ends the run instead, unless
 * the error has this brand. The error itself is branded, so that other middleware still knows it by its class.
 */
export function asToolFailure(thrown: unknown): unknown {
  if (isGraphBubbleUp(thrown as Error)) return thrown;
  const brand = { value: BRAND, configurable: true };
  if (thrown instanceof Error && Reflect.defineProperty(thrown, "~brand", brand)) return thrown;
  return asToolFailure(new Error(String(thrown), { cause: thrown }));
}

let hasWarned = false;

/**
 * An older agent knows no such brand, and would end a run that goes on without the guard. There, this is the message
 * that the agent would have given its model. Otherwise the error is thrown again.
 */
export function answerToolFailure(thrown: unknown, call: ToolCall, signal?: AbortSignal): ToolMessage {
  if (Object.hasOwn(ToolInvocationError, "isInstance") || signal?.aborted) throw thrown;
  let error = thrown;
  while (MiddlewareError.isInstance(error)) error = error.cause;
  const isBranded = error instanceof Error && Reflect.get(error, "~brand") === BRAND;
  if (!isBranded && !(error instanceof ToolInvocationError)) throw thrown;
  if (!hasWarned) {
    process.emitWarning(
      "guardMiddleware gave a tool's error to the model. On this version of langchain, middleware listed before " +
        "it does not see such errors. List that middleware after it, or upgrade to langchain 1.5.3 or later.",
    );
  }
  hasWarned = true;
  const content = (error as Error).message;
  return new ToolMessage({ name: call.name, tool_call_id: call.id ?? "", status: "error", content });
}
