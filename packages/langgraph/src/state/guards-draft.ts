import { addVisit, type Guards, type NodeVisits, rememberVisits, type Visit, visitsByNode } from "./visit.js";

/** The next value of `guards`. A change costs what it changes, and never touches the value that it began from. */
export class GuardsDraft {
  readonly #nodes: Map<string, NodeVisits>;
  /** Those of `#nodes` that no other value shares. */
  readonly #owned = new Set<string>();
  #value: Guards | undefined;

  constructor(from: Guards) {
    this.#nodes = new Map(visitsByNode(from));
  }

  visitsOf(node: string): NodeVisits | undefined {
    return this.#nodes.get(node);
  }

  at(node: string, slot: string): Visit | undefined {
    return this.#nodes.get(node)?.slots.get(slot);
  }

  set(node: string, slot: string, visit: Visit): void {
    const shared = this.#owned.has(node) ? undefined : this.#nodes.get(node);
    if (shared) this.#nodes.set(node, { ...shared, slots: new Map(shared.slots) });
    this.#owned.add(node);
    addVisit(this.#nodes, node, slot, visit).isFromCheckpoint = false;
    if (this.#value) this.#value[slot] = visit;
  }

  /** Puts one visit in the place of all that the node had. */
  replace(node: string, slot: string, visit: Visit): void {
    if (this.#value) {
      for (const old of this.#nodes.get(node)?.slots.keys() ?? []) if (old !== slot) delete this.#value[old];
    }
    this.#nodes.set(node, { slots: new Map(), newest: visit, isFromCheckpoint: false });
    this.set(node, slot, visit);
  }

  /**
   * A checkpointer stores the channel whole at each write, so the accepted items of earlier runs give up what
   * the thread's history holds anyway. Failed items stay whole, for a review.
   */
  trimFanOutsBefore(rev: string): void {
    for (const [node, { slots, newest, isFromCheckpoint }] of this.#nodes) {
      // With `via`, the parent graph's history does not hold them yet.
      if (!isFromCheckpoint || newest.via || newest.item === undefined || newest.rev >= rev) continue;
      for (const [slot, { draft: _draft, value: _value, written: _written, ...visit }] of slots) {
        if (visit.status === "ok" && visit.attempts.length > 0)
          this.set(node, slot, { ...visit, attempts: [] });
      }
    }
  }

  /** Built at the first call, so that a fan-out that is replaced is never copied. Later changes go into it. */
  value(): Guards {
    if (this.#value) return this.#value;
    const value: Guards = {};
    for (const { slots } of this.#nodes.values()) for (const [slot, visit] of slots) value[slot] = visit;
    rememberVisits(value, this.#nodes);
    this.#value = value;
    return value;
  }
}
