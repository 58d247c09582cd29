import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import { mergeConfigs, type Runnable } from "@langchain/core/runnables";
import {
  type Bound,
  type CallOptions,
  clientFor,
  isConfigurable,
  modelBehind,
  viewOf,
} from "../compat/chat-models.js";
import { sparingSchemas, transparent } from "../compat/client-views.js";
import type { GuardedRuntime } from "../node/options.js";

/** What is put on a client for one kind of call, by the client's own method, so that the request is the bare model's. */
export type Binding = (client: BaseChatModel) => Runnable;

/** The models that one kind of call may ask. */
export interface Models {
  /** The guarded model, and then those of `agree.with`. */
  readonly samples: readonly Bound[];
  readonly retries: readonly Bound[];
}

/** Makes the requests of one kind of call. */
export class Sender {
  readonly #models: Models;
  readonly #bind: Binding | undefined;
  readonly #bound = new WeakMap<BaseChatModel, Runnable>();

  constructor(models: Models, bind?: Binding) {
    this.#models = models;
    this.#bind = bind;
    // So that an option which the client refuses is thrown where the bare model throws it.
    for (const { client } of [...models.samples, ...models.retries])
      if (!isConfigurable(client)) this.#bindTo(client);
  }

  /** One attempt's request: the prompt, then the feedback. `given` are the caller's own options. */
  async send(prompt: readonly BaseMessage[], given: CallOptions, runtime: GuardedRuntime): Promise<unknown> {
    const { attempt, callbacks, signal, metadata, tags } = runtime;
    const { samples, retries } = this.#models;
    const retrying = retries[Math.min(attempt.number - 1, retries.length) - 1];
    const model = retrying ?? (samples[(attempt.sample - 1) % samples.length] as Bound);
    const { client, options: ofModel } = await clientFor(model, given);
    // The schema would forbid a reply that is not the whole value.
    const runnable = attempt.wantsPatch ? client : this.#bindTo(client);
    const behind = modelBehind(runnable);
    const { callbacks: _callbacks, timeout: _timeout, signal: _signal, runId, ...ofCall } = given;
    const options = mergeConfigs<CallOptions>({ ...ofModel, ...behind?.options }, ofCall, {
      callbacks,
      signal,
      metadata,
      tags,
      runId: attempt.isRetry ? undefined : runId,
    }) as CallOptions;
    const messages = [...prompt, ...attempt.messages];
    // A model that shows no client behind its parser is called whole, and watched as a node's function is.
    if (!behind) return runnable.invoke(messages, options);
    const target = transparent(behind.client);
    if (target.cache === undefined) return target.invoke(messages, options);
    // The same fault gets the same feedback, which a cache would answer with the same fault.
    if (attempt.isRetry) return viewOf(target, { cache: undefined }).invoke(messages, options);
    // Call options are part of a cache's key. With one key for all samples, a reply would agree with itself.
    return target.invoke(messages, { ...options, ...(attempt.sample > 1 && { sample: attempt.sample }) });
  }

  #bindTo(client: BaseChatModel): Runnable {
    const bound = this.#bound.get(client) ?? this.#bind?.(sparingSchemas(client)) ?? client;
    this.#bound.set(client, bound);
    return bound;
  }
}

export function toMessages(input: BaseLanguageModelInput): BaseMessage[] {
  return Prompts.toMessages(input);
}

/** For its protected method. */
abstract class Prompts extends BaseChatModel {
  static toMessages(input: BaseLanguageModelInput): BaseMessage[] {
    return Prompts._convertInputToPromptValue(input).toChatMessages();
  }
}
