// The ways to call a model. Each gives the result, and all that a stream has shown on the way.
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { HumanMessage } from "@langchain/core/messages";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { collect } from "../support/graphs.js";

export const PROMPT = [new HumanMessage("Count, as JSON.")];

const inGraph = (read) => async (runnable, options, callbacks) => {
  let ended;
  const node = async () => {
    ended = await runnable.invoke(PROMPT, options).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    return {};
  };
  const graph = new StateGraph(MessagesAnnotation).addNode("ask", node).addEdge(START, "ask").compile();
  const shown = await collect(read(graph, { callbacks }));
  return { ...ended, shown };
};

const WAYS = {
  invoke: (runnable, options, callbacks) =>
    runnable.invoke(PROMPT, { ...options, callbacks }).then(
      (result) => ({ result, shown: [] }),
      (error) => ({ error, shown: [] }),
    ),
  async stream(runnable, options, callbacks) {
    const shown = [];
    try {
      for await (const chunk of await runnable.stream(PROMPT, { ...options, callbacks })) shown.push(chunk);
      return { result: shown.reduce((joined, chunk) => joined.concat?.(chunk) ?? chunk), shown };
    } catch (error) {
      return { error, shown };
    }
  },
  messages: inGraph((graph, config) => graph.stream({ messages: [] }, { ...config, streamMode: "messages" })),
  v2: inGraph((graph, config) => graph.streamEvents({ messages: [] }, { ...config, version: "v2" })),
  v3: inGraph((graph, config) => graph.streamEvents({ messages: [] }, { ...config, version: "v3" })),
};
export const WAY_NAMES = Object.keys(WAYS);

/** `tokens` has what a tracer was told of each model run that ended. */
export async function call(way, runnable, options = {}) {
  const tokens = [];
  const tracer = BaseCallbackHandler.fromMethods({
    handleLLMEnd: ({ generations }) => void tokens.push(generations[0][0].message),
  });
  tracer.awaitHandlers = true;
  const ended = await WAYS[way](runnable, options, [tracer]);
  return { ...ended, tokens: tokens.map((message) => message.usage_metadata?.total_tokens) };
}
