import type { AIMessage } from "@langchain/core/messages";
import { type Command, isCommand, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { type Attempt, parseJson } from "#core";
import { type Arrival, isPlainObject, type Progress, toArrival } from "#engine";
import { withMessages } from "../model/attempt-messages.js";
import { ModelWatcher } from "../model/model-watcher.js";
import { readMessage } from "../model/read-message.js";
import { type Answer, readError, readReturn } from "../model/read-return.js";
import { runAsChild } from "../model/run-as-child.js";
import type { Execution } from "./execution.js";

/** A reply, with what the function returned around it. Those parts take effect only on acceptance. */
export interface Proposal extends Answer {
  /** The keys of an update that the function built and the schema does not name. */
  readonly ownKeys?: Record<string, unknown>;
  readonly command?: Command;
}

/** Calls the node's function for one attempt. */
export function ask(
  execution: Execution,
  attempt: Attempt,
  signal: AbortSignal,
  progress: Progress,
): Promise<Proposal> {
  const { definition, state, config, node, id } = execution;
  const watcher = new ModelWatcher();
  const child = {
    name: `${node} attempt ${attempt.number}`,
    metadata: { guard_attempt_id: `${id}:${attempt.number}` },
    signal,
    handler: watcher,
  };
  return runAsChild(config, child, async (childConfig: LangGraphRunnableConfig) => {
    let returned: unknown;
    try {
      returned = await definition.fn(state, {
        ...childConfig,
        signal,
        attempt: withMessages(attempt, progress),
      });
    } catch (error) {
      const answer = readError(error, watcher);
      if (!answer) throw error;
      return answer;
    }
    return toProposal(returned, watcher, execution);
  });
}

function toProposal(
  returned: unknown,
  watcher: ModelWatcher,
  { definition, node, routed }: Execution,
): Proposal {
  const command = isRealCommand(returned) ? returned : undefined;
  if (command && routed) {
    throw new Error(
      `"${node}" returned a Command, but its retry edges do the routing. ` +
        "Return the value, and pick the next node with ok: { to, choose }.",
    );
  }
  const update = Array.isArray(command?.update) ? Object.fromEntries(command.update) : command?.update;
  const answer = readReturn(command ? (update ?? {}) : returned, watcher);
  const value = answer.arrival.parsed?.value;
  const named = definition.plan.output.target.keys;
  if (definition.options.into !== undefined || !named || !isPlainObject(value)) return { ...answer, command };

  const others = Object.keys(value).filter((key) => !named.has(key));
  const own = new Set(others.length > 0 ? notWrittenBy(watcher.calls, others, value) : []);
  if (own.size === 0) return { ...answer, command };
  const part = (isOwn: boolean): Record<string, unknown> =>
    Object.fromEntries(Object.entries(value).filter(([key]) => own.has(key) === isOwn));
  const arrival: Arrival = { ...answer.arrival, ...toArrival(part(false)) };
  return { ...answer, arrival, ownKeys: part(true), command };
}

/** An update may be a parsed reply, or have one spread into it. The reply's keys are not the function's. */
function notWrittenBy(
  calls: readonly { message: AIMessage }[],
  keys: string[],
  update: Record<string, unknown>,
): string[] {
  const replies = calls.map(({ message }) => parseJson(readMessage(message).text));
  const written = replies.map((verdict) => Object(verdict.ok ? verdict.value : verdict.partial));
  return keys.filter((key) => !written.some((reply) => Object.hasOwn(reply, key) && isData(update[key])));
}

/** Not a message, or a list of them, which only the function can have made. */
function isData(value: unknown): boolean {
  return [value]
    .flat()
    .every((item) => typeof item !== "object" || item === null || Array.isArray(item) || isPlainObject(item));
}

/** `isCommand` goes by a field, which a model could write too. */
export function isRealCommand(value: unknown): value is Command {
  return isCommand(value) && typeof value._updateAsTuples === "function";
}
