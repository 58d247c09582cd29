import { AIMessage } from "@langchain/core/messages";
import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware, type ModelRequest } from "langchain";
import { z } from "zod";
import type { GuardError } from "#core";
import { expectKnownOptions, type MaybePromise, type RuleInputs, type SchemaOrContract } from "#engine";
import { ambientConfig } from "../compat/ambient-config.js";
import { writeToChannels } from "../compat/task.js";
import { contextOf, defineNode, type Definition } from "../node/definition.js";
import { startExecution } from "../node/execution.js";
import { makeAttempts } from "../node/make-attempts.js";
import type { GuardedNodeOptions } from "../node/options.js";
import { toGuardError } from "../node/run-node.js";
import { type Attempts, storeVisit } from "../node/store-visit.js";
import { GuardsValue } from "../state/guards-channel.js";
import { Relay } from "../stream/relay.js";
import { ANY_TEXT, CheckedCalls } from "../tools/evaluate-turn.js";
import { expectContractsUsed, offer, type Offered, type ToolContracts } from "../tools/offered-tools.js";
import { ModelWatcher, watchersIn } from "../watch/model-watcher.js";
import { finalAnswer, rememberAnswer } from "./final-answer.js";
import { digestOfCall, guardToolCall } from "./guard-tool-call.js";
import { withoutModelText } from "./without-model-text.js";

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

/** How `guardMiddleware` checks and retries each turn of an agent. */
export interface GuardMiddlewareOptions<T>
  extends Pick<GuardedNodeOptions<AgentState, unknown, unknown>, (typeof SHARED_OPTIONS)[number]> {
  /** Its place in `guards`, and its name in errors. Default `"agent"`. */
  readonly name?: string;
  /** What the final answer must be. By default, any text that is whole. */
  readonly output?: SchemaOrContract<T, never>;
  /** Contracts for tools' arguments. Other tools are checked by their own schema. */
  readonly tools?: ToolContracts;
  /**
   * Gives the agent's closing words when a turn has no accepted reply. Without it the run throws, with the
   * `GuardError` as its `cause`.
   */
  readonly onFail?: (error: GuardError, state: AgentState) => MaybePromise<string>;
}

type GuardState<T> = StateSchema<{
  /** The attempts of the agent's latest turn, under the middleware's `name`. */
  guards: typeof GuardsValue;
  /** The checked final answer. Absent when the agent ended without one, as after `onFail`. */
  answer: z.ZodOptional<z.ZodType<T, T>>;
}>;

/** What the later hooks know of the latest turn: that it is an accepted answer, or digests of its accepted calls. */
type AcceptedTurn = "answer" | readonly string[];

/** With a reducer, because middleware further out may run us twice in one step. */
function latest<T>(): ReducedValue<T | undefined, T | undefined> {
  return new ReducedValue(z.any().optional(), { reducer: (_: T | undefined, next: T | undefined) => next });
}

/**
 * Middleware for `createAgent` that guards each turn of the model: its tool calls, or its final answer. The
 * answer must fit `output`, and is put in the state's `answer`.
 *
 * @example
 * const agent = createAgent({ model, tools, middleware: [guardMiddleware({ output: Route })] });
 * const { answer } = await agent.invoke({ messages: ["I was charged twice."] });
 */
export function guardMiddleware<T>(
  options: GuardMiddlewareOptions<T> & {
    /** What the final answer must be: a schema or a contract. */
    readonly output: object;
  },
): AgentMiddleware<GuardState<T>>;
/**
 * Middleware for `createAgent` that guards each turn of the model: its tool calls, or its final answer.
 * Without `output`, the answer is any text that is whole.
 *
 * @example
 * const agent = createAgent({ model, tools, middleware: [guardMiddleware({ maxAttempts: 2 })] });
 */
