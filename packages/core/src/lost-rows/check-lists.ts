import {
  type AttemptRecord,
  type AttemptReport,
  isWholeReply,
  type ListSizes,
  type Sizes,
} from "../types/attempt-record.js";
import type { Failure, Issue } from "../types/verdict.js";
import { count } from "../validate/phrases.js";
import { type CountedList, countItems } from "./count-items.js";
import { type CheckedReply, shownValue } from "./shown-value.js";

/** History is of bounded size, and a recursive schema has no end of fields. */
const MAX_FIELDS = 100;
/** The field of a list that is known only from `arrived`. */
const ANY_FIELD = "**";

/** The lists that the next reply must bring back: none once the question has changed. */
export function listsOwed(
  attempts: readonly AttemptRecord[],
  newQuestionAfter: readonly Failure[] = [],
): readonly ListSizes[] {
  let longest = 0;
  for (const { failure, sentBackBy, lists, arrived = 0 } of attempts.toReversed()) {
    if (!failure || sentBackBy || newQuestionAfter.includes(failure)) break;
    if (lists) return lists;
    longest = Math.max(longest, arrived);
  }
  return longest > 0 ? [{ field: ANY_FIELD, sizes: [[longest, 1]] }] : [];
}

interface ListCheck {
  readonly issues: Issue[];
  readonly warnings: Issue[];
  /** What is owed if this attempt is rejected. */
  readonly lists: ListSizes[];
}

/**
 * Holds the replies of one attempt to what is owed. A model that is told to fix a row often sends that row alone.
 * With `keepsFaulty`, an item that broke the schema is owed too.
 */
export async function checkLists(
  replies: readonly CheckedReply[],
  owed: readonly ListSizes[],
  keepsFaulty = false,
): Promise<ListCheck> {
  const shown = await listsByField(replies);
  const check: ListCheck = { issues: [], warnings: [], lists: [] };
  const owesAll = keepsFaulty && replies.some(({ verdict }) => !verdict.ok && verdict.failure === "schema");
  const kept = new Map([...shown].map(([field, lists]) => [field, sizesOwed(lists, owesAll)]));
  for (const debt of owed) {
    const { field, tool } = debt;
    const key = keyOf(debt);
    const lists = field === ANY_FIELD ? [...shown.values()].flat() : (shown.get(key) ?? []);
    const asked = replies.filter((reply) => field === ANY_FIELD || reply.tool === tool);
    if (lists.some(({ isAtFault }) => isAtFault) && (lists.length === 1 || field === ANY_FIELD)) continue;
    const issue = findShortfall(debt, lists, tool !== undefined && !field.includes("[]") ? asked.length : 0);
    if (!issue && lists.length > 0) continue;
    kept.set(key, larger(debt, kept.get(key)));
    // An agent may answer, or call another tool, and a list that is absent from a faulty reply has its issue already.
    const isRead = asked.some(
      ({ verdict }) => verdict.ok || (lists.length > 0 && ["schema", "rule"].includes(verdict.failure)),
    );
    if (issue && isRead)
      check[asked[0]?.contract.allow.has("fewer-items") ? "warnings" : "issues"].push(issue);
  }
  const lists = [...kept.values()].filter(({ sizes, inFaultyItems }) => sizes.length > 0 || inFaultyItems);
  return { ...check, lists: lists.slice(0, MAX_FIELDS) };
}

type ShownList = CountedList & Pick<ListSizes, "tool">;

async function listsByField(replies: readonly CheckedReply[]): Promise<Map<string, ShownList[]>> {
  const fields = new Map<string, ShownList[]>();
  for (const reply of replies) {
    const { tool, contract } = reply;
    const value = await shownValue(reply);
    for (const counted of value ? countItems(value, contract.target) : []) {
      // A call need not be made again, but one that is must be whole.
      const list =
        tool === undefined
          ? counted
          : {
              ...counted,
              tool,
              path: [tool, ...counted.path],
              inFaultyItem: counted.inFaultyItem || !counted.field.includes("[]"),
            };
      const others = fields.get(keyOf(list));
      if (others) others.push(list);
      else fields.set(keyOf(list), [list]);
    }
  }
  return fields;
}

function keyOf({ tool, field }: Pick<ListSizes, "tool" | "field">): string {
  return JSON.stringify([tool, field]);
}

