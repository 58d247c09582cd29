// Retries make parallel branches uneven, and a critic can take back a value that others have passed on. So an edge
// is held while work that its node needs is under way, and dropped if the value that it carries is withdrawn.
import { START } from "@langchain/langgraph";
import {
  betweenSteps,
  type FinishedTask,
  type NextStep,
  type Step,
  type Trigger,
} from "../compat/between-steps.js";
import { declaredEdges } from "../compat/declared-edges.js";
import type { Builder } from "../langgraph-internals.js";
import { type Guards, revAfter, visitAt } from "../state/visit.js";
import { GraphMap, type RoutedNode } from "./graph-map.js";

interface Arrival extends Trigger {
  readonly from: string;
  /** The judged writers whose latest work has led to it. */
  readonly carries: readonly string[];
}

/** A stored format, kept in the checkpoint while branches run in parallel. */
interface Memory {
  readonly v: 1;
  readonly held: readonly Arrival[];
  /** What the triggered nodes carry. */
  readonly started: readonly Pick<Arrival, "to" | "carries">[];
  /** Writers whose value is still in state, though a judge has objected to it. */
  readonly withdrawn: readonly string[];
}

/** Of objections to one value in one step, the first kind here stands. */
const OBJECTIONS = ["rejected", "sent back", "failed"] as const;

const routedNodes = new WeakMap<Builder, Map<string, RoutedNode>>();

/** Makes the nodes after this one wait for the branches that run beside it. */
export function joinAfter(builder: Builder, name: string, node: RoutedNode): void {
  const known = routedNodes.get(builder);
  const routed = (known ?? new Map<string, RoutedNode>()).set(name, node);
  if (known) return;
  routedNodes.set(builder, routed);
  betweenSteps<Memory>(builder, () => {
    const joins = new Joins(builder, new Map(routed));
    return joins.isNeeded ? (step) => joins.next(step) : undefined;
  });
}

class Joins {
  readonly isNeeded: boolean;
  readonly #routed: ReadonlyMap<string, RoutedNode>;
  readonly #map: GraphMap;
  readonly #writers: readonly string[];
  readonly #deferred: ReadonlySet<string>;

  constructor(builder: Builder, routed: ReadonlyMap<string, RoutedNode>) {
    const nodes = Object.keys(builder.nodes);
    this.#routed = routed;
    this.#map = new GraphMap(declaredEdges(builder), routed);
    this.#writers = [...new Set([...routed.values()].flatMap(({ judges }) => judges ?? []))];
    this.#deferred = new Set(nodes.filter((node) => builder.nodes[node]?.defer));
    this.isNeeded = this.#writers.length > 0 || nodes.some((node) => this.#map.branchesInto(node).size > 0);
  }

