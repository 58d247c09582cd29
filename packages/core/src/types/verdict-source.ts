import type { Finish } from "./reader-settings.js";
import type { Verdict } from "./verdict.js";

/** The reply that a verdict was made from. */
interface ReplySource {
  readonly text: string;
  readonly finish?: Finish | undefined;
}

const SOURCE = Symbol.for("guarded-node.source");

/** Lets a guarded function return this verdict: the loop can tell it from a value, and sees the text. */
export function withSource<T>(verdict: Verdict<T>, source: ReplySource): Verdict<T> {
  return Object.defineProperty(verdict, SOURCE, { value: source, configurable: true });
}

export function sourceOf(value: unknown): ReplySource | undefined {
  return (value as { [SOURCE]?: ReplySource } | null | undefined)?.[SOURCE];
}
