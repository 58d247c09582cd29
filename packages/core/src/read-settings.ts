import { ALIGN_CODES } from "./types/align-code.js";
import { DEFAULT_LIMITS, type Finish, type Limits, type ReadSettings } from "./types/reading.js";
import type { Tolerance } from "./types/repair.js";
import { TEXT_REPAIR_CODES } from "./types/text-repair-code.js";

export interface ParseOptions {
  /** Which repairs the reply may need. The default is `"repair"`: all of them. */
  readonly tolerance?: Tolerance | undefined;
  /** How the provider says that the reply ended, if known. */
  readonly finish?: Finish | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

const TOLERANCES = ["strict", "fenced", "repair"];
const FINISHES = ["stop", "length", "refusal", "filter"];
const REPAIR_CODES = [...TEXT_REPAIR_CODES, ...ALIGN_CODES];

/** Applies the defaults, and throws a `TypeError` for an option that makes no sense. */
export function readSettings({ tolerance = "repair", finish, limits }: ParseOptions = {}): ReadSettings {
  if (Array.isArray(tolerance)) for (const code of tolerance) assertOneOf("repair code", code, REPAIR_CODES);
  else assertOneOf("tolerance", tolerance, TOLERANCES, ", or a list of repair codes");
  if (finish !== undefined) assertOneOf("finish", finish, FINISHES, ", or leave it out");
  return { tolerance, finish, limits: limits === undefined ? DEFAULT_LIMITS : readLimits(limits) };
}

function readLimits(limits: Partial<Limits>): Limits {
  if (typeof limits !== "object" || limits === null) {
    throw new TypeError(`limits must be an object such as { maxDepth: 64 }, but it is ${show(limits)}.`);
  }
  for (const [name, limit] of Object.entries<number | undefined>(limits)) {
    assertOneOf("limit", name, Object.keys(DEFAULT_LIMITS));
    if (limit === undefined || limit === Infinity || (Number.isInteger(limit) && limit > 0)) continue;
    throw new TypeError(`limits.${name} must be a whole number above 0, but it is ${show(limit)}.`);
  }
  const { maxLength = DEFAULT_LIMITS.maxLength, maxDepth = DEFAULT_LIMITS.maxDepth } = limits;
  return { maxLength, maxDepth };
}

function assertOneOf(what: string, value: unknown, known: readonly unknown[], alternative = ""): void {
  if (known.includes(value)) return;
  throw new TypeError(
    `Unknown ${what} ${show(value)}. Use one of ${known.map(show).join(", ")}${alternative}.`,
  );
}

function show(value: unknown): string {
  return typeof value === "string" ? `"${value}"` : String(value);
}
