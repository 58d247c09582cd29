import type { Issue } from "../types/verdict.js";

const MAX_LISTED = 1000;
/** Past those, the first fault of a field is still listed, so that a long list does not hide what follows it. */
const MAX_LATE_FIELDS = 100;

/** A path as any schema library gives it. */
export type Steps = readonly (PropertyKey | { readonly key: PropertyKey })[];

/** Decides which faults are put into words. A reply can have a fault in every few characters, and the rest are only counted. */
export class Shortlist {
  unlisted = 0;
  private listed = 0;
  private readonly fields = new Map<string, number>();

  /** How many faults of this field are listed with this one, or 0 if it is not listed. */
  admit(path: Steps = []): number {
    if (this.listed < MAX_LISTED + MAX_LATE_FIELDS) {
      const field = fieldOf(path);
      const rank = (this.fields.get(field) ?? 0) + 1;
      if (this.listed < MAX_LISTED || rank === 1) {
        this.listed++;
        this.fields.set(field, rank);
        return rank;
      }
    }
    this.unlisted++;
    return 0;
  }
}

/** The same for a field in each item of a list. */
function fieldOf(path: Steps): string {
  let field = "";
  for (const step of path) {
    const key = typeof step === "object" ? step?.key : step;
    field += typeof key === "number" ? "[]" : `.${String(key)}`;
  }
  return field;
}

/** Issues for the shortlist of what was found, and one that counts the rest. */
export function listIssues<Found extends { readonly path: Steps }>(
  found: Iterable<Found>,
  toIssue: (found: Found) => Issue,
): Issue[] {
  const shortlist = new Shortlist();
  const issues: Issue[] = [];
  for (const each of found) if (shortlist.admit(each.path)) issues.push(toIssue(each));
  return withMore(issues, shortlist.unlisted);
}

/** Ends the list with the one issue that counts what is left out, here or from the lists that this was made of. */
export function withMore(issues: readonly Issue[], unlisted = 0): Issue[] {
  const more = issues.reduce((sum, issue) => sum + unlistedIn(issue), unlisted);
  const listed = issues.filter((issue) => unlistedIn(issue) === 0);
  return more === 0 ? listed : [...listed, { code: "more", path: [], message: `and ${more} more` }];
}

/** The number of issues that a `more` stands for, and 0 for any other. */
export function unlistedIn({ code, message }: Issue): number {
  return code === "more" ? Number(/^and (\d+) more$/.exec(message)?.[1] ?? 0) : 0;
}
