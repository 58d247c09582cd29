import { AIMessage } from "@langchain/core/messages";
import type { Command } from "@langchain/langgraph";
import { isPlainObject, operationsIn, toArrival } from "#engine";
import { isRealCommand } from "../langgraph-internals.js";
import type { Answer } from "../model/answer.js";
import type { ModelWatcher } from "../model/model-watcher.js";
import { readMessage } from "../model/read-message.js";
import { readReturn } from "../model/read-return.js";
import { findLiveShapes } from "../state/find-live-shapes.js";
import type { Execution } from "./execution.js";

/** A reply, with what the function returned around it. Those parts take effect only on acceptance. */
export interface Proposal extends Answer {
  /** The keys of an update that the function built and the schema does not name. */
  readonly ownKeys?: Record<string, unknown>;
  readonly command?: Command;
}

/** Sorts what a function returned into the reply, which is checked, and the rest. */
export function toProposal(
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
  const result: unknown = command ? (update ?? {}) : returned;
  const { into } = definition.options;
  const named = definition.plan.output.target.keys;

  if (typeof into === "string" && isPlainObject(result) && Object.hasOwn(result, into) && !named?.has(into)) {
    const { [into]: value, ...others } = result;
    const ownKeys = Object.fromEntries(
      Object.entries(others).filter(([key, other]) => !mayBeTheModels(key, other, watcher)),
    );
    // With other data beside it, this may be a reply that the function has parsed, and is read as one.
    if (command || (named && !Object.values(others).some(isData)))
      return { ...readReturn(value, watcher), ownKeys, command };
  }

  const answer = readReturn(result, watcher);
  const value = answer.arrival.parsed?.value;
  if (into !== undefined || !named || !isPlainObject(value)) return { ...answer, command };
  if (definition.plan.correction === "patch" && operationsIn(value)) return { ...answer, command };
  const isOwn = (key: string): boolean => !named.has(key) && !mayBeTheModels(key, value[key], watcher);
  const entries = Object.entries(value);
  const own = entries.filter(([key]) => isOwn(key));
  if (own.length === 0) return { ...answer, command };
  const checked = Object.fromEntries(entries.filter((entry) => !own.includes(entry)));
  return {
    ...answer,
    arrival: { ...answer.arrival, ...toArrival(checked) },
    ownKeys: Object.fromEntries(own),
    command,
  };
}

/** What `into` may add to a conversation is the value that a patch made, not the patch. */
export function asWhole(proposal: Proposal, content: string): Proposal {
  const { id, name, response_metadata, usage_metadata } = proposal.message ?? {};
  const message = new AIMessage({ id, name, response_metadata, usage_metadata, content });
  return { ...proposal, message };
}

/** An update may be a parsed reply, or have one spread into it. Such a key goes to the schema with the rest. */
function mayBeTheModels(key: string, value: unknown, { calls }: ModelWatcher): boolean {
  if (!isData(value)) return false;
  if (findLiveShapes(value).length > 0) return true;
  return calls.some(({ message }) => writesKey(readMessage(message).text, key));
}

function writesKey(reply: string, key: string): boolean {
  // An escape could spell the key without its letters being in the text.
  const text = reply.replace(/\\u([\da-f]{4})/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  const escaped = key.replace(/[^\w]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return new RegExp(`(?<!\\w)${escaped}[\\\\"'\`”’]*\\s*[:：]`).test(text);
}

/** Not a message, or a list of them, which only the function can have made. */
function isData(value: unknown): boolean {
  return [value]
    .flat()
    .every((item) => typeof item !== "object" || item === null || Array.isArray(item) || isPlainObject(item));
}
