import { formatPath } from "../json/paths.js";
import { canonicalJson } from "../json/text.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import type { Issue, Path } from "../types/verdict.js";
import { showSome, showValue } from "../validate/phrases.js";
import { listIssues, Shortlist, withMore } from "../validate/shortlist.js";
import type { Rule } from "./rule.js";
import { EACH, onFields, select, type Selected, stepsOf } from "./select.js";

/**
 * A rule that no two values at a field are the same. In a field, `[]` stands for every item of a list.
 *
 * @example
 * const plan = defineContract({ schema: Plan, rules: [uniqueIds("tasks[].id")] });
 */
export function uniqueIds(ids: string): Rule<unknown> {
  return onFields([ids], (value) => {
    const firstUse = new Map<string, Path>();
    const repeats = select(value, ids).flatMap(({ path, value: id }) => {
      const written = canonicalJson(id);
      const first = firstUse.get(written);
      if (!first) firstUse.set(written, path);
      return first ? { path, id, first } : [];
    });
    return listIssues(repeats, ({ path, id, first }) => {
      const expected = "an id of its own";
      const message = `expected ${expected}, received ${showValue(id)}, which ${formatPath(first)} has too`;
      const suggestion = "give it another id, and update what refers to it";
      return { code: "duplicate-id", path, message, expected, received: showValue(id), suggestion };
    });
  });
}

const MAX_LISTED = 12;

/**
 * A rule that catches references to what does not exist. Every value at `references` must be among `ids`:
 * another field of the value, or what a function finds in the context.
 *
 * @example
 * const plan = defineContract({
 *   schema: Plan,
 *   rules: [
 *     knownReferences("tasks[].after[]", "tasks[].id"),
 *     knownReferences("tasks[].file", (state: { files: string[] }) => state.files),
 *   ],
 * });
 */
export function knownReferences<Context = unknown>(
  references: string,
  ids: string | ((context: Context) => MaybePromise<Iterable<string | number>>),
): Rule<unknown, Context> {
  if (typeof ids !== "string" && typeof ids !== "function")
    throw new TypeError("knownReferences takes the ids as a field, or a function that gives them.");
  return onFields<Context>(
    typeof ids === "string" ? [references, ids] : [references],
    async (value, context) => {
      const known = new Set<unknown>(
        typeof ids === "string" ? select(value, ids).map((id) => id.value) : await ids(context),
      );
      const expected =
        known.size > 0
          ? `one of ${showSome([...known], MAX_LISTED)}`
          : "none, as there is nothing to refer to";
      const unknown = select(value, references).filter((reference) => !known.has(reference.value));
      return listIssues(unknown, ({ path, value: reference }) => ({
        code: "unknown-reference",
        path,
        message: `${showValue(reference)} does not exist; expected ${expected}`,
        expected,
        received: showValue(reference),
        suggestion: "refer only to what exists",
      }));
    },
  );
}

const MAX_NAMED = 12;

/**
 * A rule that catches circular dependencies: following `references` from item to item, by their `ids`, must
 * never lead back. Both are fields of one list's items.
 *
 * @example
 * const plan = defineContract({ schema: Plan, rules: [noCycles("tasks[].after[]", "tasks[].id")] });
 */
export function noCycles(references: string, ids: string): Rule<unknown> {
  const item = stepsOf(ids).slice(0, stepsOf(ids).lastIndexOf(EACH) + 1);
  if (item.length === 0 || item.some((step, index) => stepsOf(references)[index] !== step)) {
    throw new TypeError(
      `noCycles takes two fields of the same items, such as "tasks[].dependsOn[]" and "tasks[].id".`,
    );
  }
  const itemOf = ({ path }: Selected): string => JSON.stringify(path.slice(0, item.length));

  return onFields([references, ids], (value) => {
    const idOf = new Map(select(value, ids).map((id) => [itemOf(id), id.value]));
    const links = new Map<unknown, Selected[]>(Array.from(idOf.values(), (id) => [id, []]));
    for (const reference of select(value, references))
      links.get(idOf.get(itemOf(reference)))?.push(reference);
    return findCycles(links);
  });
}

/** Depth first, without recursion. Without the links that it finds, no cycle is left. */
function findCycles(links: ReadonlyMap<unknown, Selected[]>): Issue[] {
  const issues: Issue[] = [];
  const shortlist = new Shortlist();
  const unvisited = new Map(Array.from(links, ([id, references]) => [id, references.values()]));
  for (const start of unvisited.keys()) {
    const trail = [start];
    const depths = new Map([[start, 0]]);
    while (trail.length > 0) {
      const link: Selected | undefined = unvisited.get(trail.at(-1))?.next().value;
      if (!link) {
        const finished = trail.pop();
        depths.delete(finished);
        unvisited.delete(finished);
      } else if (depths.has(link.value)) {
        if (shortlist.admit(link.path))
          issues.push(cycleIssue(link, trail, depths.get(link.value) as number));
      } else if (unvisited.has(link.value)) {
        depths.set(link.value, trail.push(link.value) - 1);
      }
    }
  }
  return withMore(issues, shortlist.unlisted);
}

function cycleIssue({ path, value }: Selected, trail: readonly unknown[], from: number): Issue {
  const names = trail.slice(from, from + MAX_NAMED).map(showValue);
  const unnamed = trail.length - from - names.length;
  const cycle = [...names, ...(unnamed > 0 ? [`${unnamed} more`] : []), showValue(value)].join(" → ");
  return {
    code: "cycle",
    path,
    message: `this closes a cycle: ${cycle}`,
    suggestion: "remove one link of the cycle",
  };
}

/** By the conventions of POSIX, Windows and URLs alike, since we cannot know where a path will be used. */
const UNSAFE_PATHS: readonly (readonly [RegExp, string])[] = [
  [/^\s*$/, "is empty"],
  [/[\p{Cc}\p{Cf}]/u, "holds a control character"],
  [/^\s*([/\\~$%]|[a-z][a-z\d+.-]*:)/i, "does not start inside the folder"],
  [/(^|[/\\]) *\.\.[. ]*($|[/\\])/, 'climbs out with ".."'],
  [/%(2e|2f|5c|25|00)/i, "holds an encoded dot or separator"],
  [/[*?[\]{}]/, "holds a wildcard"],
];

/**
 * A rule that every value at a field is a relative path, with no traversal and no wildcard. It does not look
 * at any disk, so a symbolic link can still lead out of a folder.
 *
 * @example
 * const plan = defineContract({ schema: Plan, rules: [relativePaths("tasks[].file")] });
 */
export function relativePaths(paths: string): Rule<unknown> {
  return onFields([paths], (value) => {
    const unsafe = select(value, paths).flatMap(({ path, value: file }) => {
      const reason =
        typeof file === "string"
          ? UNSAFE_PATHS.find(([pattern]) => pattern.test(file.normalize("NFKC")))?.[1]
          : "is not text";
      return reason ? { path, file, reason } : [];
    });
    return listIssues(unsafe, ({ path, file, reason }) => {
      const expected = "a relative path";
      const message = `expected ${expected}, received ${showValue(file)}, which ${reason}`;
      const suggestion = 'name one file or folder in full, such as "src/app.ts"';
      return { code: "unsafe-path", path, message, expected, received: showValue(file), suggestion };
    });
  });
}
