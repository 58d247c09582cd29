import type { CompiledContract } from "../../contract/contract.js";
import { EACH, stepsOf } from "../../rules/select.js";
import type { MaybePromise } from "../../types/maybe-promise.js";
import { expectKnownOptions } from "../../types/misuse.js";

/** How many samples must agree, and on what. */
export interface AgreeOptions<T = unknown> {
  /** How many samples must agree. Default 2. */
  readonly needed?: number;
  /**
   * The most samples to ask for. Default 3, or one for each model under `with`, and never fewer than
   * `needed`.
   */
  readonly of?: number;
  /**
   * Picks what the samples must agree on. It is compared as JSON, with keys in any order. By default the
   * whole value.
   */
  readonly on?: (value: T) => unknown;
}

/** What the items of a list are read from: a text, or units such as pages or records. */
export type ListSource = string | readonly unknown[];

/** Where a long list is in the value, and how its source is divided. */
export interface ListOptions<Input = unknown, Source extends ListSource = string> {
  /** The list's field, such as `"rows"` or `"invoice.rows"`. Leave it out when the value itself is the list. */
  readonly at?: string;
  /**
   * Gives the text, or the array of units, that the items are read from. It is divided when a reply is cut
   * off. For an array, give the function's parameter a type.
   */
  readonly source?: (input: Input) => MaybePromise<Source>;
  /** The most characters, or units, in a piece. By default the whole source is tried first. */
  readonly size?: number;
  /** The most pieces into which the source may be divided. Default 64. */
  readonly maxParts?: number;
  /** How many pieces are asked for at once. Default 4. */
  readonly concurrency?: number;
  /** How many items that stay bad may be taken out, for the status `incomplete`. Default 0. */
  readonly setAside?: number;
}

export type AgreePlan = Required<AgreeOptions<never>>;

export interface ListPlan extends Required<Omit<ListOptions, "at" | "source">> {
  /** The keys that lead to the list. */
  readonly at: readonly string[];
  readonly source: ((input: never) => unknown) | undefined;
}

export function planAgreement(options: AgreeOptions<never>): AgreePlan {
  expectKnownOptions("agree", options, ["needed", "of", "on"]);
  const { needed = 2, of = Math.max(3, needed), on = (value) => value } = options;
  expectCount("agree.needed", needed, 2);
  expectCount("agree.of", of, needed);
  if (typeof on !== "function")
    throw new TypeError("agree.on must be a function that picks what is compared.");
  return { needed, of, on };
}

export function planList(options: ListOptions<never, ListSource>): ListPlan {
  expectKnownOptions("list", options, ["at", "source", "size", "maxParts", "concurrency", "setAside"]);
  const { source, size = Infinity, maxParts = 64, concurrency = 4, setAside = 0 } = options;
  if (size !== Infinity) expectCount("list.size", size, 1);
  expectCount("list.maxParts", maxParts, 1);
  expectCount("list.concurrency", concurrency, 1);
  expectCount("list.setAside", setAside, 0);
  if (typeof source !== "function" && (source !== undefined || setAside === 0 || size !== Infinity))
    throw new TypeError(
      "list needs source: a function that gives the text, or the units, that the items are read from.",
    );
  return { at: listKeys(options.at), source, size, maxParts, concurrency, setAside };
}

/** The keys that lead to the list that `list.at` names. */
export function listKeys(field: string | undefined): readonly string[] {
  const steps = field === undefined ? [] : stepsOf(field);
  const at = steps.at(-1) === EACH ? steps.slice(0, -1) : steps;
  if (at.includes(EACH))
    throw new TypeError(`list.at must name one list, and "${field}" lies inside another.`);
  return at;
}

export function expectList(
  { at }: Pick<ListPlan, "at">,
  { format, target }: Pick<CompiledContract<unknown>, "format" | "target">,
): void {
  if (format === "json" && target.canReach([...at, EACH])) return;
  throw new TypeError(
    at.length > 0
      ? `list.at is "${at.join(".")}", and the schema has no list there.`
      : 'The value is not a list. Name the field that is, as in list: { at: "rows" }.',
  );
}

function expectCount(option: string, value: number, least: number): void {
  if (!Number.isInteger(value) || value < least)
    throw new TypeError(`${option} must be a whole number from ${least}, not ${String(value)}.`);
}