/** Lists at one field have no names, and may change places. So the longest is held to the longest, and so on down. */
function findShortfall(debt: ListSizes, lists: readonly CountedList[], calls: number): Issue | undefined {
  const [firm, loose] = [unfold(debt.sizes), unfold(debt.inFaultyItems ?? [])];
  const stayed = Math.max(0, Math.max(lists.length, calls) - firm.length);
  const wanted = descending([...firm, ...(stayed > 0 ? loose.slice(-stayed) : [])]);
  const sizeOf = ({ isAtFault, distinct }: CountedList): number =>
    isAtFault ? Number.MAX_SAFE_INTEGER : distinct;
  const returned = lists.toSorted((one, other) => sizeOf(other) - sizeOf(one));
  const short = wanted.findIndex((size, rank) => size > (returned[rank] ? sizeOf(returned[rank]) : 0));
  if (short < 0) return undefined;
  const list = returned[short];
  const expected = `at least ${count(wanted[short] ?? 0, "different item")}`;
  const received = String(list?.distinct ?? 0);
  const where = list || debt.field === ANY_FIELD ? "" : ` in ${debt.field}`;
  return {
    code: "fewer-items",
    path: list?.path ?? [],
    message: `expected ${expected}${where}, as in an earlier reply, received ${received}`,
    expected,
    received,
    suggestion: "write every item again, also those that had no issue",
  };
}

function sizesOwed(lists: readonly ShownList[], owesAll: boolean): ListSizes {
  const { field, tool } = lists[0] as ShownList;
  const sizesOf = (inFaulty: boolean): number[] =>
    lists
      .filter(({ inFaultyItem }) => inFaultyItem === inFaulty)
      .map(({ sound, distinct, isAtFault }) => (owesAll && !isAtFault ? distinct : sound));
  return toListSizes({ field, tool }, sizesOf(false), sizesOf(true));
}

function larger(one: ListSizes, other: ListSizes | undefined): ListSizes {
  const most = (first: Sizes = [], second: Sizes = []): number[] => {
    const [a, b] = [unfold(first), unfold(second)];
    return (a.length > b.length ? a : b).map((_, rank) => Math.max(a[rank] ?? 0, b[rank] ?? 0));
  };
  return toListSizes(one, most(one.sizes, other?.sizes), unfold(one.inFaultyItems ?? []));
}

function toListSizes(
  { field, tool }: Pick<ListSizes, "field" | "tool">,
  firm: number[],
  loose: number[],
): ListSizes {
  const hasItems = [...firm, ...loose].some((size) => size > 0);
  return {
    ...(tool !== undefined && { tool }),
    field,
    sizes: hasItems ? fold(firm) : [],
    ...(hasItems && loose.length > 0 && { inFaultyItems: fold(loose) }),
  };
}

function fold(sizes: readonly number[]): Sizes {
  const lists = new Map<number, number>();
  for (const size of descending(sizes)) lists.set(size, (lists.get(size) ?? 0) + 1);
  return [...lists];
}

function unfold(sizes: Sizes): number[] {
  return sizes.flatMap(([size, lists]) => Array<number>(lists).fill(size));
}

function descending(sizes: readonly number[]): number[] {
  return sizes.toSorted((one, other) => other - one);
}

/** What history keeps of a rejected reply's lists. They hold no words of the model's, so there is nothing to redact. */
export function recordLists({
  failure,
  form,
  partial,
  lists,
}: AttemptReport): Pick<AttemptRecord, "arrived" | "lists"> {
  const arrived = failure === "truncated" && isWholeReply({ form }) ? longestList(partial) : 0;
  // Beside `arrived` even an empty `lists` is kept, since `arrived` counts only where there is none.
  return arrived > 0 ? { arrived, lists: lists ?? [] } : { ...(lists && { lists }) };
}

function longestList(value: unknown): number {
  let longest = 0;
  // A set visits what is added while it is walked, and each object once.
  const pending = new Set([value]);
  for (const item of pending) {
    if (typeof item !== "object" || item === null) continue;
    if (Array.isArray(item)) longest = Math.max(longest, item.length);
    for (const child of Object.values(item)) if (typeof child === "object") pending.add(child);
  }
  return longest;
}
