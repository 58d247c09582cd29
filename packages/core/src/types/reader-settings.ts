import type { Tolerance } from "./repair-codes.js";

export const FINISHES = ["stop", "length", "refusal", "filter"] as const;

/**
 * How the provider says that a reply ended: by itself (`"stop"`), at the token limit (`"length"`), in a
 * `"refusal"`, or by a content `"filter"`.
 */
export type Finish = (typeof FINISHES)[number];

/**
 * Bounds on a reply's size, which keep a runaway one from using up time and memory. Past either, it fails as
 * `too-large`.
 */
export interface Limits {
  /** The longest reply, in characters (UTF-16 code units). Default 8,388,608. */
  readonly maxLength: number;
  /** The deepest nesting of objects and lists. Default 256. */
  readonly maxDepth: number;
}

export const DEFAULT_LIMITS: Limits = { maxLength: 8 * 1024 * 1024, maxDepth: 256 };

export interface ReadSettings {
  readonly tolerance: Tolerance;
  readonly limits: Limits;
  readonly finish: Finish | undefined;
  /** An escape that reads two ways is read as JSON says, with a warning. */
  readonly allowsUnclearEscape?: boolean | undefined;
}
