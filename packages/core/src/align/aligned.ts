import type { Shape } from "../shape/shape.js";
import type { AlignCode } from "../types/repair-codes.js";
import type { IssueWording } from "../validate/create-issue.js";

/** How the schema takes a value, best first. */
export const AS_WRITTEN = 0;
export const ALIGNED = 1;
export const REFUSED = 2;
export type Grade = typeof AS_WRITTEN | typeof ALIGNED | typeof REFUSED;

/** Notes nest as the value does and hold no paths, so that the branches of a union can share them. */
export type Note =
  | { readonly repair: AlignCode }
  /** The schema may pass the value, but not without losing data. */
  | { readonly loss: IssueWording }
  /** The schema does not name this key, and may drop it. */
  | { readonly unnamed: true }
  | { readonly step: string | number; readonly notes: readonly Note[] };

export interface Aligned {
  /** If refused, still aligned as far as it goes, so that issues name only what the model must change. */
  readonly value: unknown;
  readonly grade: Grade;
  readonly notes: readonly Note[];
}

export type AlignChild = (value: unknown, shape: Shape) => Aligned;

const NO_NOTES: readonly Note[] = [];

export function unchanged(value: unknown, grade: Grade): Aligned {
  return { value, grade, notes: NO_NOTES };
}

export function repaired(repair: AlignCode, { value, grade, notes }: Aligned): Aligned {
  return { value, grade: worse(grade, ALIGNED), notes: [{ repair }, ...notes] };
}

export function worse(a: Grade, b: Grade): Grade {
  return a > b ? a : b;
}
