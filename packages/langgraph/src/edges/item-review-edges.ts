// The review of a fan-out takes one step for each decision, so each is checkpointed before the next pause.
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import {
  beforeCompile,
  type Builder,
  declaredEdges,
  type NodeAction,
  putNode,
  shareInput,
} from "../compat/builder.js";
import { beforeErrorIsHandled, isNodeTimeout } from "../compat/error-handler.js";
import { channelsOf, taskNotes, triggerNode } from "../compat/task.js";
import { readGuards, startExecution } from "../node/execution.js";
import { runNode, visitSoFar } from "../node/run-node.js";
import { writeThrown } from "../node/write-visit.js";
import type { Writer } from "../node/written-value.js";
import { type Guards, type Visit, visitsOf } from "../state/visit.js";
import { expectDestinations, refusePlainEdges } from "./checks.js";
import { checkForks } from "./forks.js";
import { rerouting, resumableRouter, type Route, type RouteTable } from "./routes.js";
import type { RoutedWriter } from "./way-back.js";

/** What the edges need of the review of a fan-out. */
export interface ItemReview {
  /** The input of the item with this key. */
  readonly inputOf: (writer: Writer, item: string, state: unknown) => Promise<unknown>;
  /** The node as it runs once it has edges. */
  readonly routed: (queue: ReviewQueue) => NodeAction;
}

/** Which items of a fan-out are one review's. It is all read from `guards`, so any process finds the same. */
export class ReviewQueue {
  readonly writer: Writer;
  readonly review: string;
  readonly #routes: RouteTable;
  /** The fan-out's routes that take failed items away from this review. */
  #elsewhere = new Set<string>();

  constructor(builder: Builder, review: string, { writer, table }: RoutedWriter) {
    this.writer = writer;
    this.review = review;
    this.#routes = table;
    beforeCompile(builder, () => {
      const before = nodesBefore(builder, review, writer.name);
      const failures = Object.entries(table.edges).filter(([label]) => !(label in table.okEdges));
      const away = failures.filter(([, to]) => !before.has(to)).map(([label]) => label);
      // If none is declared to lead here, the graph does not say which do.
      this.#elsewhere = new Set(away.length < failures.length ? away : []);
    });
  }

  /** The failed items that wait for a decision. */
  waiting(guards: Guards | undefined): [slot: string, visit: Visit][] {
    return visitsOf(guards, this.writer.name).filter(([, { status, reviewedBy, rejected }]) => {
      if (status === "ok" || status === "retry") return false;
      return reviewedBy === this.review ? !rejected : !this.#elsewhere.has(this.#routes.failedLabel(status));
    });
  }

  /** The item that the model is to be asked for again. */
  reopened(guards: Guards | undefined): Visit | undefined {
    return this.#items(guards).find(({ reopenedBy }) => reopenedBy === this.review);
  }

  /** The items that go on along the review's routes. */
  settled(guards: Guards | undefined): Visit[] {
    return this.#items(guards).filter(
      ({ status, reviewedBy, rejected }) => status === "ok" || (rejected && reviewedBy === this.review),
    );
  }

  /** The review's own. */
  status(guards: Guards | undefined): Visit["status"] {
    if (this.reopened(guards) || this.waiting(guards).length > 0) return "retry";
    return this.settled(guards).some(({ rejected }) => rejected) ? "denied" : "ok";
  }

  #items(guards: Guards | undefined): Visit[] {
    return visitsOf(guards, this.writer.name).map(([, visit]) => visit);
  }
}

/** `node`, and all that lead to it without going through `start`. */
function nodesBefore(builder: Builder, node: string, start: string): Set<string> {
  const { edges } = declaredEdges(builder);
  const found = new Set([node]);
  for (const each of found)
    for (const { from, to } of edges) if (to === each && from !== start) found.add(from);
  return found;
}

export function addItemReviewEdges(
  builder: Builder,
  name: string,
  table: RouteTable,
  fanOut: RoutedWriter,
  review: ItemReview,
): void {
  const { writer } = fanOut;
  writer.isReviewed = true;
  const queue = new ReviewQueue(builder, name, fanOut);
  const retryNode = `${name}_retry`;
  const edges = { ...table.edges, "send back": retryNode, again: name };

  const route: Route = async (state) => {
    if (queue.reopened(state.guards)) return "send back";
    if (queue.waiting(state.guards).length > 0) return "again";
    const settled = queue.settled(state.guards);
    return settled.length > 0 ? table.itemLabels(settled, state) : table.okLabels(state);
  };
  putNode(builder, name, rerouting(builder, route, review.routed(queue)), name);
  builder.addConditionalEdges(name, resumableRouter(route, name), edges);
  addItemRetry(builder, retryNode, queue, review);
  refusePlainEdges(builder, [name]);
  expectDestinations(builder, name, edges);
  checkForks(builder, name, { table, retryNode, itemsOf: writer.name, judges: undefined, gate: undefined });
}

/** A `retryPolicy` goes on with a visit only if it is given the same input. */
const INPUT = Symbol("the item's input");

/**
 * Has the options of the fan-out's node, whose own routes would fire for this item. It is reached by an edge,
 * because LangGraph starts deferred nodes beside a step that has only `Send`s.
 */
function addItemRetry(
  builder: Builder,
  retryNode: string,
  queue: ReviewQueue,
  { inputOf }: ItemReview,
): void {
  const { writer, review } = queue;
  const { name, definition } = writer;
  const wiring = { name, routed: "retry", writer } as const;
  const inputFor = async (state: unknown, config: LangGraphRunnableConfig): Promise<unknown> => {
    const item = queue.reopened(readGuards(channelsOf(config), name, state))?.item;
    if (item === undefined)
      throw new Error(`"${name}" has no item to retry. Only "${review}" leads to "${retryNode}".`);
    return (taskNotes(config)[INPUT] ??= await inputOf(writer, item, state));
  };
  const retry: NodeAction = async (state, config) =>
    runNode(definition, await inputFor(state, config), config, wiring);
  putNode(builder, retryNode, retry, name);
  shareInput(builder, retryNode, review);
  builder.addEdge(retryNode, review);
  beforeErrorIsHandled(builder, name, async ({ node, error }, state, config) => {
    if (node !== retryNode) return state;
    const input = await inputFor(state, config);
    if (isNodeTimeout(error)) {
      const execution = startExecution(definition, input, config, wiring);
      writeThrown(execution, config, visitSoFar(execution));
    }
    // No edge fires after an errorHandler, and the item has failed again.
    triggerNode(config, review);
    return input;
  });
}
