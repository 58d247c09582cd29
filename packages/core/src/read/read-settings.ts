import { expectKnownOptions, expectOneOf } from "../types/misuse.js";
import {
  DEFAULT_LIMITS,
  type Finish,
  FINISHES,
  type Limits,
  type ReadSettings,
} from "../types/reader-settings.js";
import { ALIGN_CODES, TEXT_REPAIR_CODES, type Tolerance } from "../types/repair-codes.js";

/** How leniently `parseJson` reads a reply, and what is known of how it ended. */
export interface ParseOptions {
  /** Which repairs the reply may need. The default is `"repair"`: all of them. */
  readonly tolerance?: Tolerance | undefined;
  /**
   * How the provider says that the reply ended. Only `"length"` reveals a cut that leaves it looking whole.
   */
  readonly finish?: Finish | undefined;
  /** How long and how deeply nested the reply may be. By default 8,388,608 characters and 256 levels. */
  readonly limits?: Partial<Limits> | undefined;
}

const TOLERANCES = ["strict", "fenced", "repair"];
const REPAIR_CODES = [...TEXT_REPAIR_CODES, ...ALIGN_CODES];

/** Applies the defaults, and throws a `TypeError` for an option that makes no sense. */
export function readSettings({ tolerance = "repair", finish, limits }: ParseOptions = {}): ReadSettings {
  if (Array.isArray(tolerance))
    for (const code of tolerance) expectOneOf("A repair code", code, REPAIR_CODES);
  else expectOneOf("tolerance, unless it is a list of repair codes,", tolerance, TOLERANCES);
  if (finish !== undefined) expectOneOf("finish", finish, FINISHES);
  return { tolerance, finish, limits: limits === undefined ? DEFAULT_LIMITS : readLimits(limits) };
}

function readLimits(limits: Partial<Limits>): Limits {
  expectKnownOptions("limits", limits, Object.keys(DEFAULT_LIMITS));
  for (const [name, limit] of Object.entries<number | undefined>(limits)) {
    if (limit === undefined || limit === Infinity || (Number.isInteger(limit) && limit > 0)) continue;
    throw new TypeError(
      `limits.${name} must be a whole number above 0, not ${typeof limit === "string" ? `"${String(limit)}"` : limit}.`,
    );
  }
  const { maxLength = DEFAULT_LIMITS.maxLength, maxDepth = DEFAULT_LIMITS.maxDepth } = limits;
  return { maxLength, maxDepth };
}
