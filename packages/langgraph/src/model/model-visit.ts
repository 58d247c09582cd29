// A call of a guarded model is a visit, as a guarded node's is: the same attempts, events and history.
import type { CallbackManager } from "@langchain/core/callbacks/manager";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { GuardError } from "#core";
import type { ModelReply } from "#engine";
import { replaceHandlers } from "../compat/callbacks.js";
import type { CallOptions } from "../compat/chat-models.js";
import { checkpointIdOf } from "../compat/execution-info.js";
import { channelsOf, sendIndexOf } from "../compat/task.js";
import { withCalls } from "../messages/rebuild-message.js";
import { defineNode, type Definition } from "../node/definition.js";
import type { Execution } from "../node/execution.js";
import { toNode } from "../node/guarded-node.js";
import { makeAttempts } from "../node/make-attempts.js";
import type { GuardedRuntime } from "../node/options.js";
import { toGuardError } from "../node/run-node.js";
import { type Attempts, storeVisit } from "../node/store-visit.js";
import { withVisit } from "../node/write-visit.js";
import { anyItemOf, type Guards, revAfter, slotOf, visitAt } from "../state/visit.js";
import { Relay } from "../stream/relay.js";
import type { TurnRules } from "../tools/evaluate-turn.js";
import { type ModelWatcher, watchersIn } from "../watch/model-watcher.js";
import {
  type AsNodeOptions,
  type GuardedModelOptions,
  type GuardedModelResult,
  LOOP_OPTIONS,
} from "./options.js";
import { toMessages } from "./send-request.js";

/** One kind of call: how it is asked for, and what its reply must be. */
export interface ModelTask {
  readonly options: GuardedModelOptions;
  readonly output: Definition["options"]["output"];
  /** Present when the result is the model's message. */
  readonly turn?: TurnRules;
  readonly send: (prompt: BaseMessage[], given: CallOptions, runtime: GuardedRuntime) => Promise<unknown>;
}

export function defineTask(
  { options, output, turn }: Omit<ModelTask, "send">,
  fn: Definition["fn"],
  own: Partial<Definition["options"]>,
  owner: string,
): Definition {
  const shared = Object.fromEntries(LOOP_OPTIONS.map((name) => [name, options[name]]));
  // A turn has no one value to correct in part.
  const all = { ...shared, ...(turn && { correction: undefined }), ...own, output };
  return { ...defineNode(fn, all, owner), turn, relay: () => new Relay() };
}

/** A finished call. */
export class ModelVisit {
  private constructor(private readonly attempts: Attempts) {}

  /** `config` is the call's whole config, and `given` the part of it that the caller gave. */
  static async make(
    task: ModelTask,
    prompt: BaseMessage[],
    given: CallOptions,
    config: LangGraphRunnableConfig,
    relay?: Relay,
  ): Promise<ModelVisit> {
    const own = { into: "value", context: task.options.context as Definition["options"]["context"] };
    const defined = defineTask(task, (_, runtime) => task.send(prompt, given, runtime), own, "guardedModel");
    const definition = relay ? { ...defined, relay: () => relay } : defined;
    // A guarded node around this call is told how it ended, and does not judge its attempts again.
    const watchers = watchersIn(config.callbacks);
    const callbacks =
      watchers.length > 0 ? without(watchers, config.callbacks as CallbackManager) : config.callbacks;
    try {
      const visit = new ModelVisit(
        await makeAttempts(toExecution(definition, prompt, { ...config, callbacks })),
      );
      for (const watcher of watchers) visit.#tell(watcher);
      return visit;
    } catch (error) {
      for (const watcher of watchers) watcher.guardedErrors.set(error, undefined);
      throw error;
    }
  }

  #error: GuardError | undefined;

