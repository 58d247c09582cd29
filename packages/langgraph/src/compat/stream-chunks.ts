import {
  type BaseCallbackHandler,
  callbackHandlerPrefersChatModelStreamEvents,
} from "@langchain/core/callbacks/base";
import type { CallbackManager } from "@langchain/core/callbacks/manager";

/**
 * While `isNeeded`, models under this manager stream chunks, and not v3 events. A model asks its handlers which they
 * prefer after it has told them of its start. LangGraph then sends each such message whole, when it ends.
 */
export function streamChunksWhen(isNeeded: () => boolean, callbacks: CallbackManager): void {
  for (const handler of callbacks.inheritableHandlers.filter(callbackHandlerPrefersChatModelStreamEvents)) {
    const standIn = new Proxy(handler, {
      get(_, key): unknown {
        if (key === "lc_prefer_chat_model_stream_events" && isNeeded()) return false;
        if (key === "lc_prefer_streaming" && isNeeded()) return true;
        const member: unknown = Reflect.get(handler, key);
        return typeof member === "function" ? member.bind(handler) : member;
      },
    });
    const swap = (each: BaseCallbackHandler): BaseCallbackHandler => (each === handler ? standIn : each);
    callbacks.handlers = callbacks.handlers.map(swap);
    callbacks.inheritableHandlers = callbacks.inheritableHandlers.map(swap);
  }
}
