import type { CallbackManager } from "@langchain/core/callbacks/manager";
import { AIMessage } from "@langchain/core/messages";
import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware, type ModelRequest } from "langchain";
import { z } from "zod";
import { defineContract, type GuardError } from "#core";
import { expectKnownOptions, type MaybePromise, type SchemaOrContract } from "#engine";
import { ambientConfig, writeToChannels } from "../langgraph-internals.js";
import { ModelWatcher } from "../model/model-watcher.js";
import { type Definition, defineNode } from "../node/definition.js";
import { startExecution } from "../node/execution.js";
import { type Attempts, makeAttempts } from "../node/make-attempts.js";
import type { GuardedNodeOptions } from "../node/options.js";
import { toGuardError } from "../node/run-node.js";
import { GuardsValue } from "../state/guards-channel.js";
import { storeVisit } from "../state/store-visit.js";
import { CheckedCalls, evaluateTurn, type Turn } from "./evaluate-turn.js";
import { type Offered, offer, type ToolContracts } from "./tool-terms.js";
import { withCalls } from "./with-calls.js";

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
  /** Contracts for tools' arguments. Other tools are checked by their own schema. */
  readonly tools?: ToolContracts;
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
  // With a reducer, because middleware further out may run us twice in one step.
  const answer = new ReducedValue(z.any().optional(), { reducer: (_: unknown, next: unknown) => next });

  return createMiddleware({
    name: "guardMiddleware",
    stateSchema: new StateSchema({ guards: GuardsValue, answer }),
    async wrapModelCall(request, handler) {
      if (request.responseFormat) {
        throw new TypeError(
          "guardMiddleware takes the place of responseFormat. Give that schema as its output.",
        );
      }
      const attempts = await attemptTurn(base, name, request, handler, offer(request.tools, tools));
      const { execution, standing, proposal } = attempts;
      const visit = storeVisit(attempts);
      const value = standing.status === "ok" ? standing.value : undefined;

      let message = proposal?.message as AIMessage;
      if (value instanceof CheckedCalls) message = withCalls(message, value.calls);
      if (standing.status !== "ok") {
        const error = toGuardError(execution, standing, visit);
        if (!onFail) throw error;
        message = new AIMessage(await onFail(error, request.state));
      }
      // Not by a Command: given one, the agent would go on with the model's last message, checked or not.
      writeToChannels(execution.config, {
        guards: { [name]: visit },
        answer: value instanceof CheckedCalls ? undefined : value,
      });
      return message;
    },
  }) as AgentMiddleware as AgentMiddleware<GuardState<T>>;
}

async function attemptTurn<Request extends Pick<ModelRequest, "messages" | "state">>(
  base: Definition,
  name: string,
  request: Request,
  handler: (request: Request) => MaybePromise<AIMessage>,
  offered: Offered,
): Promise<Attempts> {
  const agentConfig = ambientConfig();
  const { callbacks, metadata, signal } = agentConfig;
  let turn: Turn | undefined;
  const definition: Definition = {
    ...base,
    async fn(_, runtime) {
      turn = undefined;
      // The agent calls whichever model it ends up with by this very object, so the attempt's part goes into it.
      Object.assign(agentConfig, {
        callbacks: runtime.callbacks,
        metadata: runtime.metadata,
        signal: runtime.signal,
      });
      const message = await handler({
        ...request,
        messages: [...request.messages, ...runtime.attempt.messages],
      });
      runtime.signal.throwIfAborted();
      const { calls, clientErrors } = (runtime.callbacks as CallbackManager).handlers.findLast(
        (each) => each instanceof ModelWatcher,
      ) as ModelWatcher;
      // Middleware further in can turn a failed call into a message, which no model wrote.
      if (calls.length === 0 && clientErrors.size > 0) throw [...clientErrors].at(-1);
      turn = { message, callsSeen: calls.at(-1)?.notes?.toolArgs.size ?? 0 };
      return message;
    },
    evaluate: (arrival, inputs) => evaluateTurn(arrival, turn, base.plan.output, offered, inputs),
  };
  try {
    return await makeAttempts(startExecution(definition, request.state, { ...agentConfig }, { name }));
  } finally {
    Object.assign(agentConfig, { callbacks, metadata, signal });
  }
}
