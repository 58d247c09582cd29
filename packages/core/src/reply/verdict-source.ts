import type { Verdict } from "../types/verdict.js";
import type { Reply } from "./reply.js";

const SOURCE = Symbol.for("guarded-node.source");

/** Lets a guarded function return this verdict: the loop can tell it from a value, and sees the text. */
export function withSource<T>(verdict: Verdict<T>, source: Reply): Verdict<T> {
  return Object.defineProperty(verdict, SOURCE, { value: source, configurable: true });
}

export function sourceOf(value: unknown): Reply | undefined {
  return (value as { [SOURCE]?: Reply } | null | undefined)?.[SOURCE];
}
