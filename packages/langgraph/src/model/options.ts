import type {
  BaseLanguageModelInput,
  StructuredOutputMethodOptions,
} from "@langchain/core/language_models/base";
import type {
  BaseChatModel,
  BaseChatModelCallOptions,
  BindToolsInput,
} from "@langchain/core/language_models/chat_models";
import type { AIMessage, AIMessageChunk, BaseMessage, ToolCall } from "@langchain/core/messages";
import type { Runnable, RunnableConfig } from "@langchain/core/runnables";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { AgreeOptions, GuardResult, ListOptions, Status } from "#core";
import type { ListSource, MaybePromise, SchemaOrContract } from "#engine";
import type {
  GuardedNode,
  GuardedNodeOptions,
  IntoFunction,
  KeyFor,
  UntypedContext,
  UpdateFor,
} from "../node/options.js";
import type { Guards } from "../state/visit.js";
import type { ToolContracts } from "../tools/offered-tools.js";

/** A chat model, also one from `initChatModel` or one with bound options. */
export type ChatModel<CallOptions extends RunnableConfig = RunnableConfig> = Runnable<
  BaseLanguageModelInput,
  BaseMessage,
  CallOptions
>;

/** The options that a guarded model shares with a guarded node. */
export const LOOP_OPTIONS = [
  "maxAttempts",
  "timeBudgetMs",
  "tokenBudget",
  "retryOn",
  "correction",
  "onAttempt",
  "redact",
] as const;
export const MODEL_OPTIONS = [...LOOP_OPTIONS, "tools", "retryWith", "context"] as const;

/** How a guarded model checks and retries. `withStructuredOutput` takes these too, for its own calls. */
export interface GuardedModelOptions<T = unknown>
  extends Pick<GuardedNodeOptions<unknown, T, unknown>, (typeof LOOP_OPTIONS)[number]> {
  /** Contracts for tools' arguments, by tool name. Other tools are checked by their own schema. */
  readonly tools?: ToolContracts;
  /** The model for attempts 2, 3 and so on. The last of a list serves the rest. */
  readonly retryWith?: ChatModel | readonly ChatModel[];
  /** What the rules get. By default the messages, and under `asNode` the state. */
  readonly context?: (messages: BaseMessage[], config: LangGraphRunnableConfig) => unknown;
}

/** LangChain's options for `withStructuredOutput`, and the guard's. */
export interface GuardedOutputOptions<T = unknown, IncludeRaw extends boolean = false, Input = BaseMessage[]>
  extends GuardedModelOptions<T>,
    Omit<StructuredOutputMethodOptions<IncludeRaw>, "method"> {
  /** One of the client's, or `"prompt"`, which describes the shape in words and suits any model. */
  readonly method?: StructuredOutputMethodOptions["method"];
  /** Asks several times, and accepts a value only when enough samples agree. */
  readonly agree?: AgreeOptions<T> & {
    /** The models for samples 2, 3 and so on. By default each sample asks the guarded model. */
    readonly with?: readonly ChatModel[];
  };
  /** Reads a list that is too long for one reply. `source` gets the messages, or under `asNode` the state. */
  readonly list?: ListOptions<Input, ListSource>;
}

/** How a call ended. A bad reply is never thrown. */
export type GuardedModelResult<T> = GuardResult<T> & {
  /** Spread it into the node's update, to keep the visit in `guards`. Empty outside a graph with that channel. */
  readonly update: { guards?: Guards };
} & (
    | {
        /** The reply was accepted. */
        readonly status: "ok";
        /** The model's message, with any repair to its tool calls. */
        readonly message: AIMessage;
      }
    | {
        /** Why the reply was not accepted whole. */
        readonly status: Exclude<Status, "ok">;
        /** The last rejected message, if there was one, without its tool calls. */
        readonly message: AIMessage | undefined;
      }
  );

/** The options of a guarded node, with a prompt in place of its function and its output. */
export interface AsNodeOptions<State, T, GraphContext extends object = UntypedContext>
  extends Omit<GuardedNodeOptions<State, T, unknown, GraphContext, ListSource>, "output"> {
  /** What the model is asked. The feedback of a retry is added for you. */
  readonly prompt: (
    state: State,
    runtime: LangGraphRunnableConfig<GraphContext>,
  ) => MaybePromise<BaseLanguageModelInput>;
}

/** The two methods that a guarded model adds. `Whole` is the update when `into` is left out. */
export interface GuardedMethods<T, CallOptions, Whole = T> {
  /** As `invoke`, but a bad reply is a result and not an error. */
  safe(input: BaseLanguageModelInput, options?: Partial<CallOptions>): Promise<GuardedModelResult<T>>;
  /** A guarded node that asks this model. `into` turns the accepted value into the state update. */
  asNode<State, Update extends UpdateFor<State, Update>, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<State, T, GraphContext> & {
      readonly into: IntoFunction<State, T, Update, GraphContext>;
    },
  ): GuardedNode<State, Update, GraphContext>;
  /** A `Send` target that asks this model. Its input is the payload, so `into` is checked at the first run. */
  asNode<Input, Key extends string, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<Input, T, GraphContext> & {
      readonly into: Key;
      readonly key: (input: Input) => string;
    },
  ): GuardedNode<Input, Record<Key, T>, GraphContext>;
  /** A guarded node that asks this model. A structured value is the update, and a message is added to `messages`. */
  asNode<State, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<State, T, GraphContext> & { readonly into?: undefined },
  ): GuardedNode<State, Whole, GraphContext>;
  /** A guarded node that asks this model. The accepted value is written to the state key `into`. */
  asNode<State, Key extends KeyFor<State, T>, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<State, T, GraphContext> & { readonly into: Key },
  ): GuardedNode<State, Record<Key, T>, GraphContext>;
}

/** What a guarded model's `withStructuredOutput` gives. */
export type GuardedOutput<T, Result = T> = Runnable<BaseLanguageModelInput, Result> &
  GuardedMethods<T, RunnableConfig>;

/** What LangChain gives for a schema that has no type. */
type Untyped = ToolCall["args"];

interface GuardedModelMethods<CallOptions extends BaseChatModelCallOptions>
  extends GuardedMethods<AIMessage, CallOptions, Record<"messages", AIMessage[]>> {
  /** The model with these tools. It gives a message only when every call in it is valid. */
  bindTools(tools: BindToolsInput[], options?: Partial<CallOptions>): GuardedModel<CallOptions>;
  /** Gives the accepted value, or throws `GuardError`. It takes a schema, a JSON Schema or a contract. */
  withStructuredOutput<T = Untyped, Input = BaseMessage[]>(
    schema: SchemaOrContract<T, never> | object,
    options?: GuardedOutputOptions<NoInfer<T>, false, Input>,
  ): GuardedOutput<T>;
  /** Gives the message too. As in LangChain, `parsed` is null after a bad reply, though its type does not say so. */
  withStructuredOutput<T = Untyped, Input = BaseMessage[]>(
    schema: SchemaOrContract<T, never> | object,
    options: GuardedOutputOptions<NoInfer<T>, true, Input>,
  ): GuardedOutput<T, { raw: BaseMessage; parsed: T }>;
}

/** A chat model that checks each reply, and asks again with feedback. */
export type GuardedModel<CallOptions extends BaseChatModelCallOptions = BaseChatModelCallOptions> =
  GuardedModelMethods<CallOptions> & BaseChatModel<CallOptions, AIMessageChunk>;
