import { toPointer } from "../json/paths.js";
import { isContainer } from "../json/same-value.js";
import { canonicalJson } from "../json/text.js";
import { EACH } from "../rules/select.js";
import type { SchemaTarget } from "../target/create-target.js";
import type { Issue, Path } from "../types/verdict.js";
import { unlistedIn } from "../validate/shortlist.js";
import type { ShownValue } from "./shown-value.js";

/** One list of a reply. */
export interface CountedList {
  /** As in `orders[].lines`. A key that the schema does not name is `*`, so this holds none of the model's words. */
  readonly field: string;
  readonly path: Path;
  readonly distinct: number;
  /** How many of the distinct items may not go. */
  readonly sound: number;
  /** It is in an item that has an issue, and may go with that item. */
  readonly inFaultyItem: boolean;
  /** It has an issue of its own, so any of its items may go. */
  readonly isAtFault: boolean;
}

/** What holds for a place because of the places around it. */
interface Around {
  readonly path: Path;
  readonly steps: readonly string[];
  readonly field: string;
  /** The issues at this place or under it. */
  readonly issues: readonly Issue[];
  /** The reply ends inside it. */
  readonly isOpen: boolean;
  readonly inFaultyItem: boolean;
  readonly isAtFault: boolean;
}

/** Counts the items of each list that the schema has a place for. */
export function countItems(
  { value, issues, isOpen }: ShownValue,
  target: SchemaTarget<unknown>,
): CountedList[] {
  const lists: CountedList[] = [];
  const more = issues.find(({ code }) => code === "more");
  const named = new Map<string, boolean>();
  const isListAt = (steps: readonly string[]): boolean => target.canReach([...steps, EACH]);

  function visit(value: unknown, at: Around): void {
    if (Array.isArray(value)) visitList(value, at);
    else if (isContainer(value)) visitObject(value as Record<string, unknown>, at);
  }

  function visitObject(object: Record<string, unknown>, at: Around): void {
    const issuesAt = byNextStep(at);
    const keys = Object.keys(object);
    const rename = misnamedList(object, at);
    for (const written of keys) {
      if (!isContainer(object[written])) continue;
      const key = written === rename?.written ? rename.meant : written;
      if (!named.has(key)) named.set(key, target.namesKey(key));
      visit(object[written], {
        ...at,
        path: [...at.path, key],
        steps: [...at.steps, key],
        field: `${at.field}${at.field && "."}${named.get(key) ? key : "*"}`,
        issues: key === written ? (issuesAt.get(key) ?? []) : [],
        isOpen: at.isOpen && written === keys.at(-1),
      });
    }
  }

  /** One list is missing and one has a key that the schema lacks: its items are the rows to keep. */
  function misnamedList(
    object: Record<string, unknown>,
    { issues, path, steps }: Around,
  ): { written: string | undefined; meant: string } | undefined {
    const [meant, ...alsoMissing] = issues
      .filter((issue) => issue.code === "missing" && issue.path.length === path.length + 1)
      .map((issue) => String(issue.path.at(-1)))
      .filter((key) => isListAt([...steps, key]));
    if (meant === undefined || alsoMissing.length > 0 || isOpen) return undefined;
    const strays = Object.keys(object).filter(
      (key) => Array.isArray(object[key]) && !target.canReach([...steps, key]),
    );
    return strays.length === 1 ? { written: strays[0], meant } : undefined;
  }

  function visitList(items: readonly unknown[], at: Around): void {
    if (!isListAt(at.steps)) return;
    const depth = at.path.length;
    const isAtFault =
      at.isAtFault || at.issues.some((issue) => issue.path.length === depth && mayAskForFewer(issue));
    const issuesAt = byNextStep(at);
    const [seen, sound] = [new Set<string>(), new Set<string>()];
    for (const [index, item] of items.entries()) {
      const isOpen = at.isOpen && index === items.length - 1 && isContainer(item);
      // A model that loops is cut off in the middle of a repeat.
      if (isOpen && items.some((earlier, place) => place < index && beginsLike(item, earlier))) break;
      const issues = (issuesAt.get(index) ?? []).filter(({ code }) => !(isOpen && isDueToCut(code)));
      const text = canonicalJson(item);
      if (issues.length === 0) sound.add(text);
      if (seen.has(text)) continue;
      seen.add(text);
      // An issue in a row of a list further in excuses that row, and not the rows beside it.
      const own = issues.filter(({ path }) =>
        path.slice(depth + 1).every((step) => typeof step !== "number"),
      );
      visit(item, {
        path: [...at.path, index],
        steps: [...at.steps, EACH],
        field: at.field + EACH,
        issues,
        isOpen,
        inFaultyItem: at.inFaultyItem || own.length > 0,
        isAtFault: isAtFault || own.some((issue) => !Array.isArray(item) && issue.path.length === depth + 1),
      });
    }
    // The faults that `more` stands for may each be in another item.
    const unlisted =
      more && issues.some(({ path }) => path.length > depth) ? unlistedIn(more) || Infinity : 0;
    const { field, path, inFaultyItem } = at;
    const kept = isAtFault ? 0 : Math.max(0, sound.size - unlisted);
    lists.push({ field, path, distinct: seen.size, sound: kept, inFaultyItem, isAtFault });
  }

  visit(value, { path: [], steps: [], field: "", issues, isOpen, inFaultyItem: false, isAtFault: false });
  // A cycle is reported at one of its links, and may be mended by taking out any.
  const inCycles = new Set(
    issues.filter(({ code }) => code === "cycle").map(({ path }) => toPointer(path.slice(0, -1))),
  );
  const linkFields = new Set(
    lists.filter(({ path }) => inCycles.has(toPointer(path))).map(({ field }) => field),
  );
  return lists.map((list) => (linkFields.has(list.field) ? { ...list, sound: 0, isAtFault: true } : list));
}

/** Of an issue at a list's own path. */
export function mayAskForFewer({ code }: Issue): boolean {
  return !["too-small", "more", "fewer-items", "repair-not-allowed"].includes(code);
}

function isDueToCut(code: string): boolean {
  return code === "missing" || code === "too-small";
}

function byNextStep({ issues, path }: Around): Map<string | number | undefined, Issue[]> {
  const groups = new Map<string | number | undefined, Issue[]>();
  for (const issue of issues) {
    const step = issue.path[path.length];
    const group = groups.get(step);
    if (group) group.push(issue);
    else groups.set(step, [issue]);
  }
  return groups;
}

function beginsLike(part: unknown, whole: unknown): boolean {
  if (!isContainer(part) || !isContainer(whole)) return part === whole;
  return Object.entries(part).every(([key, member]) =>
    beginsLike(member, (whole as Record<string, unknown>)[key]),
  );
}
