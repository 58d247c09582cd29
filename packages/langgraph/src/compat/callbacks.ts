// How a chat model picks the way to stream, and how a handler is stood in for. LangChain documents neither.
import type { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { CallbackManager } from "@langchain/core/callbacks/manager";

/** A model asks its handlers for these after it has told them of its start. */
export interface StreamPreferences {
  readonly lc_prefer_streaming?: boolean;
  readonly lc_prefer_chat_model_stream_events?: boolean;
}

export function prefersEvents(handler: BaseCallbackHandler): boolean {
  return Boolean((handler as StreamPreferences).lc_prefer_chat_model_stream_events);
}

/** Whether the handler feeds a stream, as LangGraph's `messages` mode and `streamEvents` do. A tracer does not. */
export function isListener(handler: BaseCallbackHandler): boolean {
  return Boolean((handler as StreamPreferences).lc_prefer_streaming) || prefersEvents(handler);
}

/** The handler, with these members in place of its own. */
export function standIn(
  handler: BaseCallbackHandler,
  members: Partial<BaseCallbackHandler> & StreamPreferences,
): BaseCallbackHandler {
  return new Proxy(handler, {
    get(_, key): unknown {
      if (Object.hasOwn(members, key)) return Reflect.get(members, key);
      const member: unknown = Reflect.get(handler, key);
      return typeof member === "function" && key !== "constructor" ? member.bind(handler) : member;
    },
  });
}

/** Puts another handler in the place of each. `undefined` removes it. */
export function replaceHandlers(
  callbacks: CallbackManager,
  replace: (handler: BaseCallbackHandler) => BaseCallbackHandler | undefined,
): void {
  const next = new Map(callbacks.handlers.map((handler) => [handler, replace(handler)]));
  const swap = (handler: BaseCallbackHandler): BaseCallbackHandler | [] => next.get(handler) ?? [];
  callbacks.handlers = callbacks.handlers.flatMap(swap);
  callbacks.inheritableHandlers = callbacks.inheritableHandlers.flatMap(swap);
}
