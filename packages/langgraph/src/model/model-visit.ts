// A call of a guarded model is a visit, as a guarded node's is: the same attempts, events and history.
import type { CallbackManager } from "@langchain/core/callbacks/manager";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { GuardError } from "#core";
import { type MaybePromise, type ModelReply, toResult } from "#engine";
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
  stated,
} from "./options.js";
import { withPiece } from "./piece-in-prompt.js";
import { toMessages } from "./send-request.js";

/** One kind of call: how it is asked for, and what its reply must be. */
export interface ModelTask {
  readonly options: GuardedModelOptions;
  readonly output: Definition["options"]["output"];
  readonly several?: Pick<Definition["options"], "agree" | "list">;
  /** Present when the result is the model's message. */
  readonly turn?: TurnRules;
  readonly send: (prompt: BaseMessage[], given: CallOptions, runtime: GuardedRuntime) => Promise<unknown>;
}

/** `ask` gives the prompt for the visit's input, and the caller's own options. */
export function defineTask(
  { options, output, turn, several, send }: ModelTask,
  ask: (input: unknown, runtime: GuardedRuntime) => MaybePromise<[BaseMessage[], CallOptions]>,
  own: Partial<Definition["options"]>,
  owner: string,
): Definition {
  const shared = Object.fromEntries(LOOP_OPTIONS.map((name) => [name, options[name]]));
  // A turn has no one value to correct in part.
  const all = { ...shared, ...several, ...own, ...(turn && { correction: undefined }), output };
  if (turn && (all.agree || all.list))
    throw new TypeError("agree and list are options of withStructuredOutput.");
  const fn: Definition["fn"] = async (input, runtime) => {
    const [prompt, given] = await ask(input, runtime);
    const whole = await all.list?.source?.(input);
    return send(
      whole === undefined ? prompt : withPiece(prompt, whole, runtime.attempt.source),
      given,
      runtime,
    );
  };
  return { ...defineNode(fn, all, owner), turn, relay: () => new Relay() };
}

/** So that a wrong option is thrown where it is given, and not at the first call. */
export function checkOptions(task: Omit<ModelTask, "send">, owner: string): void {
  defineTask({ ...task, send: async () => {} }, () => [[], {}], { into: "value" }, owner);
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
    relay?: () => Relay,
  ): Promise<ModelVisit> {
    const own = { into: "value", context: task.options.context as Definition["options"]["context"] };
    const defined = defineTask(task, () => [prompt, given], own, "guardedModel");
    const definition = relay ? { ...defined, relay } : defined;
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
    const { execution, visitState } = this.attempts;
    const visit = storeVisit(this.attempts);
    const result = toResult(visitState, () => this.error as GuardError);
    const message = this.error ? this.message && withCalls(this.message, []) : this.message;
    const shared = { attempts: visit.attempts, message, update: updateFor(execution, visit) };
    return {
      ...result,
      ...shared,
      ...(!this.error && { value: this.value() }),
    } as GuardedModelResult<unknown>;
  }

  #tell(watcher: ModelWatcher): void {
    const { error, message } = this;
    const spent = this.attempts.events.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
    watcher.otherTokens += spent - ((error ? undefined : message)?.usage_metadata?.total_tokens ?? 0);
    if (error) watcher.guardedErrors.set(error, this.#lastReply(error));
    else watcher.addAccepted(message as AIMessage, this.value());
  }

  /** Whole, for the node's own `redact`, unless this model's has been applied. */
  #lastReply(error: GuardError): ModelReply {
    const { execution, events } = this.attempts;
    const last = execution.definition.options.redact ? error.attempts.at(-1) : events.at(-1);
    const { reply = "", form, finish, failure = "rule", issues = [] } = last ?? {};
    // The visit's own issues, if it has any, are about more than its last reply.
    const found =
      "issues" in this.attempts.visitState && this.attempts.visitState.issues ? error.issues : issues;
    const endsVisit = error.status === "timeout" || error.status === "disputed" ? error.status : true;
    const asStatus = error.status === "denied" || error.status === "clarify" ? error.status : failure;
    // Issues about several replies may quote any of them, so the node's `redact` must see them all.
    const isOfSeveral = events.some(({ sample, part }) => (sample ?? part) !== undefined);
    const replies = execution.definition.options.redact ? error.attempts : events;
    return {
      text: isOfSeveral ? replies.map((each) => each.reply).join("\n") : reply,
      form,
      finish,
      rejected: { ok: false, failure: asStatus, issues: found, repairs: [] },
      endsVisit,
    };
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
  const id = crypto.randomUUID();
  return {
    definition,
    state,
    config,
    node,
    item,
    slot: slotOf(node, item),
    id,
    isHelper: true,
    isModelCall: true,
    channels: undefined,
    routed: undefined,
    writer: undefined,
    open: undefined,
    rev: "",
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
  const { prompt, into, ...own } = stated(options);
  const promptOf = async (state: unknown, config: LangGraphRunnableConfig): Promise<BaseMessage[]> =>
    toMessages(await prompt(state, config));
  const ofModel = task.options.context;
  const context: typeof own.context =
    own.context ?? (ofModel && (async (state, config) => ofModel(await promptOf(state, config), config)));
  const ask = async (state: unknown, runtime: GuardedRuntime): Promise<[BaseMessage[], CallOptions]> => [
    await promptOf(state, runtime),
    { configurable: runtime.configurable },
  ];
  return toNode(
    defineTask(task, ask, { ...own, context, into: task.turn ? messageInto(into) : into }, "asNode"),
  );
}

/** Of a turn, the value that `into` gets is the message. */
function messageInto(into: Definition["options"]["into"] = "messages"): Definition["options"]["into"] {
  if (typeof into === "function") return (_, state, accepted) => into(accepted.message, state, accepted);
  return (_value, _state, { message }) => ({ [into]: into === "messages" ? [message] : message });
}
