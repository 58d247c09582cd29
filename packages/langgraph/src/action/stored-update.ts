import { MemorySaver } from "@langchain/langgraph";
import { isPlainObject } from "#engine";
import { isRealCommand } from "../langgraph-internals.js";

/** The checkpoints' own serialiser, so that a duplicate gets back the messages that the effect returned. */
const { serde } = new MemorySaver();

/** Never throws for a wrong update: the effect has run, and that must be recorded first. */
export async function saveUpdate(update: unknown): Promise<string> {
  const fields = isRealCommand(update) ? Object.fromEntries(update._updateAsTuples()) : update;
  // Another thread may get this update, and its history is its own.
  const { guards: _guards, ...kept } = isPlainObject(fields) ? fields : {};
  const [, bytes] = await serde.dumpsTyped(kept);
  return new TextDecoder().decode(bytes);
}

export async function loadUpdate(result: string, key: string): Promise<unknown> {
  const update: unknown = await serde.loadsTyped("json", result).catch(() => undefined);
  if (isPlainObject(update)) return update;
  throw new Error(
    `The effect under the key ${key} has run, but its update held something that cannot be stored, such as a bigint.`,
  );
}
