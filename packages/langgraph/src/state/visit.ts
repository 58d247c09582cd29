import { sha256 } from "@langchain/core/utils/hash";
import type { AttemptRecord, Issue, Status } from "#core";
import { type ActionFailure, canonicalJson, type ListProgress } from "#engine";

/** Whatever changes when a record does: a counter, an ETag, a timestamp as text. */
export type Version = string | number;

/**
 * One run of a node, with all its attempts and how it ended, as `guards` holds it. A stored format: whatever
 * came from a model is a string in it, never an object.
 */
export interface Visit {
  /** The version of the stored format. */
  readonly v: 1;
  /** Tells this visit from others to the same node. Its attempts' events carry it as `visit`. */
  readonly id: string;
  /** How the visit ended, or `"retry"` while it is under way. */
  readonly status: Status | "retry" | "error" | "applied" | "duplicate" | ActionFailure;
  /** The name of the node's contract, if it has one. */
  readonly contract?: string;
  /**
   * The attempts so far, oldest first. Empty for a review, an action, or an accepted item of an old fan-out.
   */
  readonly attempts: readonly AttemptRecord[];
  /** Why it ended, when it is not the last attempt that says so. */
  readonly issues?: readonly Issue[];
  /** The checkpoint at which it was written. Of two copies, the newer wins a merge. */
  readonly rev: string;
  /** On its way into state: the tasks that it has yet to come out of, outermost first. Each graph takes one off. */
  readonly via?: readonly string[];
  /** The item's key, in a fan-out. */
  readonly item?: string;
  /** The last reply's value, whole, until the visit ends or a review has seen it. */
  readonly draft?: string;
  /** For a review of samples that have not agreed: each different value, as a reply would have it. */
  readonly candidates?: readonly string[];
  /** The pieces of a long list, while the visit is under way or a critic may send it back. */
  readonly list?: ListProgress;
  /** Once a list has been divided: its field, as in `list.at`. Empty when the value itself is the list. */
  readonly listAt?: string;
  /** The time that it has spent, where attempts ran at once. */
  readonly ms?: number;
  /** A reviewer's words, which every attempt is told. */
  readonly notes?: readonly string[];
  /** What `redact` has put into the notes, and into the replies that they are about. No value may hold these. */
  readonly placeholders?: readonly string[];
  /** The critic or review that has just asked this node to try again. The next attempt clears it. */
  readonly reopenedBy?: string;
  /** For an item: the review that has last decided about it. */
  readonly reviewedBy?: string;
  /** For an item: that review has rejected it. A rule's `deny()` gives the same status. */
  readonly rejected?: true;
  /** On its way into state: it takes the place of one item, and the rest of the fan-out stays. */
  readonly amends?: true;
  /** A hash of the accepted value, by which an action knows that the value has not changed. */
  readonly digest?: string;
  /** What the value was proposed against, taken when the visit began. */
  readonly version?: Version;
  /** For a reviewer's value: the `rev` of the proposal that it took the place of. */
  readonly proposedAt?: string;
  /** For a review: the accepted value as JSON text, where the state does not show it. */
  readonly value?: string;
  /** For a review: each state key that the accepted value was written to, with digests of what it then held. */
  readonly written?: Readonly<Record<string, readonly string[]>>;
  /** In a review's own visit: the pause that it has answered, or that is still open. */
  readonly pause?: string;
}

/** The latest visit of each node (`guards["writer"]`) or item (`guards["summarise[doc-7]"]`). */
export type Guards = Record<string, Visit>;

export function slotOf(node: string, item: string | undefined): string {
  return item === undefined ? node : `${node}[${item}]`;
}

export function nodeOf(slot: string, { item }: Visit): string {
  return item === undefined ? slot : slot.slice(0, slot.lastIndexOf("]") + 1 - slotOf("", item).length);
}

export function visitAt(guards: Guards | undefined, slot: string): Visit | undefined {
  return guards && Object.hasOwn(guards, slot) ? guards[slot] : undefined;
}

/** A node's latest visit, or the items of its latest fan-out. */
export interface NodeVisits {
  readonly slots: Map<string, Visit>;
  newest: Visit;
  /** No merge of this run has written them. */
  isFromCheckpoint: boolean;
}

/** So that no item of a fan-out has to scan the others. */
const indexes = new WeakMap<Guards, ReadonlyMap<string, NodeVisits>>();

export function visitsByNode(guards: Guards): ReadonlyMap<string, NodeVisits> {
  const nodes = indexes.get(guards) ?? groupByNode(guards);
  rememberVisits(guards, nodes);
  return nodes;
}

export function groupByNode(guards: Guards): ReadonlyMap<string, NodeVisits> {
  const nodes = new Map<string, NodeVisits>();
  for (const [slot, visit] of Object.entries(guards)) addVisit(nodes, nodeOf(slot, visit), slot, visit);
  return nodes;
}

export function rememberVisits(guards: Guards, nodes: ReadonlyMap<string, NodeVisits>): void {
  indexes.set(guards, nodes);
}

export function addVisit(
  nodes: Map<string, NodeVisits>,
  node: string,
  slot: string,
  visit: Visit,
): NodeVisits {
  const visits = nodes.get(node) ?? {
    slots: new Map<string, Visit>(),
    newest: visit,
    isFromCheckpoint: true,
  };
  nodes.set(node, visits);
  visits.slots.set(slot, visit);
  if (visits.slots.size === 1 || visit.rev >= visits.newest.rev) visits.newest = visit;
  return visits;
}

/** The newest item of the node's last fan-out. */
export function anyItemOf(guards: Guards | undefined, node: string): Visit | undefined {
  const newest = guards && visitsByNode(guards).get(node)?.newest;
  return newest?.item === undefined ? undefined : newest;
}

/** The node's latest visit, or the items of its latest fan-out in the order of their `Send`s. */
export function visitsOf(guards: Guards | undefined, node: string): [slot: string, visit: Visit][] {
  return [...((guards && visitsByNode(guards).get(node)?.slots) ?? [])];
}

/** Checkpoint ids follow the clock, and another machine's clock may have been ahead of this one's. */
export function revAfter(previous: Visit | undefined, checkpointId = ""): string {
  return previous && previous.rev >= checkpointId ? `${previous.rev}+` : checkpointId;
}

/** The same before and after a checkpoint, which turns dates into strings. */
export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
