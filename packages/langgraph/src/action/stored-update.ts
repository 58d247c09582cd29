import { MemorySaver } from "@langchain/langgraph";
import { canonicalJson, isPlainObject } from "#engine";
import { isRealCommand, writesOf } from "../compat/task.js";

/** The checkpoints' own serialiser, so that a duplicate gets back the messages that the effect returned. */
const { serde } = new MemorySaver();

/**
 * Never throws for a wrong update: the effect has run, and that must be recorded first.
 * One that no checkpoint could hold is kept as a JSON string, for a person to read.
 */
export async function saveUpdate(update: unknown): Promise<string> {
  try {
    const fields = isRealCommand(update) ? Object.fromEntries(writesOf(update)) : update;
    // Another thread may get this update, and its history is its own.
    const { guards: _guards, ...kept } = isPlainObject(fields) ? fields : {};
    const [, bytes] = await serde.dumpsTyped(kept);
    const result = new TextDecoder().decode(bytes);
    return isWhole(result) ? result : JSON.stringify(canonicalJson(kept));
  } catch (error) {
    return JSON.stringify(String(error));
  }
}

/** The serialiser does not throw: it gives a string in place of the whole update. */
export function isWhole(result: string): boolean {
  return result.startsWith("{");
}

export async function loadUpdate(result: string, key: string): Promise<unknown> {
  const update: unknown = await serde.loadsTyped("json", result).catch(() => undefined);
  if (isPlainObject(update)) return update;
  throw unstorableUpdate(key);
}

export function unstorableUpdate(key: string): Error {
  return new Error(
    `The effect under the key ${key} has run, but its update held something that cannot be stored, such as a bigint. To go on, set the key's result in the ledger to the update as a JSON object.`,
  );
}
