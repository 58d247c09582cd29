import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
} from "@langchain/core/language_models/chat_models";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { AIMessageChunk, BaseMessage, BaseMessageLike } from "@langchain/core/messages";
import type { ChatResult, LLMResult } from "@langchain/core/outputs";
import { ensureConfig, mergeConfigs, type RunnableConfig } from "@langchain/core/runnables";
import { expectKnownOptions } from "#engine";
import { type Bound, boundOptions, type CallOptions, unbind } from "../compat/chat-models.js";
import { EventWriter } from "../stream/chunk-events.js";
import { Relay } from "../stream/relay.js";
import { ANY_TEXT } from "../tools/evaluate-turn.js";
import { GuardedOutputRunnable } from "./guarded-output.js";
import { checkOptions, type ModelTask, ModelVisit, taskAsNode } from "./model-visit.js";
import {
  type ChatModel,
  type GuardedModel,
  type GuardedModelOptions,
  type GuardedModelResult,
  type GuardedOutputOptions,
  MODEL_OPTIONS,
  stated,
} from "./options.js";
import { type Models, Sender, toMessages } from "./send-request.js";
import { offerChecked, turnTask } from "./turn-task.js";

/**
 * Wraps a chat model, so that each of its replies is checked, repaired where that is safe, and otherwise asked for
 * again with feedback. Use the result wherever you used the model.
 *
 * @example
 * const model = guardedModel(new ChatOpenAI({ model: "gpt-4o" }));
 * const route = await model.withStructuredOutput(Route).invoke(messages);
 * const agent = createAgent({ model, tools });
 */
export function guardedModel<Options extends BaseChatModelCallOptions = BaseChatModelCallOptions>(
  model: ChatModel<Options>,
  options: GuardedModelOptions = {},
): GuardedModel<Options> {
  expectKnownOptions("guardedModel", options, MODEL_OPTIONS);
  const bound = expectModel(model, "guardedModel");
  if (bound.client instanceof GuardedChatModel)
    throw new TypeError("This model is guarded already. Give the options to its own guardedModel call.");
  checkOptions({ options, output: { type: "object" } }, "guardedModel");
  return new GuardedChatModel(bound, options) as unknown as GuardedModel<Options>;
}

function expectModel(model: unknown, owner: string): Bound {
  const bound = unbind(model);
  if (bound) return bound;
  if (model instanceof Promise)
    throw new TypeError(`${owner} was given a promise. Await initChatModel() first.`);
  throw new TypeError(
    `${owner} takes a chat model. Put any other wrapper outside it, as in guardedModel(model).withFallbacks(…), ` +
      ".withRetry(), .pipe(…) or .withStructuredOutput(…).",
  );
}

/** Agents read these to learn what the model is and can do, and applications set some. */
const PASSED_ON = [
  "model",
  "modelName",
  "profile",
  "useResponsesApi",
  "_defaultConfig",
  "disableStreaming",
  "callbacks",
  "tags",
  "cache",
];

/** What `bindTools` was given. */
interface Tools {
  readonly tools: BindToolsInput[];
  readonly options: CallOptions;
}

class GuardedChatModel extends BaseChatModel {
  readonly #model: Bound;
  readonly #options: GuardedModelOptions;
  readonly #tools: Tools | undefined;
  readonly #sender: Sender;
  /** All that is bound, inside the guard and outside. */
  readonly #bound: CallOptions;

