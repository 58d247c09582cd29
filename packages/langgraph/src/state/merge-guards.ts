import { stepOf } from "../compat/channel-step.js";
import { GuardsDraft } from "./guards-draft.js";
import { groupByNode, type Guards, nodeOf, type NodeVisits, slotOf, type Visit, visitAt } from "./visit.js";

const merges = new WeakMap<object, StepMerge>();

/** The reducer. It copies `current` once a step, however many items write in that step. */
export function mergeGuards(this: unknown, current: Guards, update: Guards = {}): Guards {
  expectVisits(update);
  const step = stepOf(this);
  if (!step) return new StepMerge(current, false).add(update);
  const merge = merges.get(step) ?? new StepMerge(current, true);
  merges.set(step, merge);
  return merge.add(update);
}

function expectVisits(update: Guards): void {
  for (const slot in update) {
    if (typeof update[slot]?.rev === "string") continue;
    throw new TypeError(
      `guards["${slot}"] was given something that is not a visit. sendBack("${slot}", …) must name a guarded node, and be returned, not inside a Command, by a node with the route sendBack: "${slot}".`,
    );
  }
}

/** The runs that one step made of a node. Only `Send` makes more than one. */
interface Runs {
  readonly positions: Map<string, number>;
  /** The nodes that the first run visited, whose visits become items when a second run writes. */
  readonly ofFirst: string[];
}

/**
 * The writes of one step. A visit that the step made replaces the node's earlier ones, even if a cache has
 * replayed it with an old `rev`. The rest are merged by `rev`, since a subgraph writes back its whole copy.
 */
class StepMerge {
  readonly #before: Guards;
  readonly #draft: GuardsDraft;
  readonly #seesWholeStep: boolean;
  readonly #visited = new Set<string>();
  readonly #runs = new Map<string, Runs>();
  readonly #repeats = new Map<string, number>();

  constructor(before: Guards, seesWholeStep: boolean) {
    this.#before = before;
    this.#draft = new GuardsDraft(before);
    this.#seesWholeStep = seesWholeStep;
  }

  add(update: Guards): Guards {
    if (!this.#addFurtherItem(update)) this.#addAny(update);
    return this.#draft.value();
  }

  /** All but the first write of a fan-out: one more item, from its own task, of a node that this step has visited. */
  #addFurtherItem(update: Guards): boolean {
    const slots = Object.keys(update);
    const slot = slots[0] as string;
    const visit = slots.length === 1 ? update[slot] : undefined;
    if (visit?.item === undefined || visit.amends || visit.via?.length !== 1) return false;
    const node = nodeOf(slot, visit);
    if (!this.#visited.has(node) || !visit.via[0]?.startsWith(`${node}:`)) return false;
    this.#addItem(node, slot, arrived(visit));
    return true;
  }

  #addAny(update: Guards): void {
    const made = new Map<string, NodeVisits>();
    const others = new Map<string, NodeVisits>();
    for (const [node, incoming] of groupByNode(update)) {
      if (incoming.newest.amends) {
        for (const [slot, visit] of incoming.slots) this.#keepNewer(node, slot, arrived(visit));
        continue;
      }
      const changed = [...incoming.slots].filter(([slot, visit]) => !this.#isCopy(slot, visit));
      if (changed.length > 0) (changed.some(([, { via }]) => via) ? made : others).set(node, incoming);
    }
    const position = this.#positionInFanOut(made);
    for (const [node, incoming] of made) this.#addMade(node, incoming, position);
    for (const [node, incoming] of others) this.#addByRev(node, incoming);
  }

  /** Whether a subgraph was given this visit, and has only handed it back. */
  #isCopy(slot: string, { id, rev, status, via = [] }: Visit): boolean {
    const held = visitAt(this.#before, slot);
    return (
      held?.id === id && held.rev === rev && held.status === status && via.length <= (held.via?.length ?? 0)
    );
  }

  /** A node inside a subgraph cannot tell that `Send` began it. Here it shows, as a second task of one name. */
  #positionInFanOut(made: ReadonlyMap<string, NodeVisits>): number | undefined {
    const task = [...made.values()].map(({ newest }) => newest.via?.at(-1)).find(Boolean);
    if (task === undefined) return undefined;
    const [name = ""] = task.split(":");
    const runs = this.#runs.get(name) ?? { positions: new Map<string, number>(), ofFirst: [] };
    this.#runs.set(name, runs);
    if (!runs.positions.has(task)) runs.positions.set(task, runs.positions.size);
    if (runs.positions.size === 1) {
      runs.ofFirst.push(...made.keys());
      return undefined;
    }
    for (const node of runs.ofFirst.splice(0)) {
      const first = this.#draft.at(node, node);
      if (first) this.#draft.replace(node, ...asItem(node, first, 0));
    }
    return runs.positions.get(task);
  }

