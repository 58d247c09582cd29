// Retries make parallel branches uneven, and a critic or a review can take back a value that another branch is
// using. Forks where that can happen are refused, going by declared edges alone.
import { END } from "@langchain/langgraph";
import { beforeCompile, type Builder, declaredEdges, type Edge } from "../compat/builder.js";
import { addHiddenChannels, checkNamedNodes } from "../compat/compiled-graph.js";
import type { CriticGate } from "./critic-gate.js";
import type { RouteTable } from "./routes.js";

/** A node with retry or outcome edges. */
interface RoutedNode {
  readonly table: RouteTable;
  /** Its items retry within one step. */
  readonly isFanOut?: boolean;
  readonly retryNode?: string | undefined;
  /** The writer whose value it judges, as a critic or a review. */
  readonly judges: string | undefined;
  /** The fan-out whose failed items it reviews. */
  readonly itemsOf?: string;
  /** For a critic that can run beside others. */
  readonly gate: CriticGate | undefined;
}

const routedNodes = new WeakMap<Builder, Map<string, RoutedNode>>();

/** Has the forks around this node checked: certain ones by `compile()`, the others when they are taken. */
export function checkForks(builder: Builder, name: string, node: RoutedNode): void {
  const known = routedNodes.get(builder);
  const routed = (known ?? new Map<string, RoutedNode>()).set(name, node);
  if (known) return;
  routedNodes.set(builder, routed);
  let forks: Forks;
  beforeCompile(builder, () => {
    new Forks(builder, routed).settleCertain();
    // Read again, with the gates that were just added.
    forks = new Forks(builder, routed);
    for (const [from, { table }] of routed) table.expectSafe = (chosen) => forks.expectSafe(from, chosen);
  });
  checkNamedNodes(builder, (from, named) => forks.expectSafeWithFixed(from, named));
  addHiddenChannels(builder, () => [...routed.values()].flatMap(({ gate }) => gate?.channels ?? []));
}

class Forks {
  readonly #routed: ReadonlyMap<string, RoutedNode>;
  readonly #waiting: ReadonlySet<string>;
  /** For each node whose edges are ours, the node whose routes it follows. */
  readonly #owners = new Map<string, string>();
  readonly #exits = new Map<string, Edge[]>();

