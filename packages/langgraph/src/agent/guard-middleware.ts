import { AIMessage } from "@langchain/core/messages";
import { Command, getConfig, StateSchema } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware, type ModelRequest } from "langchain";
import { z } from "zod";
import { defineContract, type GuardError } from "#core";
import { expectKnownOptions, type MaybePromise, type SchemaOrContract } from "#engine";
import { type Definition, defineNode } from "../node/definition.js";
import { startExecution } from "../node/execution.js";
import { makeAttempts } from "../node/make-attempts.js";
import type { GuardedNodeOptions } from "../node/options.js";
import { toGuardError } from "../node/run-node.js";
import { GuardsValue } from "../state/guards-channel.js";
import { storeVisit } from "../state/store-visit.js";
import { CheckedCalls, evaluateTurn, toolTerms } from "./evaluate-turn.js";
import { rewriteMessage } from "./rewrite-message.js";
import { watchedModel } from "./watched-model.js";

type AgentState = ModelRequest["state"];
const SHARED_OPTIONS = [
  "context",
  "maxAttempts",
  "timeBudgetMs",
  "tokenBudget",
  "retryOn",
  "onAttempt",
  "redact",
] as const;

export interface GuardMiddlewareOptions<T>
  extends Pick<GuardedNodeOptions<AgentState, unknown, unknown>, (typeof SHARED_OPTIONS)[number]> {
  /** Its place in `guards`, and its name in errors. Default `"agent"`. */
  readonly name?: string;
  /** What the final answer must be. By default, any text that is whole. */
  readonly output?: SchemaOrContract<T, never>;
  /** Contracts for tools' arguments, by the tool's name. Other tools are checked by their own schema. */
  readonly tools?: Readonly<Record<string, SchemaOrContract<unknown, never>>>;
  /** Gives the agent's closing words, in place of the throw. */
  readonly onFail?: (error: GuardError, state: AgentState) => MaybePromise<string>;
}

type GuardState<T> = StateSchema<{ guards: typeof GuardsValue; answer: z.ZodOptional<z.ZodType<T, T>> }>;

const ANY_TEXT = defineContract({ format: "text", schema: z.string() });

/** Middleware for `createAgent` that guards each turn of the model: its tool calls, or its final answer. */
export function guardMiddleware<T = string>(
  options: GuardMiddlewareOptions<T> = {},
): AgentMiddleware<GuardState<T>> {
  expectKnownOptions("guardMiddleware", options, ["name", "output", "tools", "onFail", ...SHARED_OPTIONS]);
  const { name = "agent", output = ANY_TEXT, tools, onFail, ...shared } = options;
  const base = defineNode(() => {}, { ...shared, output, into: "answer" } as Definition["options"]);
  const termsFor = toolTerms(tools);

  return createMiddleware({
    name: "guardMiddleware",
    stateSchema: new StateSchema({ guards: GuardsValue, answer: z.any().optional() }),
    async wrapModelCall(request, handler) {
      if (request.responseFormat) {
        throw new TypeError(
          "guardMiddleware takes the place of responseFormat. Give that schema as its output.",
        );
      }
      const offered = termsFor(request.tools);
      // The agent appends the last message that the model gave, whatever we return, so that one is rewritten.
      let last: AIMessage | undefined;
      let current: AIMessage | undefined;
      const definition: Definition = {
        ...base,
        async fn(_, runtime) {
          current = undefined;
          const messages = [...request.messages, ...runtime.attempt.messages];
          last = current = await handler({
            ...request,
            messages,
            model: watchedModel(request.model, runtime),
          });
          return current;
        },
        evaluate: (arrival, inputs) => evaluateTurn(arrival, current, base.plan.output, offered, inputs),
      };
      const { execution, standing, events } = await makeAttempts(
        startExecution(definition, request.state, getConfig(), { name }),
      );
      const visit = storeVisit(execution, standing, events);
      const guards = { [name]: visit };

      if (standing.status === "ok") {
        const { value } = standing;
        if (!(value instanceof CheckedCalls)) return new Command({ update: { guards, answer: value } });
        rewriteMessage(last as AIMessage, value.calls);
        return new Command({ update: { guards } });
      }
      const error = toGuardError(execution, standing, visit);
      if (!onFail) throw error;
      const words = await onFail(error, request.state);
      if (last) rewriteMessage(last, [], words);
      return new Command({ update: { guards, ...(!last && { messages: [new AIMessage(words)] }) } });
    },
  }) as AgentMiddleware as AgentMiddleware<GuardState<T>>;
}