export function guardMiddleware<T = string>(
  options?: GuardMiddlewareOptions<T>,
): AgentMiddleware<GuardState<T>>;
export function guardMiddleware<T>(options: GuardMiddlewareOptions<T> = {}): AgentMiddleware<GuardState<T>> {
  expectKnownOptions("guardMiddleware", options, ["name", "output", "tools", "onFail", ...SHARED_OPTIONS]);
  const { name = "agent", output = ANY_TEXT, tools, onFail, ...shared } = options;
  const base = defineNode(
    () => {},
    { ...shared, output, into: "answer" } as Definition["options"],
    "guardMiddleware",
  );
  const ruleInputs = (state: object): RuleInputs => {
    const config = ambientConfig();
    return { context: contextOf(base, state, config), signal: config.signal };
  };

  return createMiddleware({
    name: "guardMiddleware",
    stateSchema: new StateSchema({
      guards: GuardsValue,
      answer: latest<unknown>(),
      _acceptedTurn: latest<AcceptedTurn>(),
    }),
    async wrapModelCall(request, handler) {
      if (request.responseFormat) {
        throw new TypeError(
          "guardMiddleware takes the place of responseFormat. Give that schema as its output.",
        );
      }
      const offered = offer(request.tools, tools);
      expectContractsUsed("guardMiddleware", tools, offered);
      const attempts = await attemptTurn(base, name, request, handler, offered);
      const { execution, visitState, proposal } = attempts;
      const stored = storeVisit(attempts);
      const visit = shared.redact ? stored : withoutModelText(stored, base.plan.output, offered);
      const value = visitState.status === "ok" ? visitState.value : undefined;

      let message = proposal?.accepted as AIMessage;
      let accepted: AcceptedTurn = [];
      if (value instanceof CheckedCalls) {
        accepted = value.calls.map(digestOfCall);
      } else if (visitState.status === "ok") {
        rememberAnswer(message, value);
        accepted = "answer";
      } else {
        const error = toGuardError(
          execution,
          shared.redact ? visitState : ({ ...visitState, partial: undefined } as typeof visitState),
          visit,
        );
        if (!onFail) throw error;
        message = new AIMessage(await onFail(error, request.state));
      }
      // Not by a Command: given one, the agent would go on with the model's last message, checked or not.
      writeToChannels(execution.config, {
        guards: { [name]: visit },
        answer: undefined,
        _acceptedTurn: accepted,
      });
      return message;
    },
    // Only with contracts: a tool checks its own schema.
    wrapToolCall:
      tools &&
      ((request, handler) => {
        const { messages, _acceptedTurn: accepted } = request.state;
        // As the rules saw them when the model made the call.
        const before = messages.slice(
          0,
          messages.findLastIndex((message) => AIMessage.isInstance(message)),
        );
        const inputs = ruleInputs({ ...request.state, messages: before });
        return guardToolCall(
          request,
          handler,
          tools,
          new Set(Array.isArray(accepted) ? accepted : []),
          inputs,
        );
      }),
    // This late, so that the answer is read from the message as other middleware has left it.
    async afterAgent(state) {
      if (state._acceptedTurn !== "answer") return undefined;
      const inputs = ruleInputs({ ...state, messages: state.messages.slice(0, -1) });
      return { answer: await finalAnswer(state.messages, base.plan.output, inputs), _acceptedTurn: [] };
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
  const definition: Definition = {
    ...base,
    async fn(_, runtime) {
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
      const [watcher] = watchersIn(runtime.callbacks).slice(-1) as [ModelWatcher];
      const errors = [...watcher.clientErrors, ...watcher.guardedErrors.keys()];
      // Middleware further in can turn a failed call into a message, which no model wrote.
      if (watcher.calls.length === 0 && errors.length > 0) throw errors.at(-1);
      return message;
    },
    turn: { offered },
    relay: () => new Relay(),
  };
  try {
    return await makeAttempts(startExecution(definition, request.state, { ...agentConfig }, { name }));
  } finally {
    Object.assign(agentConfig, { callbacks, metadata, signal });
  }
}
