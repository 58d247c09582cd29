import { HumanMessage } from "@langchain/core/messages";
import { MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { GuardsValue, guardedNode } from "guarded-node";
import { z } from "zod";
import { collect, Count } from "../support/graphs.js";

export const PATHS = ["invoke", "messages", "v3"];
export const WHOLE = '{"n": 12}';
export const CUT = '{"n": 12';

const State = new StateSchema({ messages: MessagesValue, value: z.any().optional(), guards: GuardsValue });

/** Runs a graph of one guarded node. `ask` is a runnable, or a function of the prompt. */
export async function visit(path, ask, options = {}, nodeOptions = {}) {
  const attempts = [];
  const node = guardedNode(
    (state, { attempt }) => {
      const prompt = [...state.messages, ...attempt.messages];
      return ask.invoke ? ask.invoke(prompt) : ask(prompt);
    },
    {
      output: Count,
      into: "value",
      maxAttempts: 1,
      onFail: () => ({}),
      onAttempt: (event) => void attempts.push(event),
      ...options,
    },
  );
  const graph = new StateGraph(State).addNode("writer", node, nodeOptions).addEdge(START, "writer").compile();
  const { state, tokens } = await RUN[path](graph, { messages: [new HumanMessage("Count, as JSON.")] });
  const outcomes = attempts.map(({ failure, finish }) =>
    failure === "refused" ? finish : (failure ?? "ok"),
  );
  return { state, value: state.value, attempts, outcomes, outcome: outcomes[0], tokens };
}

const RUN = {
  invoke: async (graph, input) => ({ state: await graph.invoke(input) }),
  async messages(graph, input) {
    const parts = await collect(graph.stream(input, { streamMode: ["messages", "values"] }));
    return {
      state: parts.findLast(([mode]) => mode === "values")[1],
      tokens: parts.flatMap(([mode, part]) => (mode === "messages" && part[0].text) || []),
    };
  },
  v3: async (graph, input) => ({ state: await (await graph.streamEvents(input, { version: "v3" })).output }),
};

/** From one outcome for all paths, or a list in the order of PATHS. */
export const onPath = (path, outcomes) =>
  Array.isArray(outcomes) ? outcomes[PATHS.indexOf(path)] : outcomes;

/** Whether tool arguments reach the client as the text that the model wrote, and not as an object. */
export const sendsArgsAsText = (name, path) =>
  /^(OpenAI|Groq|Mistral)/.test(name) || (path !== "invoke" && ["Anthropic", "Bedrock"].includes(name));

/** Cohere's client loses a tool call's arguments when it streams. */
export function keepingCalls({ name }, mock) {
  if (name !== "Cohere") return mock;
  const model = (...given) => Object.assign(mock.model(...given), { disableStreaming: true });
  return Object.create(mock, { model: { value: model } });
}
