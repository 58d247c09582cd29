import type { MaybePromise } from "./maybe-promise.js";
import type { Issue, Path, Repair } from "./verdict.js";

/** A number as the reply spelled it, so that `1.50` or a 19-digit id can enter a string field unchanged. */
export class SpelledNumber {
  constructor(
    readonly value: number,
    readonly spelling: string,
    /** A double cannot hold it, so it may go only where its digits survive. */
    readonly lossy: boolean,
  ) {}
}

/** A value that was read from a reply and has not met the schema yet. */
export interface Candidate {
  readonly value: unknown;
  /** It holds a lossy number: `value` must not be used as it is. */
  readonly lossy?: boolean;
  /** The reader has seen that no string in it can be a placeholder or hold markup. */
  readonly hasNoLeftovers?: boolean;
  /** Reads it again, with a `SpelledNumber` wherever `String(number)` is not what the reply wrote. */
  readonly spelled?: () => unknown;
}

/** Reads the JSON inside a string, with its numbers spelled, or gives nothing. */
export type ReadNested = (text: string) => Nested | undefined;

export interface Nested {
  readonly value: unknown;
  /** An escape in it reads two ways, and was read as JSON says. */
  readonly unclear?: Issue | undefined;
}

export type SchemaResult<T> = {
  readonly repairs: readonly Repair[];
  /** The value that the schema saw: after alignment, before defaults and transforms. */
  readonly aligned: unknown;
} & (
  | {
      readonly ok: true;
      readonly value: T;
      readonly warnings: readonly Issue[];
      /** When `value` is only a part of a reply that the schema takes: the result for all of it. */
      readonly whole?: SchemaResult<unknown> & { readonly ok: true };
    }
  | { readonly ok: false; readonly issues: readonly Issue[] }
);

export type Kind = "object" | "array" | "string" | "number" | "boolean" | "null";

/** What the schema says of one place in a value. */
export interface Expected {
  readonly kinds: ReadonlySet<Kind>;
  /** Whether this word is one of an enum's values there, in some spelling. */
  namesValue(word: string): boolean;
}

/** A schema, as the choice between a reply's candidates sees it. */
export interface Target<T> {
  /** The kinds of JSON value that the schema takes at the top. Absent when that is unknown, or any. */
  readonly kinds?: ReadonlySet<Kind>;
  /** The contract's name, which a call written as text must bear. */
  readonly name?: string | undefined;
  /** The top-level keys that the schema names, over all union branches. Absent when they cannot be listed. */
  readonly keys?: ReadonlySet<string> | undefined;
  /** Whether an object at any depth has a field of this name. */
  readonly namesKey?: ((key: string) => boolean) | undefined;
  /** Settles a text that reads two ways. It gives nothing where the schema takes anything, or names nothing. */
  readonly expectedAt?: ((path: Path) => Expected | undefined) | undefined;
  /** Adds to an issue's suggestion that null or absence may be the right answer, where the schema takes that. */
  readonly offerNone?: ((issue: Issue, written: unknown) => Issue) | undefined;
  /** Aligns, where the schema refuses or would drop the value as written, and validates. */
  fit(candidate: Candidate, readNested: ReadNested): MaybePromise<SchemaResult<T>>;
}