  constructor(model: Bound, options: GuardedModelOptions, tools?: Tools) {
    super({});
    this.#model = model;
    this.#options = options;
    this.#tools = tools;
    this.#bound = { ...boundOptions(model), ...(tools && { tools: tools.tools, ...tools.options }) };
    const models = this.#models(options);
    if (!tools && this.#bound.tools && models.retries.some((each) => !boundOptions(each).tools))
      throw new TypeError(
        "The model of retryWith lacks the tools. Bind them outside: guardedModel(model, options).bindTools(tools).",
      );
    this.#sender = new Sender(models, tools && ((client) => bindToolsTo(client, tools)));
    if (tools) offerChecked(tools.tools, options.tools);
    const { client } = model;
    for (const key of PASSED_ON.filter((name) => name in client)) {
      const get = (): unknown => Reflect.get(client, key);
      Object.defineProperty(this, key, {
        get,
        set(value) {
          Reflect.set(client, key, value);
        },
        enumerable: false,
      });
    }
  }

  _llmType(): string {
    // The base class asks before this one has its fields.
    return #model in this ? this.#model.client._llmType() : "guarded";
  }

  override getName(suffix?: string): string {
    return this.#model.client.getName(suffix);
  }

  /** Earlier options stay, as on the bare model: `createReactAgent` binds its tools again. */
  override bindTools(
    tools: BindToolsInput[],
    options: Partial<BaseChatModelCallOptions> = {},
  ): GuardedChatModel {
    return new GuardedChatModel(this.#model, this.#options, {
      tools,
      options: { ...this.#tools?.options, ...options },
    });
  }

  override withStructuredOutput(schema: object, given: GuardedOutputOptions<unknown, boolean> = {}): never {
    const options = { ...this.#options, ...stated(given) };
    return new GuardedOutputRunnable(this.#models(options), schema, options) as never;
  }

  override async invoke(input: BaseLanguageModelInput, options?: RunnableConfig): Promise<AIMessageChunk> {
    return (await this.#visit(input, options)).value() as AIMessageChunk;
  }

  async safe(input: BaseLanguageModelInput, options?: RunnableConfig): Promise<GuardedModelResult<unknown>> {
    return (await this.#visit(input, options)).result();
  }

  asNode(options: Parameters<typeof taskAsNode>[1]): unknown {
    return taskAsNode(this.#task({}), options);
  }

  override _streamIterator(
    input: BaseLanguageModelInput,
    options: RunnableConfig = {},
  ): AsyncGenerator<AIMessageChunk> {
    const stop = new AbortController();
    const chunks = this.#chunks(input, options, stop.signal);
    const leave = chunks.return.bind(chunks);
    // A generator hears that its reader has left only at its next chunk, which may be several attempts away.
    chunks.return = (value) => {
      stop.abort();
      return leave(value);
    };
    return chunks;
  }

  async *#chunks(
    input: BaseLanguageModelInput,
    options: RunnableConfig,
    signal: AbortSignal,
  ): AsyncGenerator<AIMessageChunk> {
    const task = this.#task(options);
    const { readable, writable } = new TransformStream<AIMessageChunk, AIMessageChunk>();
    const writer = writable.getWriter();
    const relay = new Relay({
      take: (chunk) => void writer.write(chunk).catch(() => {}),
      // Such a text is likely to be mended, or asked for again.
      holdsText: task.output !== ANY_TEXT || task.turn?.demanded !== undefined,
    });
    const config = mergeConfigs(ensureConfig(options), { signal });
    const visit = ModelVisit.make(task, toMessages(input), options as CallOptions, config, () => relay);
    const ended = Promise.allSettled([visit]).then(() => void writer.close().catch(() => {}));
    try {
      yield* readable;
      (await visit).value();
    } finally {
      await ended;
      await relay.close();
    }
  }

  /** `streamEvents` hands on only the call options, and `configurable` may choose the model. */
  protected override _separateRunnableConfigFromCallOptionsCompat(
    options?: Partial<BaseChatModelCallOptions>,
  ): [RunnableConfig, this["ParsedCallOptions"]] {
    const [config, ofCall] = super._separateRunnableConfigFromCallOptionsCompat(options);
    return [config, { ...ofCall, ...stated({ configurable: options?.configurable }) }];
  }

  override async *_streamChatModelEvents(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
  ): AsyncGenerator<ChatModelStreamEvent> {
    const events = new EventWriter();
    let message: AIMessageChunk | undefined;
    for await (const chunk of this._streamIterator(messages, options)) {
      message = message?.concat(chunk) ?? chunk;
      yield* events.add(chunk);
    }
    if (message) yield* events.finish(message);
  }

  /** The base class would start a run of its own, and a trace would count the tokens twice. */
  override async generate(
    prompts: BaseMessageLike[][],
    given?: string[] | BaseChatModelCallOptions,
    callbacks?: Callbacks,
  ): Promise<LLMResult> {
    const options = { callbacks, ...(Array.isArray(given) ? { stop: given } : given) };
    const results = await Promise.all(
      prompts.map((prompt) => this._generate(toMessages(prompt), options as never)),
    );
    return { generations: results.map(({ generations }) => generations) };
  }

  async _generate(messages: BaseMessage[], options: this["ParsedCallOptions"]): Promise<ChatResult> {
    const message = await this.invoke(messages, options);
    return { generations: [{ text: message.text, message }] };
  }

  #visit(input: BaseLanguageModelInput, options: RunnableConfig = {}): Promise<ModelVisit> {
    return ModelVisit.make(
      this.#task(options),
      toMessages(input),
      options as CallOptions,
      ensureConfig(options),
    );
  }

  #task(given: RunnableConfig): ModelTask {
    return turnTask(this.#sender, this.#options, { ...this.#bound, ...stated(given) });
  }

  /** A model that is guarded elsewhere serves as it is bare: this guard checks its replies. */
  #models({ retryWith = [], agree }: GuardedOutputOptions<unknown, boolean>): Models {
    const bare =
      (option: string) =>
      (model: unknown): Bound => {
        const bound = expectModel(model, option);
        if (!(bound.client instanceof GuardedChatModel)) return bound;
        const { client, options } = bound.client.#model;
        return { client, options: { ...options, ...bound.options } };
      };
    return {
      samples: [this.#model, ...[agree?.with ?? []].flat().map(bare("agree.with"))],
      retries: [retryWith].flat().map(bare("retryWith")),
    };
  }
}

function bindToolsTo(
  client: BaseChatModel,
  { tools, options }: Tools,
): ReturnType<NonNullable<BaseChatModel["bindTools"]>> {
  if (client.bindTools) return client.bindTools(tools, options);
  throw new TypeError(`${client.getName()} has no bindTools, so it cannot call tools.`);
}
