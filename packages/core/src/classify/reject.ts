import type { Issue } from "../types/issue.js";
import type { Failure, Rejected } from "../types/verdict.js";

/** A rejection with one issue, about the whole reply unless it has a path. */
export function reject(
  failure: Failure,
  issue: Omit<Issue, "path"> & Partial<Issue>,
  partial?: unknown,
): Rejected {
  const rejected: Rejected = { ok: false, failure, issues: [{ path: [], ...issue }], repairs: [] };
  return partial === undefined ? rejected : { ...rejected, partial };
}
