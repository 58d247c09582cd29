import { START } from "@langchain/langgraph";
import type { Edge } from "../compat/declared-edges.js";

/** A node whose edges are ours. */
export interface RoutedNode {
  /** Its retry node and its `retryVia` nodes. */
  readonly parts?: readonly string[];
  /** The writer whose value it judges, as a critic or a review. */
  readonly judges?: string | undefined;
}

type Nodes = ReadonlySet<string>;
type Links = Map<string, Set<string>>;

/** What the edges of a graph say about its nodes. A routed node and its parts count as one. */
export class GraphMap {
  readonly #routed: ReadonlyMap<string, RoutedNode>;
  readonly #owners = new Map<string, string>();
  readonly #next: Links;
  readonly #previous: Links;
  readonly #listedPrevious: Links;
  readonly #onSuccess: Links;
  readonly #forward: Links = new Map();

  constructor(declared: readonly Edge[], routed: ReadonlyMap<string, RoutedNode>) {
    this.#routed = routed;
    for (const [name, { parts = [] }] of routed) for (const part of parts) this.#owners.set(part, name);
    // Only a retry or a send-back leads to a part, and neither moves work on.
    const edges = declared.filter(
      ({ from, to }) => from !== to && !this.#owners.has(to) && !this.#owners.has(from),
    );
    const reversed = edges.map((edge) => ({ ...edge, from: edge.to, to: edge.from }));
    this.#next = link(edges);
    this.#previous = link(reversed);
    this.#listedPrevious = link(reversed.filter(({ kind }) => kind !== "unlisted"));
    this.#onSuccess = link(
      edges.filter(({ from, label = "" }) => !routed.has(from) || /^ok( |$)/.test(label)),
    );

    // To tell before from after in a loop, leave out the edge that closes it: the least certain, then the latest.
    const order = [...reach(this.#next, [START])];
    const doubt = ({ from, kind }: Edge): number =>
      routed.has(from) ? 0 : { fixed: 0, chosen: 1, unlisted: 2 }[kind];
    for (const edge of edges.toSorted(
      (a, b) => doubt(a) - doubt(b) || order.indexOf(a.from) - order.indexOf(b.from),
    )) {
      if (!reach(this.#forward, [edge.to]).has(edge.from)) link([edge], this.#forward);
    }
  }

  ownerOf(node: string): string {
    return this.#owners.get(node) ?? node;
  }

  /** The nodes that no run can reach without passing this one, itself included. */
  readonly #behind = cached((node) => {
    const open = reach(this.#next, [START], new Set([node]));
    return new Set([...this.#previous.keys(), node].filter((other) => !open.has(other)));
  });

  /** The nodes that every run passes before this one. To come back to one is to begin another round. */
  readonly gatesOf = cached(
    (node) => new Set([...this.#next.keys()].filter((gate) => gate !== node && this.#behind(gate).has(node))),
  );

  /** The nodes of the branches that meet at this one, if it judges or one of them is routed. Other joins are not ours. */
  readonly branchesInto = cached((node) => {
    const gates = this.gatesOf(node);
    const later = [...reach(this.#forward, [node], gates)].filter((other) => !this.#behind(node).has(other));
    const branches = reach(
      this.#previous,
      this.#previous.get(node) ?? [],
      new Set([node, ...gates, ...later]),
    );
    const isJudgesJoin = this.#routed.get(node)?.judges && (this.#listedPrevious.get(node)?.size ?? 0) > 1;
    return isJudgesJoin || [...branches].some((other) => this.#routed.has(other)) ? branches : new Set();
  });

  /** Where a writer's work may go in one round. */
  readonly after = cached((writer) => reach(this.#next, [writer], this.gatesOf(writer)));

  /** Where work may go from a node while nothing fails. */
  readonly afterSuccess = cached((node) => reach(this.#onSuccess, [node], this.gatesOf(node)));

  /** A writer's critics and reviews, and the nodes on the way to them. */
  readonly judging = cached((writer) => {
    const judges = [...this.#routed].filter(([, node]) => node.judges === writer).map(([name]) => name);
    return reach(this.#listedPrevious, judges, new Set([writer, ...this.gatesOf(writer)]));
  });

  followsOnSuccess(from: string, to: string): boolean {
    return this.#onSuccess.get(from)?.has(to) ?? false;
  }
}

function link(edges: readonly Edge[], links: Links = new Map()): Links {
  for (const { from, to } of edges) links.set(from, (links.get(from) ?? new Set<string>()).add(to));
  return links;
}

/** Breadth first, the starts included. */
function reach(links: Links, starts: Iterable<string>, barred: Nodes = new Set()): Nodes {
  const found = new Set([...starts].filter((node) => !barred.has(node)));
  for (const node of found) for (const next of links.get(node) ?? []) if (!barred.has(next)) found.add(next);
  return found;
}

function cached(find: (node: string) => Nodes): (node: string) => Nodes {
  const known = new Map<string, Nodes>();
  return (node) => known.get(node) ?? (known.set(node, find(node)).get(node) as Nodes);
}