  next(step: Step<Memory>): NextStep<Memory> {
    const { tasks } = step;
    const ran = new Set(tasks.map(({ node }) => this.#map.ownerOf(node)));
    // New input discards what an earlier run left undone.
    const memory = ran.has(START) ? undefined : step.memory;
    let earlier = stillHeld(memory, ran);
    let fresh = tasks.flatMap(({ node, triggers }) => {
      const [from, carries] = [this.#map.ownerOf(node), this.#carriedBy(node, memory, ran)];
      return triggers.map((trigger): Arrival => ({ ...trigger, from, carries }));
    });

    const withdrawn = new Set(
      memory?.withdrawn.filter((writer) => !tasks.some((task) => this.#renews(writer, task))),
    );
    let guards: Guards | undefined;
    for (const writer of this.#writers) {
      const objectors = this.#objectorsTo(writer, tasks);
      if (objectors.length === 0) continue;
      const isApart = ({ carries }: Arrival): boolean => !carries.includes(writer);
      const names = objectors.map(({ node }) => this.#map.ownerOf(node));
      earlier = earlier.filter(isApart);
      fresh = fresh.filter((arrival) => isApart(arrival) || names.includes(arrival.from));
      // Another branch may still come to a join that expects the value, or this critic's verdict.
      const isExpected = visitAt(step.guards, writer)?.status === "ok" || this.#routed.get(writer)?.judges;
      if (isExpected && [...earlier, ...fresh].some(isApart)) withdrawn.add(writer);
      // Visits from one step have one rev, and a rejection must win the merge.
      const visit = visitAt(objectors[0]?.guards, writer);
      if (visit?.status === "denied" && tasks.length > 1)
        guards = { ...guards, [writer]: { ...visit, rev: revAfter(visit) } };
    }

    const { held, triggers } = this.#release([...earlier, ...fresh], [...withdrawn], step);
    const parked = memory?.started.filter(({ to }) => step.deferred.includes(to)) ?? [];
    const started = [
      ...new Map(
        [...parked, ...triggers].map(({ to, carries }) => [[to, ...carries].join(":"), { to, carries }]),
      ).values(),
    ];
    const isKept = held.length > 0 || withdrawn.size > 0 || (this.#writers.length > 0 && started.length > 1);
    return {
      triggers,
      guards,
      memory: isKept ? { v: 1, held, started, withdrawn: [...withdrawn] } : undefined,
    };
  }

  #carriedBy(node: string, memory: Memory | undefined, ran: ReadonlySet<string>): string[] {
    const owner = this.#map.ownerOf(node);
    const known = memory?.started.filter(({ to }) => to === node);
    return this.#writers.filter((writer) => {
      if (owner === writer || this.#routed.get(owner)?.judges === writer) return true;
      if (ran.has(writer) || !this.#map.after(writer).has(owner)) return false;
      // A node that runs alone follows from all that went before.
      return known ? known.some(({ carries }) => carries.includes(writer)) : ran.size === 1;
    });
  }

  /** Whether the task gave the writer a new value, or began another round. */
  #renews(writer: string, { node, guards }: FinishedTask): boolean {
    const owner = this.#map.ownerOf(node);
    if (this.#map.gatesOf(writer).has(owner)) return true;
    const isAuthor = owner === writer || this.#routed.get(owner)?.judges === writer;
    return isAuthor && visitAt(guards, writer)?.status === "ok";
  }

  #objectorsTo(writer: string, tasks: readonly FinishedTask[]): FinishedTask[] {
    const objections = tasks.map((task) => this.#objection(writer, task));
    const strongest = OBJECTIONS.find((objection) => objections.includes(objection));
    return strongest ? tasks.filter((_, index) => objections[index] === strongest) : [];
  }

  #objection(
    writer: string,
    { node, guards, triggers }: FinishedTask,
  ): (typeof OBJECTIONS)[number] | undefined {
    const judge = this.#map.ownerOf(node);
    if (this.#routed.get(judge)?.judges !== writer) return undefined;
    const [own, judged] = [visitAt(guards, judge)?.status, visitAt(guards, writer)?.status];
    if (judged === "retry") return "sent back";
    if (judged === "denied") return "rejected";
    if (own === undefined || own === "ok" || own === "retry") return undefined;
    // A failure route that leads back to the ok route says that the value may go on without this judge.
    const rejoins = triggers.some(({ to }) =>
      [...this.#map.afterSuccess(to)].some((next) => this.#map.followsOnSuccess(judge, next)),
    );
    return rejoins ? undefined : "failed";
  }

  #release(
    arrivals: readonly Arrival[],
    withdrawn: readonly string[],
    step: Step<Memory>,
  ): { held: Arrival[]; triggers: Arrival[] } {
    const pending = step.effective(arrivals);
    const busy = new Set([...step.deferred, ...pending.map(({ to }) => this.#map.ownerOf(to))]);
    const waits = new Set(
      arrivals.filter((arrival) => this.#movesOn(arrival) && this.#awaitsBranch(arrival, busy)),
    );
    for (const writer of this.#writers)
      for (const arrival of this.#awaitingVerdict(writer, arrivals, pending, waits)) waits.add(arrival);
    // A node starts once, with all its edges.
    const waiting = new Set([...waits].filter(({ isSend }) => !isSend).map(({ to }) => to));
    const held = new Set(
      arrivals.filter((arrival) => waits.has(arrival) || (!arrival.isSend && waiting.has(arrival.to))),
    );
    const free = arrivals.filter((arrival) => !held.has(arrival));
    const triggers = free.filter((arrival) => !withdrawn.some((writer) => this.#wouldUse(writer, arrival)));
    if (triggers.length < free.length) return this.#release([...held, ...triggers], withdrawn, step);
    // Nodes that wait only for each other run together.
    const isStuck = step.deferred.length === 0 && step.effective(triggers).length === 0;
    return isStuck ? { held: [], triggers: [...arrivals] } : { held: [...held], triggers };
  }

  /** A retry or a send-back does not, and never waits. */
  #movesOn({ from, to }: Arrival): boolean {
    return to !== from && this.#map.ownerOf(to) === to;
  }

  #awaitsBranch({ to, isSend, carries }: Arrival, busy: ReadonlySet<string>): boolean {
    const map = this.#map;
    const branches = map.branchesInto(to);
    if (isSend) return false;
    // While its value is being judged, a writer may yet run again.
    const judged = this.#writers
      .filter((writer) => branches.has(writer) && !carries.includes(writer))
      .map(map.judging);
    return [...busy].some(
      (node) =>
        (branches.has(node) || judged.some((nodes) => nodes.has(node) && !nodes.has(to))) &&
        !map.branchesInto(node).has(to),
    );
  }

  /** The writer's work goes no further while it is being judged, and judges that follow others go last. */
  #awaitingVerdict(
    writer: string,
    arrivals: readonly Arrival[],
    pending: readonly Arrival[],
    waits: ReadonlySet<Arrival>,
  ): Arrival[] {
    const judging = this.#map.judging(writer);
    const toJudges = pending.filter(
      ({ to, carries }) => carries.includes(writer) && judging.has(this.#map.ownerOf(to)),
    );
    const moving = arrivals.filter((arrival) => arrival.carries.includes(writer) && this.#movesOn(arrival));
    const later = new Set(
      moving.filter(({ from }) => this.#routed.get(from)?.judges === writer).map(({ to }) => to),
    );
    const toFirstJudges = toJudges.filter((arrival) => !later.has(arrival.to) && !waits.has(arrival));
    return moving.filter(({ from, to }) => {
      if (judging.has(to) && !later.has(to)) return false;
      // Nodes that one route starts together are meant to run together.
      return (judging.has(to) ? toFirstJudges : toJudges).some(
        (other) => other.from !== from || this.#deferred.has(to),
      );
    });
  }

  /** Whether another branch, by succeeding, would start a join that expects this writer's value. */
  #wouldUse(writer: string, { from, to, carries }: Arrival): boolean {
    const map = this.#map;
    return (
      !carries.includes(writer) &&
      map.branchesInto(to).has(writer) &&
      map.afterSuccess(writer).has(to) &&
      map.afterSuccess(START).has(from) &&
      map.followsOnSuccess(from, to)
    );
  }
}

function stillHeld(memory: Memory | undefined, ran: ReadonlySet<string>): Arrival[] {
  // `updateState` or a `Command` from outside can start a node that was waiting.
  const wasForced = ({ to, isSend }: Arrival): boolean =>
    !isSend && ran.has(to) && !memory?.started.some((node) => node.to === to);
  return (memory?.held ?? [])
    .filter((held) => !wasForced(held))
    .map((held) => ({ ...held, carries: held.carries.filter((writer) => !ran.has(writer)) }));
}
