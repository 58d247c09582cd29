import { sha256 } from "@langchain/core/utils/hash";
import { canonicalJson } from "#engine";

/** The same before and after a checkpoint, which turns dates into strings. */
export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
