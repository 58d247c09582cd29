import type { Issue } from "../types/verdict.js";
import { Shortlist, withMore } from "../validate/shortlist.js";
import { showValue } from "../validate/show-value.js";
import type { Rule } from "./rule.js";
import { EACH, onFields, type Selected, select, stepsOf } from "./select.js";

const MAX_NAMED = 12;

/** Following `references` from item to item, by their `ids`, never leads back. Both are fields of one list's items. */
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