  constructor(builder: Builder, routed: ReadonlyMap<string, RoutedNode>) {
    const { edges, waiting } = declaredEdges(builder);
    this.#routed = routed;
    this.#waiting = waiting;
    // Retries, send-backs and gates are left out: they lead nowhere that the routes do not.
    for (const [name, { retryNode, gate }] of routed)
      for (const node of [name, retryNode, gate?.node]) if (node !== undefined) this.#owners.set(node, name);
    const routes = [...routed.values()].flatMap(({ table }) => table.exits);
    for (const edge of [...edges.filter(({ from }) => !this.#owners.has(from)), ...routes])
      if (edge.to !== END) this.#exits.set(edge.from, [...(this.#exits.get(edge.from) ?? []), edge]);
  }

  settleCertain(): void {
    for (const from of this.#exits.keys()) {
      const targets = this.#fixedFrom(from);
      if (!this.#canShareGate(targets)) this.expectSafe(from, targets);
      else for (const critic of targets) this.#routed.get(critic)?.gate?.shareWith(targets);
    }
    for (const [review, { itemsOf }] of this.#routed)
      if (itemsOf !== undefined) this.#expectItemsMeet(itemsOf, review);
  }

  /** Some items follow `ok` while others go to their review, so the routes of a fan-out are a fork too. */
  #expectItemsMeet(fanOut: string, review: string): void {
    const targets = new Set(this.#exits.get(fanOut)?.map(({ to }) => to));
    for (const start of targets)
      for (const other of targets) if (other !== start) this.#expectJoinWaits(fanOut, start, other);
    if (!this.#waiting.has(review)) return;
    const [past, after] = [
      this.#reach(fanOut, ({ to }) => to !== review),
      this.#reach(review, ({ to }) => to !== fanOut),
    ];
    const join = [...past].find((node) => after.has(node) && this.#waiting.has(node));
    if (join === undefined) return;
    throw new Error(
      `"${review}" and "${join}" are both deferred, so "${join}" would not wait for the review. Remove defer from ` +
        `"${review}": it already runs after all items of "${fanOut}".`,
    );
  }

  expectSafeWithFixed(node: string, named: readonly string[]): void {
    const from = this.#owners.get(node) ?? node;
    const fixed = this.#fixedFrom(from);
    if (named.every((node) => fixed.includes(node))) return;
    this.expectSafe(from, this.#routed.has(from) ? named : [...fixed, ...named]);
  }

  expectSafe(from: string, named: readonly string[]): void {
    const targets = [...new Set(named)];
    const pairs = targets.flatMap((a) => targets.filter((b) => b !== a).map((b) => [a, b] as const));
    for (const [start, other] of pairs) this.#expectNoJudge(from, start, other);
    for (const [start, other] of pairs) this.#expectJoinWaits(from, start, other);
  }

  #expectNoJudge(from: string, start: string, other: string): void {
    const shared = this.#shared(from, start, other, () => true);
    for (const [judge, { judges: writer }] of this.#routed) {
      if (writer === undefined || writer === start) continue;
      const branch = this.#branch(start, shared, (edge) => edge.from !== from && edge.to !== writer);
      if (!branch.has(judge) || !this.#reach(writer, () => true).has(from)) continue;
      throw new Error(
        `"${judge}" judges the value of "${writer}" while "${other}" runs beside it, so work could go on with a ` +
          "value that was sent back or rejected. Put them in a row: let the ok route of one lead to the next.",
      );
    }
  }

  #expectJoinWaits(from: string, start: string, other: string): void {
    // A failed node that branches share may run for each of them.
    const succeeds = (edge: Edge): boolean => edge.kind !== "failure" && edge.from !== from;
    const shared = this.#shared(from, start, other, succeeds);
    for (const node of this.#branch(start, shared, succeeds)) {
      if (!this.#routed.has(node) || this.#routed.get(node)?.isFanOut) continue;
      const onward = this.#reach(
        node,
        (edge) => succeeds(edge) && (edge.from === node || !shared.has(edge.from)),
      );
      const join = [...onward].find((to) => to !== node && shared.has(to) && !this.#waiting.has(to));
      if (join === undefined) continue;
      throw new Error(
        `The parallel branches "${start}" and "${other}" meet at "${join}", which could run twice, the first time ` +
          `before "${node}" has finished. Add it with { defer: true }: addNode("${join}", action, { defer: true }).`,
      );
    }
  }

  /** The nodes that both branches reach in one round. */
  #shared(from: string, a: string, b: string, follows: (edge: Edge) => boolean): Set<string> {
    const ofBoth = (isOpen: (edge: Edge) => boolean): Set<string> => {
      const until = (start: string, end: string): Set<string> =>
        this.#reach(
          start,
          (edge) => edge.from !== from && edge.from !== end && follows(edge) && isOpen(edge),
        );
      const ofB = until(b, a);
      return new Set([...until(a, b)].filter((node) => ofB.has(node)));
    };
    const any = ofBoth(() => true);
    // A loop from after a join can lead back into either branch, which is no second meeting.
    return ofBoth(
      ({ from: node, kind }) =>
        !any.has(node) || (!this.#waiting.has(node) && (kind === "fixed" || node === a || node === b)),
    );
  }

  /** The nodes of a branch before it meets the other. It has none if its first node waits for the other. */
  #branch(start: string, shared: ReadonlySet<string>, follows: (edge: Edge) => boolean): Set<string> {
    if (shared.has(start) && this.#waiting.has(start)) return new Set();
    return this.#reach(start, (edge) => follows(edge) && !shared.has(edge.to));
  }

  /** Whether these are critics of one writer that always start together, and whose one way on is the same ok route. */
  #canShareGate(critics: readonly string[]): boolean {
    const first = this.#routed.get(critics[0] ?? "");
    if (!first || critics.length < 2) return false;
    const startsAll = ({ from, kind }: Edge): boolean =>
      kind === "fixed" && this.#fixedFrom(from).join() === critics.join();
    const isPastGate = (node: string): boolean =>
      this.#routed.get(node)?.judges === first.judges ||
      first.table.exits.some(({ to, kind }) => to === node && kind !== "failure");
    const staysOut = ({ to, kind }: Edge): boolean =>
      kind !== "failure" || ![...this.#reach(to, ({ from }) => from !== first.judges)].some(isPastGate);
    return (
      critics.every((name) => {
        const { gate, judges, table } = this.#routed.get(name) ?? {};
        const isAlike = gate && judges === first.judges && table?.hasOkOf(first.table);
        return isAlike && !this.#waiting.has(name) && (this.#exits.get(name) ?? []).every(staysOut);
      }) && [...this.#exits.values()].flat().every((edge) => !critics.includes(edge.to) || startsAll(edge))
    );
  }

  #fixedFrom(node: string): string[] {
    const exits = this.#exits.get(node) ?? [];
    return [...new Set(exits.filter(({ kind }) => kind === "fixed").map(({ to }) => to))].toSorted();
  }

  /** Nearest first, the start included. */
  #reach(start: string, follows: (edge: Edge) => boolean): Set<string> {
    const found = new Set([start]);
    for (const node of found)
      for (const edge of this.#exits.get(node) ?? []) if (follows(edge)) found.add(edge.to);
    return found;
  }
}
