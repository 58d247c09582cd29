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

/** An option that is `undefined` is not given, and leaves the model's own in force. */
export function stated<Options extends object>(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;
}

/** How a guarded model checks and retries. `withStructuredOutput` takes these too, for its own calls. */
export interface GuardedModelOptions<T = unknown>
  extends Pick<GuardedNodeOptions<unknown, T, unknown>, (typeof LOOP_OPTIONS)[number]> {
  /**
   * Contracts for tools' arguments, by tool name, or a function of the name. Other tools are checked by their
   * own schema.
   */
  readonly tools?: ToolContracts;
  /**
   * Another model, such as a stronger one, for attempts 2, 3 and so on. The last of a list serves the rest.
   * By default the same model is asked again.
   */
  readonly retryWith?: ChatModel | readonly ChatModel[];
  /**
   * Gives what the rules get as their second argument. By default the messages, and under `asNode` the state.
   */
  readonly context?: (messages: BaseMessage[], config: LangGraphRunnableConfig) => unknown;
}

/** LangChain's options for `withStructuredOutput`, and the guard's. */
export interface GuardedOutputOptions<T = unknown, IncludeRaw extends boolean = false, Input = BaseMessage[]>
  extends GuardedModelOptions<T>,
    Omit<StructuredOutputMethodOptions<IncludeRaw>, "method"> {
  /**
   * How the model is asked for the shape: one of the client's methods, or `"prompt"`, which describes it in
   * words and suits any model.
   */
  readonly method?: StructuredOutputMethodOptions["method"];
  /** Asks several times, and accepts a value only when enough samples agree. */
  readonly agree?: AgreeOptions<T> & {
    /** The models for samples 2, 3 and so on. By default each sample asks the guarded model. */
    readonly with?: readonly ChatModel[];
  };
  /** Reads a list that is too long for one reply. `source` gets the messages, or under `asNode` the state. */
  readonly list?: ListOptions<Input, ListSource>;
}

/**
 * What a guarded model's `safe()` gives: the value or the error, with the message and every attempt. Check
 * `status` first.
 */
export type GuardedModelResult<T> = GuardResult<T> & {
  /** Spread it into the node's update, to keep the visit in `guards`. Empty outside a graph with that channel. */
  readonly update: {
    /** This call's visit, under the name of the node that made it. */
    guards?: Guards;
  };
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
  /**
   * As `invoke`, but a bad reply is a result and not an error.
   *
   * @example
   * const result = await model.withStructuredOutput(Route).safe("I was charged twice.");
   * console.log(result.status === "ok" ? result.value : result.error.issues);
   */
  safe(input: BaseLanguageModelInput, options?: Partial<CallOptions>): Promise<GuardedModelResult<T>>;
  /**
   * Makes a guarded node that asks this model. `into` turns the accepted value into the state update.
   *
   * @example
   * const triage = model.withStructuredOutput(Route).asNode({
   *   prompt: (state: State) => state.ticket,
   *   into: ({ team }) => ({ team }),
   * });
   */
  asNode<State, Update extends UpdateFor<State, Update>, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<State, T, GraphContext> & {
      /** Turns the accepted value into the state update. */
      readonly into: IntoFunction<State, T, Update, GraphContext>;
    },
  ): GuardedNode<State, Update, GraphContext>;
  /**
   * Makes a `Send` target that asks this model. Its input is the payload, so `into` is checked at the first
   * run.
   *
   * @example
   * const triage = model.withStructuredOutput(Route).asNode({
   *   prompt: (ticket: { id: string; text: string }) => ticket.text,
   *   key: (ticket) => ticket.id,
   *   into: "routes",
   * });
   */
  asNode<Input, Key extends string, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<Input, T, GraphContext> & {
      /**
       * The state key that each item's accepted value is written to. It needs a reducer that gathers them.
       */
      readonly into: Key;
      /** Names the item, which gets its own place in `guards`. */
      readonly key: (input: Input) => string;
    },
  ): GuardedNode<Input, Record<Key, T>, GraphContext>;
  /**
   * Makes a guarded node that asks this model. A structured value is the update, and a message is added to
   * `messages`.
   *
   * @example
   * const answer = model.asNode({ prompt: (state: State) => state.messages });
   */
  asNode<State, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<State, T, GraphContext> & {
      /** Where the value goes. Left out, a structured value is the update, and a message joins `messages`. */
      readonly into?: undefined;
    },
  ): GuardedNode<State, Whole, GraphContext>;
  /**
   * Makes a guarded node that asks this model. The accepted value is written to the state key `into`.
   *
   * @example
   * const triage = model
   *   .withStructuredOutput(Route)
   *   .asNode({ prompt: (state: State) => state.ticket, into: "route" });
   */
  asNode<State, Key extends KeyFor<State, T>, GraphContext extends object = UntypedContext>(
    options: AsNodeOptions<State, T, GraphContext> & {
      /** The state key that the accepted value is written to. */
      readonly into: Key;
    },
  ): GuardedNode<State, Record<Key, T>, GraphContext>;
}

/**
 * What a guarded model's `withStructuredOutput` gives: a runnable for the accepted value, with `safe` and
 * `asNode`.
 */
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
  ): GuardedOutput<
    T,
    {
      /** The model's message. */
      raw: BaseMessage;
      /** The accepted value, or null when no reply was accepted. */
      parsed: T;
    }
  >;
}

/** A chat model that checks each reply, and asks again with feedback. */
export type GuardedModel<CallOptions extends BaseChatModelCallOptions = BaseChatModelCallOptions> =
  GuardedModelMethods<CallOptions> & BaseChatModel<CallOptions, AIMessageChunk>;
