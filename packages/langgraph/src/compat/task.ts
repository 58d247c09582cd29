// What a running node knows of its task, and LangGraph does not document. The graph tests pin each part.
import { type Command, interrupt, isCommand, type LangGraphRunnableConfig } from "@langchain/langgraph";

/** For a private part that is not there. Going on without it would give wrong results in silence. */
export function unsupportedVersion(need: string): Error {
  return new Error(
    `guarded-node cannot ${need} on the installed version of @langchain/langgraph. ` +
      "It is tested up to version 1.7.5, and back to 1.2.0: install one of those, or upgrade guarded-node.",
  );
}

/** A running node's view of the graph's whole state, past its `input` schema or its `Send` payload. */
export interface Channels {
  has(channel: string): boolean;
  read(channel: string): unknown;
  /** The tasks that the node runs in, as `name:id`: one for each enclosing graph, and last its own. */
  readonly tasks: readonly string[];
}

/** Nothing when the node was called directly, or by the functional API, which has no state. */
export function channelsOf(config: LangGraphRunnableConfig): Channels | undefined {
  const read: ((channel: string) => unknown) | undefined = config.configurable?.__pregel_read;
  const taskId: unknown = config.executionInfo?.taskId ?? config.configurable?.__pregel_task_id;
  if (!read && taskId && config.metadata?.langgraph_step !== undefined)
    throw unsupportedVersion("read the graph's state");
  if (!read) return undefined;
  const has = (channel: string): boolean => {
    try {
      read(channel);
      return true;
    } catch {
      return false;
    }
  };
  const namespace: string = config.configurable?.checkpoint_ns ?? "";
  // A bare number counts the graphs that one task has invoked.
  const tasks = namespace.split("|").filter((part) => !/^\d*$/.test(part));
  return has("guards") || !has("__previous__") ? { has, read, tasks } : undefined;
}

/** Which of its step's `Send`s has started the running node, if one has. */
export function sendIndexOf(config: LangGraphRunnableConfig): number | undefined {
  const path = config.metadata?.langgraph_path;
  return Array.isArray(path) && path[0] === "__pregel_push" && typeof path[1] === "number"
    ? path[1]
    : undefined;
}

/** Whether this is what LangGraph gave the running node, or the first argument of the running `task()`. */
export function isTaskInput(config: LangGraphRunnableConfig, input: unknown): boolean {
  const given: unknown = config.configurable?.__pregel_scratchpad?.currentTaskInput;
  return given === input || (Array.isArray(given) && given[0] === input);
}

/** Several channels as they stood when the step began. */
export function readChannels(
  config: LangGraphRunnableConfig,
  keys: readonly string[],
): Record<string, unknown> {
  return channelsOf(config) ? config.configurable?.__pregel_read(keys) : {};
}

/** An object that lives as long as the task, through the reruns of a `retryPolicy`. */
export function taskNotes(config: LangGraphRunnableConfig): Record<symbol, unknown> {
  return config.configurable?.__pregel_scratchpad ?? {};
}

/** `isCommand` goes by a field, which a model could write too. */
export function isRealCommand(value: unknown): value is Command {
  return isCommand(value) && typeof value._updateAsTuples === "function";
}

/** A key may come more than once. */
export function writesOf(command: Command): [key: string, value: unknown][] {
  return command.update ? command._updateAsTuples() : [];
}

/** Adds to the running task's writes, beside whatever its node returns. */
export function writeToChannels(
  config: LangGraphRunnableConfig,
  update: Readonly<Record<string, unknown>>,
): void {
  config.configurable?.__pregel_send(Object.entries(update));
}

/** Has `node` run in the next step, from a task whose own edges will not fire. */
export function triggerNode(config: LangGraphRunnableConfig, node: string): void {
  writeToChannels(config, { [`branch:to:${node}`]: null });
}

/**
 * `interrupt()`, giving the last answer to this pause. After an error, or at an earlier checkpoint, LangGraph
 * would replay the first, and act on an approval that has since been withdrawn.
 */
export function latestResume(config: LangGraphRunnableConfig, request: unknown): unknown {
  let answer: unknown = interrupt(request);
  const pad: { resume?: unknown; interruptCounter?: unknown; nullResume?: unknown } = taskNotes(config);
  if (!Array.isArray(pad.resume) || typeof pad.interruptCounter !== "number")
    throw unsupportedVersion("tell which answer to a pause is the latest");
  while (pad.resume.length > pad.interruptCounter + 1 || (pad.nullResume ?? undefined) !== undefined)
    answer = interrupt(request);
  return answer;
}
