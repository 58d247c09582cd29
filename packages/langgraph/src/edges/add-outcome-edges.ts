import type { StateDefinitionInit, StateGraph } from "@langchain/langgraph";
import { actionOf, type Builder, type NodeAction, putNode } from "../compat/builder.js";
import { definitionOf } from "../node/definition.js";
import { sealWritten, type Writer } from "../node/written-value.js";
import { anyItemOf, visitAt } from "../state/visit.js";
import { expectDestinations, expectRoutable, refusePlainEdges } from "./checks.js";
import { CriticGate } from "./critic-gate.js";
import { checkForks } from "./forks.js";
import { addItemReviewEdges, type ItemReview } from "./item-review-edges.js";
import { routedBySafe } from "./routed-by-safe.js";
import {
  type Destination,
  type OutcomeRoutes,
  rerouting,
  resumableRouter,
  type Route,
  routeItems,
  RouteTable,
  STATUS_ROUTES,
} from "./routes.js";
import { reopeningOnSendBack, WayBack, writerOf } from "./way-back.js";

const SUCCESSES: readonly unknown[] = ["ok", "applied", "duplicate"];

/**
 * Adds the edges out of a review, an action or a node that calls `safe()`, to route it by its status. Or
 * gives a plain node the edge along which it sends work back. A guarded node takes `addRetryEdges` instead.
 *
 * @example
 * addOutcomeEdges(builder, "pay", { ok: END, failed: "apologise" });
 * addOutcomeEdges(builder, "critic", { ok: END, sendBack: "writer" });
 */
export function addOutcomeEdges<
  Schema,
  State,
  Update,
  Node extends string,
  Input extends StateDefinitionInit,
  Output extends StateDefinitionInit,
  Context extends StateDefinitionInit,
  Returns,
  Interrupt,
  Written,
  const Chosen extends Destination<Node>,
>(
  builder: StateGraph<Schema, State, Update, Node, Input, Output, Context, Returns, Interrupt, Written>,
  name: NoInfer<Node>,
  routes: OutcomeRoutes<NoInfer<State>, NoInfer<Node>, Chosen>,
): typeof builder;
export function addOutcomeEdges(
  graph: object,
  name: string,
  allRoutes: OutcomeRoutes<never, string>,
): object {
  const builder = graph as Builder;
  expectRoutable(builder, name, "addOutcomeEdges");
  const action = actionOf(builder, name);
  const { sendBack, ...routes } = allRoutes as { sendBack?: string };
  const outcome =
    outcomeOf(action) ??
    (sendBack === undefined ? plainOutcome(builder, name, action as NodeAction) : undefined);
  if (definitionOf(action))
    throw new Error(`"${name}" is a guarded node. Use addRetryEdges, which takes sendBack too.`);
  if (typeof action !== "function" || (outcome === undefined) === (sendBack === undefined)) {
    throw new Error(
      `addOutcomeEdges: "${name}" must be a reviewNode, an actionNode or a plain function, and only a plain function takes the route sendBack.`,
    );
  }
  const table = new RouteTable(name, routes, outcome?.routes ?? []);
  const writer = outcome?.reviews ?? sendBack;
  if (outcome?.reviews) {
    const reviewed = writerOf(builder, name, outcome.reviews);
    expectItemsMatch(name, reviewed.writer, outcome.items);
    if (outcome.items) {
      addItemReviewEdges(builder, name, table, reviewed, outcome.items);
      return graph;
    }
  }
  const wayBack = writer === undefined ? undefined : new WayBack(builder, name, writer);
  const edges = { ...table.edges, ...wayBack?.edges, ...(outcome?.reviews && { again: name }) };

  const gate = sendBack === undefined ? undefined : new CriticGate(builder, name, sendBack, table, edges);

  if (outcome?.reviews && wayBack) wayBack.writer.isReviewed = true;

  const route: Route = async (state, config) => {
    if (outcome?.reviews) sealWritten(state, outcome.reviews);
    if (outcome?.mayHaveItems && anyItemOf(state.guards, name)) return routeItems(table, name, state);
    const own = visitAt(state.guards, name);
    // updateState can ask for the way on while the last decision is still an earlier turn's.
    const isCurrent = !outcome?.reviews || own?.id === visitAt(state.guards, outcome.reviews)?.id;
    const status = outcome ? (isCurrent ? own?.status : undefined) : "ok";
    const onward = wayBack?.label(state.guards) ?? (status === "retry" ? "again" : undefined);
    if (onward) return onward;
    if (!SUCCESSES.includes(status)) return table.failedLabel(status);
    return gate ? gate.pass(state, config) : table.okLabels(state);
  };
  const routed =
    outcome?.routed(wayBack) ?? reopeningOnSendBack(action as NodeAction, name, wayBack as WayBack);
  putNode(builder, name, rerouting(builder, route, gate?.judgingAnew(routed) ?? routed), name);
  builder.addConditionalEdges(name, resumableRouter(route, name), edges);
  refusePlainEdges(builder, [name]);
  expectDestinations(builder, name, edges);
  checkForks(builder, name, { table, judges: writer, gate });
  return graph;
}

function expectItemsMatch(review: string, { name, definition }: Writer, items: ItemReview | undefined): void {
  if ((definition.options.key === undefined) === (items === undefined)) return;
  throw new TypeError(
    items
      ? `"${review}" has inputOf, but "${name}" has no key, so it has no items. Remove inputOf, or give "${name}" key: (input) => string and reach it by Send.`
      : `"${review}" reviews the items of "${name}", so it needs their inputs. Give reviewNode inputOf: (key, state) => what Send gave that item.`,
  );
}

function plainOutcome(builder: Builder, name: string, action: NodeAction): OutcomeNode {
  return { routes: STATUS_ROUTES, mayHaveItems: true, routed: () => routedBySafe(builder, name, action) };
}

const OUTCOME = Symbol.for("guarded-node.outcome");

/** What `addOutcomeEdges` needs to know of a review or an action. */
interface OutcomeNode {
  /** Its routes besides `ok`. */
  readonly routes: readonly string[];
  /** The guarded node whose visit it may reopen. */
  readonly reviews?: string;
  /** Present when that node is a fan-out. */
  readonly items?: ItemReview | undefined;
  /** Each `Send` to it makes a visit of its own. */
  readonly mayHaveItems?: boolean;
  /** The node as it runs once it has edges. */
  readonly routed: (wayBack: WayBack | undefined) => NodeAction;
}

export function tagOutcomeNode<Node extends object>(node: Node, outcome: OutcomeNode): Node {
  return Object.assign(node, { [OUTCOME]: outcome });
}

function outcomeOf(node: unknown): OutcomeNode | undefined {
  return (node as { [OUTCOME]?: OutcomeNode } | undefined)?.[OUTCOME];
}
