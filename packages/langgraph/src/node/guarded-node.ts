import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { ContextCheck, ListSource } from "#engine";
import { ambientConfig } from "../compat/ambient-config.js";
import { channelsOf, isTaskInput } from "../compat/task.js";
import { defineNode, type Definition, tagNode } from "./definition.js";
import type {
  GuardedNode,
  GuardedNodeOptions,
  IntoFunction,
  KeyFor,
  NodeFunction,
  UntypedContext,
  UpdateFor,
} from "./options.js";
import { runNode } from "./run-node.js";

type Options<State, T, Context, GraphContext extends object, Source extends ListSource> = GuardedNodeOptions<
  State,
  T,
  Context,
  GraphContext,
  Source
> &
  ContextCheck<NoInfer<State>, NoInfer<Context>>;

/**
 * Wraps a node that asks a model, and calls it again with feedback until a reply is accepted. `into` turns
 * the accepted value into the state update.
 *
 * @example
 * const triage = guardedNode(
 *   (state: State, { attempt }) => model.invoke([state.ticket, ...attempt.messages]),
 *   { output: Route, into: ({ team }) => ({ team }) },
 * );
 */
export function guardedNode<
  State,
  T,
  Update extends UpdateFor<State, Update>,
  Context,
  GraphContext extends object = UntypedContext,
  Source extends ListSource = string,
>(
  fn: NodeFunction<State, GraphContext, Source>,
  options: Options<State, T, Context, GraphContext, Source> & {
    /** Turns the accepted value into the state update. */
    readonly into: IntoFunction<State, T, Update, GraphContext>;
  },
): GuardedNode<State, Update, GraphContext>;
/**
 * Wraps a `Send` target that asks a model, and calls it again with feedback until a reply is accepted. Its
 * input is the payload, so `into` is checked at the first run.
 *
 * @example
 * const triage = guardedNode(
 *   (ticket: { id: string; text: string }, { attempt }) => model.invoke([ticket.text, ...attempt.messages]),
 *   { output: Route, key: (ticket) => ticket.id, into: "routes" },
 * );
 */
export function guardedNode<
  Input,
  T,
  Key extends string,
  Context,
  GraphContext extends object = UntypedContext,
  Source extends ListSource = string,
>(
  fn: NodeFunction<Input, GraphContext, Source>,
  options: Options<Input, T, Context, GraphContext, Source> & {
    /** The state key that each item's accepted value is written to. It needs a reducer that gathers them. */
    readonly into: Key;
    /** Names the item, which gets its own place in `guards`. */
    readonly key: (input: Input) => string;
  },
): GuardedNode<Input, Record<Key, T>, GraphContext>;
/**
 * Wraps a node that asks a model, and calls it again with feedback until a reply is accepted. The accepted
 * value is the state update.
 *
 * @example
 * const triage = guardedNode(
 *   (state: State, { attempt }) => model.invoke([state.ticket, ...attempt.messages]),
 *   { output: z.object({ team: z.enum(["billing", "delivery"]) }) },
 * );
 */
export function guardedNode<
  State,
  T extends object,
  Context,
  GraphContext extends object = UntypedContext,
  Source extends ListSource = string,
>(
  fn: NodeFunction<State, GraphContext, Source>,
  options: Options<State, T, Context, GraphContext, Source> & {
    /** Where the accepted value goes. Left out, the value itself is the state update. */
    readonly into?: undefined;
  },
): GuardedNode<State, T, GraphContext>;
/**
 * Wraps a node that asks a model, and calls it again with feedback until a reply is accepted. The accepted
 * value is written to the state key `into`.
 *
 * @example
 * const triage = guardedNode(
 *   (state: State, { attempt }) => model.invoke([state.ticket, ...attempt.messages]),
 *   { output: Route, into: "route" },
 * );
 */
export function guardedNode<
  State,
  T,
  Key extends KeyFor<State, T>,
  Context,
  GraphContext extends object = UntypedContext,
  Source extends ListSource = string,
>(
  fn: NodeFunction<State, GraphContext, Source>,
  options: Options<State, T, Context, GraphContext, Source> & {
    /** The state key that the accepted value is written to. */
    readonly into: Key;
  },
): GuardedNode<State, Record<Key, T>, GraphContext>;
export function guardedNode(fn: Definition["fn"], options: Definition["options"]): unknown {
  return toNode(defineNode(fn, options));
}

export function toNode(definition: Definition): unknown {
  return tagNode(definition, (state: unknown, given?: LangGraphRunnableConfig) => {
    const config = given ?? ambientConfig();
    // A graph calls its own node with that task's input and config.
    const isHelper = !(given && isTaskInput(config, state)) && channelsOf(config) !== undefined;
    return runNode(definition, state, config, { isHelper });
  });
}