  #addMade(node: string, { slots, newest }: NodeVisits, position: number | undefined): void {
    const earlier = this.#draft.visitsOf(node)?.newest;
    const isSameStep = this.#seesWholeStep ? this.#visited.has(node) : earlier?.rev === newest.rev;
    this.#visited.add(node);
    for (const [index, [name, written]] of [...slots].entries()) {
      const isRunOfMany = position !== undefined && written.item === undefined;
      const [slot, visit] = isRunOfMany ? asItem(node, arrived(written), position) : [name, arrived(written)];
      if (index === 0 && !isSameStep) this.#draft.replace(node, slot, visit);
      else if (visit.item === undefined) this.#keepNewer(node, slot, visit);
      else this.#addItem(node, slot, visit);
    }
    // A resumed run loads its own fan-out from a checkpoint too, so this waits until a node is visited again.
    const isRevisit = earlier && !isSameStep && earlier.id !== newest.id && newest.attempts.length > 0;
    if (isRevisit) this.#draft.trimFanOutsBefore(earlier.rev);
  }

  /** Items that share a key each keep a place: `name[key]`, `name[key]#2` and so on. */
  #addItem(node: string, slot: string, visit: Visit): void {
    let free = slot;
    for (
      let held = this.#draft.at(node, free);
      held && held.id !== visit.id;
      held = this.#draft.at(node, free)
    ) {
      const first = slot.replace(/#\d+$/, "");
      const count = (this.#repeats.get(first) ?? 1) + 1;
      this.#repeats.set(first, count);
      free = `${first}#${count}`;
    }
    this.#draft.set(node, free, visit);
  }

  #addByRev(node: string, { slots, newest }: NodeVisits): void {
    const held = this.#draft.visitsOf(node);
    if (held && newest.rev < held.newest.rev) return;
    if (!held || newest.rev > held.newest.rev) {
      this.#visited.add(node);
      this.#draft.replace(node, ...([...slots][0] as [string, Visit]));
    }
    for (const [slot, visit] of slots) this.#keepNewer(node, slot, visit);
  }

  #keepNewer(node: string, slot: string, visit: Visit): void {
    const held = this.#draft.at(node, slot);
    if (replaces(visit, held)) this.#draft.set(node, slot, withObjectionsOf(held, visit));
  }
}

function asItem(node: string, visit: Visit, position: number): [string, Visit] {
  const item = String(position);
  return [slotOf(node, item), { ...visit, item }];
}

/** The visit, one graph further on its way out. */
function arrived({ via = [], amends: _amends, ...visit }: Visit): Visit {
  return via.length > 1 ? { ...visit, via: via.slice(0, -1) } : visit;
}

/** Of two visits from one step, the one under way stays: its retry node is about to look for it. */
function replaces(visit: Visit, held: Visit | undefined): boolean {
  if (!held || visit.rev !== held.rev) return !held || visit.rev > held.rev;
  return visit.id === held.id || held.status !== "retry";
}

/** Two critics may send one value back in the same step, and the writer must hear both. */
function withObjectionsOf(held: Visit | undefined, visit: Visit): Visit {
  const [earlier, last] = [held?.attempts.at(-1), visit.attempts.at(-1)];
  const isSecond =
    held?.rev === visit.rev && held.reopenedBy && visit.reopenedBy && held.reopenedBy !== visit.reopenedBy;
  if (!isSecond || !earlier || !last) return visit;
  return {
    ...visit,
    attempts: [...visit.attempts.slice(0, -1), { ...last, issues: [...earlier.issues, ...last.issues] }],
  };
}
