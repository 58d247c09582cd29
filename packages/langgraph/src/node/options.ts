import type { AIMessage, BaseMessage, BaseMessageLike } from "@langchain/core/messages";
import type { Command, LangGraphRunnableConfig } from "@langchain/langgraph";
import type { GuardError, SetAsideItem } from "#core";
import type { ListSource, LoopOptions, MaybePromise, SchemaOrContract } from "#engine";
import type { NodeAttempt } from "../messages/attempt-messages.js";
import type { Guards, Version } from "../state/visit.js";

/** What LangGraph takes a graph's context to be when nothing gives it a type. */
export type UntypedContext = NonNullable<LangGraphRunnableConfig["context"]>;

/**
 * The second argument of a guarded node's function: LangGraph's usual one, with the attempt. `GraphContext`
 * is the type of `runtime.context`.
 */
export interface GuardedRuntime<GraphContext extends object = UntypedContext, Source = string>
  extends LangGraphRunnableConfig<GraphContext> {
  /** Which attempt this is, and the feedback on the last one. */
  readonly attempt: NodeAttempt<Source>;
  /** Aborts with the graph, or when the time budget runs out. */
  readonly signal: AbortSignal;
}

export type NodeFunction<State, GraphContext extends object = UntypedContext, Source = string> = (
  state: State,
  runtime: GuardedRuntime<GraphContext, Source>,
) => unknown;

/** How a guarded node checks and retries. `Context` is what the rules get, and `GraphContext` is the graph's. */
export interface GuardedNodeOptions<
  State,
  T,
  Context = State,
  GraphContext extends object = UntypedContext,
  Source extends ListSource = string,
> extends Omit<LoopOptions<State, T, Context, LangGraphRunnableConfig<GraphContext>, Source>, "output"> {
  /** What a reply must be: a schema or a contract, or a function that picks one for each run. */
  readonly output: SchemaOrContract<T, Context> | OutputFunction<NoInfer<State>, T, Context, GraphContext>;
  /**
   * Makes an error that the function throws end the visit with the status `error`, for `onFail` and the
   * routes. Interrupts and aborts still pass through. Default `false`.
   */
  readonly catchErrors?: boolean;
  /** The node's name when it is called outside a graph. In a graph, the graph names it. */
  readonly name?: string;
  /** For a `Send` target: names the item, which gets its own place in `guards`. */
  readonly key?: (input: State) => string;
  /**
   * Gives the version of the record that the value is about, when the visit begins. An `actionNode` compares
   * it with its `currentVersion`, so that it does not act on a record that has changed.
   */
  readonly version?: (state: State, runtime: LangGraphRunnableConfig<GraphContext>) => MaybePromise<Version>;
  /**
   * Keeps secrets out of history. It is applied to whatever came from the model before that is stored in
   * `guards`.
   */
  readonly redact?: (text: string) => string;
  /**
   * Gives the state update for a visit that ends with no accepted value, in place of throwing `GuardError`.
   */
  readonly onFail?: (error: GuardError, state: State) => MaybePromise<object | undefined | void>;
}

export type OutputFunction<State, T, Context, GraphContext extends object = UntypedContext> = (
  state: State,
  runtime: LangGraphRunnableConfig<GraphContext>,
) => MaybePromise<SchemaOrContract<T, Context>>;

export type IntoFunction<State, T, Update, GraphContext extends object = UntypedContext> = (
  value: T,
  state: State,
  accepted: {
    /** The model's message, with any repair to its tool call. */
    readonly message: AIMessage;
    /** LangGraph's usual second argument, with the store, the context and the writer. */
    readonly runtime: LangGraphRunnableConfig<GraphContext>;
    /** Under `list.setAside`: the items that the value lacks. Empty unless the status is `incomplete`. */
    readonly setAside: readonly SetAsideItem[];
  },
) => MaybePromise<Update>;

/** The keys of the state that can take the value. */
export type KeyFor<State, T> = unknown extends State
  ? string
  : {
      [Key in keyof State & string]: [T] extends [State[Key] | ItemOf<State[Key]>] ? Key : never;
    }[keyof State & string];

/**
 * What a list's reducer may take. A state's type does not show its reducers, and `addNode` does not check an async
 * node's update. So to allow any value would leave every key unchecked.
 */
type ItemOf<Held> = Held extends readonly (infer Item)[]
  ? Item | ([Item] extends [BaseMessage] ? BaseMessageLike | readonly BaseMessageLike[] : never)
  : never;

/** An update with no key that the state lacks. Without `guards`, `State` is only a part of the state. */
export type UpdateFor<State, Update> = State extends { guards: unknown }
  ? Command | { [Key in keyof Update]: Key extends keyof State ? unknown : never }
  : object;

/** A node for `addNode`. Its update holds the accepted value, and the visit in `guards`. */
export type GuardedNode<State, Update, GraphContext extends object = UntypedContext> = (
  state: State,
  config?: LangGraphRunnableConfig<GraphContext>,
) => Promise<
  Partial<Update> & {
    /** This visit, with its status and attempts, under the node's name. */
    guards: Guards;
  }
>;
