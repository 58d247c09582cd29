import type { AIMessage } from "@langchain/core/messages";
import type { Command } from "@langchain/langgraph";
import type { Issue } from "#core";
import { canonicalJson, isPlainObject, type ModelReply } from "#engine";
import { readCall } from "../providers/read-call.js";
import { findLiveShapes } from "../state/storable.js";
import type { ModelWatcher } from "../watch/model-watcher.js";
import { type Answer, isAiMessage, readReturn } from "../watch/read-return.js";
import { disagreements } from "./disagreements.js";
import type { Execution } from "./execution.js";
import { isRouting, toWrites, type Write } from "./writes.js";

/** A reply, with what the function returned around it. Those parts take effect only on acceptance. */
export interface Proposal extends Answer {
  /** Each of the function's writes to `messages`. */
  readonly messages?: readonly unknown[];
  readonly command?: Command | undefined;
  readonly followsToolResult?: boolean;
  /** What is handed on in place of `message`, once streams have been shown it. */
  readonly accepted?: AIMessage;
}

/** What a function returned, taken apart. */
interface Parts extends Pick<Proposal, "command"> {
  /** What the contract checks. */
  readonly checked: unknown;
  readonly messages: readonly unknown[];
  /** The keys beside `into` in an update that is checked at that key. */
  readonly otherKeys: readonly string[];
}

export function toProposal(returned: unknown, watcher: ModelWatcher, execution: Execution): Proposal {
  const { plan, options } = execution.definition;
  const { checked, messages, otherKeys, command } = takeApart(returned, watcher, execution);
  const written = messages.flat().filter(isAiMessage);
  // A call's arguments beside its message stand for that message, so no other call in it is stored unchecked.
  const caller = written.find(({ tool_calls = [] }) =>
    tool_calls.some(({ args }) => isSameJson(args, checked)),
  );
  const { reply, message: source } = readReturn(caller ?? checked, watcher, plan.output);
  const isBuilt = reply.form === "value";
  // Its own message is rebuilt from the accepted value. A route, or another message's call, cannot be.
  const hasOtherCall = written.some((message) => message !== source && message.tool_calls?.length);
  const hasRoute = [command?.goto ?? []].flat().length > 0;

  const vet: ModelReply["vet"] = async (fit) => [
    ...((await reply.vet?.(fit)) ?? []),
    ...[...otherKeys, ...(isBuilt && options.into === undefined ? droppedKeys(fit.warnings) : [])].map(
      notInContract,
    ),
    ...(hasRoute || hasOtherCall ? disagreements(checked, fit, plan.output.format, hasOtherCall) : []),
  ];
  const needsVet = isBuilt || hasRoute || hasOtherCall || otherKeys.length > 0;
  const message = source ?? written.at(-1);
  const isProse = isBuilt && written.length === 1 && !hasOtherCall;
  return {
    reply: {
      ...reply,
      ...(needsVet && { vet }),
      ...(isProse && { text: (message as AIMessage).text, form: "prose" }),
    },
    message,
    messages,
    command,
    followsToolResult: watcher.followsToolResult,
  };
}

function takeApart(returned: unknown, watcher: ModelWatcher, { definition, node, routed }: Execution): Parts {
  const whole = { checked: returned, messages: [], otherKeys: [] };
  const { into } = definition.options;
  const named = definition.plan.output.target.keys;
  if (Array.isArray(returned) && returned.some(isAiMessage))
    throw new TypeError(`"${node}" returned a list of messages. Return the one that holds the answer.`);
  if (!isRouting(returned) && !isUpdate(returned, watcher, into, named)) return whole;

  const { writes, command } = toWrites(node, returned);
  if (command && routed) {
    throw new TypeError(
      `"${node}" returned a Command, but its retry edges do the routing. ` +
        "Return the value, and pick the next node with ok: { to, choose }.",
    );
  }
  const isMessages = ([key]: Write): boolean => key === "messages" && into !== key && !named?.has(key);
  const messages = writes.filter(isMessages).map(([, value]) => value);
  const rest = writes.filter((write) => !isMessages(write));
  if (!messages.flat().every(isOwnMessage)) {
    if (!watcher.calls.some((call) => readCall(call).text.includes("messages"))) throw plainMessage(node);
    return { checked: Object.fromEntries(rest), messages: [], otherKeys: ["messages"] };
  }
  const update = Object.fromEntries(rest);
  if (Object.keys(update).length < rest.length || rest.some(([, value]) => isOverwrite(value))) {
    throw new TypeError(
      `"${node}" writes a key twice, or with Overwrite, so there is no one value to check. Return the value, and make those writes in into.`,
    );
  }
  if (rest.length === 0 && (into !== undefined || (command && !command.update))) {
    throw new TypeError(
      `"${node}" returned an update with no value to check. Return the model's message, and write messages or a Command in into.`,
    );
  }
  if (typeof into !== "string" || !Object.hasOwn(update, into) || named?.has(into))
    return { ...whole, checked: update, messages, command };
  const { [into]: checked, ...others } = update;
  return { checked, messages, otherKeys: Object.keys(others), command };
}

/** Whether an object is a state update, and not just the value. */
function isUpdate(
  returned: unknown,
  { parsers }: ModelWatcher,
  into: unknown,
  named: ReadonlySet<string> | undefined,
): boolean {
  if (!isPlainObject(returned)) return false;
  if (typeof into === "string" && Object.hasOwn(returned, into) && named && !named.has(into))
    return !Object.keys(returned).some((key) => named.has(key));
  if (Object.values(returned).some(isOverwrite)) return true;
  if (!Object.hasOwn(returned, "messages") || parsers.sourceOf(returned)) return false;
  return into === undefined || [returned.messages].flat().some(isInstance);
}

/** A parsed reply may have a key "messages" too. As plain data it may add the model's own words, and no more. */
function isOwnMessage(message: unknown): boolean {
  if (message === undefined || isInstance(message)) return true;
  // Not with an id, by which it would replace another.
  const { role, content, name: _name, ...more } = Object(message) as Record<string, unknown>;
  const isText =
    typeof content === "string" || (Array.isArray(content) && findLiveShapes(content).length === 0);
  return (role === "assistant" || role === "ai") && isText && Object.keys(more).length === 0;
}

/** For messages that no watched reply has named, so that they are the function's own. */
function plainMessage(node: string): TypeError {
  return new TypeError(
    `"${node}" returned a message as plain data, which a model could have written. ` +
      'Only { role: "assistant", content } is taken so. Use a message class, such as HumanMessage, or write it in into.',
  );
}

function isSameJson(one: unknown, other: unknown): boolean {
  return isPlainObject(other) && canonicalJson(one) === canonicalJson(other);
}

/** No parsed reply holds one. */
function isInstance(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isPlainObject(value);
}

function isOverwrite(value: unknown): boolean {
  return isInstance(value) && "__overwrite__" in (value as object);
}

function droppedKeys(warnings: readonly Issue[]): string[] {
  return warnings.flatMap(({ code, path }) =>
    code === "unknown-key" && path.length === 1 ? String(path[0]) : [],
  );
}

/** Whether the function or the model put it there cannot be known, so it is neither written nor dropped. */
function notInContract(key: string): Issue {
  return {
    code: "not-in-contract",
    path: [key],
    message: "this key is not in the contract",
    suggestion: "leave it out; if the node's function writes it, name it in the schema or write it in `into`",
  };
}