  get error(): GuardError | undefined {
    const { execution, visitState } = this.attempts;
    if (visitState.status === "ok") return undefined;
    return (this.#error ??= toGuardError(execution, visitState, storeVisit(this.attempts)));
  }

  /** The accepted message, or else the last one as it was written. */
  get message(): AIMessage | undefined {
    const { proposal } = this.attempts;
    return proposal?.accepted ?? proposal?.message;
  }

  /** Throws unless the reply was accepted. */
  value(): unknown {
    const { execution, visitState } = this.attempts;
    if (visitState.status !== "ok") throw this.error;
    return execution.definition.turn ? this.message : visitState.value;
  }

  result(): GuardedModelResult<unknown> {
    const { error, message } = this;
    const visit = storeVisit(this.attempts);
    const shared = { attempts: visit.attempts, update: updateFor(this.attempts.execution, visit) };
    return error
      ? { ...shared, status: error.status as "exhausted", error, message: message && withCalls(message, []) }
      : { ...shared, status: "ok", value: this.value(), message: message as AIMessage };
  }

  #tell(watcher: ModelWatcher): void {
    const { error, message } = this;
    for (const { failure, tokens = 0 } of this.attempts.events) if (failure) watcher.rejectedTokens += tokens;
    if (error) watcher.guardedErrors.set(error, this.#lastReply(error));
    else watcher.addAccepted(message as AIMessage, this.value());
  }

  /** Whole, for the node's own `redact`, unless this model's has been applied. */
  #lastReply(error: GuardError): ModelReply {
    const { execution, events } = this.attempts;
    const last = execution.definition.options.redact ? error.attempts.at(-1) : events.at(-1);
    const isTimeout = error.status === "timeout";
    const { reply = "", form, finish, failure = "empty", issues = [] } = (isTimeout ? undefined : last) ?? {};
    const rejected = { ok: false, failure, issues: isTimeout ? error.issues : issues, repairs: [] } as const;
    return { text: reply, form, finish, rejected, endsVisit: isTimeout ? "timeout" : true };
  }
}

function without(watchers: readonly ModelWatcher[], callbacks: CallbackManager): CallbackManager {
  const copy = callbacks.copy();
  replaceHandlers(copy, (handler) => (watchers.some((watcher) => watcher === handler) ? undefined : handler));
  return copy;
}

function toExecution(
  definition: Definition,
  state: BaseMessage[],
  config: LangGraphRunnableConfig,
): Execution {
  const node =
    (config.metadata?.langgraph_node as string | undefined) ?? definition.plan.output.name ?? "model";
  const item = sendIndexOf(config)?.toString();
  const outside = { channels: undefined, routed: undefined, writer: undefined, open: undefined, rev: "" };
  const id = crypto.randomUUID();
  return {
    ...outside,
    definition,
    state,
    config,
    node,
    item,
    slot: slotOf(node, item),
    id,
    isHelper: true,
    isModelCall: true,
  };
}

function updateFor(execution: Execution, visit: ReturnType<typeof storeVisit>): { guards?: Guards } {
  const { config, node, item } = execution;
  const channels = channelsOf(config);
  if (!channels?.has("guards")) return {};
  const guards = channels.read("guards") as Guards;
  const previous = item === undefined ? visitAt(guards, node) : anyItemOf(guards, node);
  const rev = revAfter(previous, checkpointIdOf(config));
  return withVisit({ ...execution, channels }, undefined, { ...visit, rev }) as { guards: Guards };
}

/** The guarded node that `asNode` gives. */
export function taskAsNode(
  task: ModelTask,
  options: AsNodeOptions<unknown, unknown> & Pick<Definition["options"], "into">,
): unknown {
  if (typeof options?.prompt !== "function")
    throw new TypeError("asNode needs prompt: a function from the state to what the model is asked.");
  if ("output" in options)
    throw new TypeError("asNode takes no output. Give the schema to withStructuredOutput.");
  const { prompt, into, ...own } = options;
  const promptOf = async (state: unknown, config: LangGraphRunnableConfig): Promise<BaseMessage[]> =>
    toMessages(await prompt(state, config));
  const ofModel = task.options.context;
  const context: typeof own.context =
    own.context ?? (ofModel && (async (state, config) => ofModel(await promptOf(state, config), config)));
  const fn: Definition["fn"] = async (state, runtime) =>
    task.send(await promptOf(state, runtime), { configurable: runtime.configurable }, runtime);
  return toNode(
    defineTask(task, fn, { ...own, context, into: task.turn ? messageInto(into) : into }, "asNode"),
  );
}

/** Of a turn, the value that `into` gets is the message. */
function messageInto(into: Definition["options"]["into"] = "messages"): Definition["options"]["into"] {
  if (typeof into === "function") return (_, state, accepted) => into(accepted.message, state, accepted);
  return (_value, _state, { message }) => ({ [into]: into === "messages" ? [message] : message });
}
