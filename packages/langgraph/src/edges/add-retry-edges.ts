import type { StateDefinitionInit, StateGraph } from "@langchain/langgraph";
import { expectOneOf, FAILURES } from "#engine";
import { actionOf, type Builder, type NodeAction, putNode } from "../compat/builder.js";
import { beforeTimeoutIsHandled } from "../compat/error-handler.js";
import { channelsOf } from "../compat/task.js";
import { type Definition, definitionOf, tagNode } from "../node/definition.js";
import { readGuards, startExecution } from "../node/execution.js";
import { runNode, visitSoFar } from "../node/run-node.js";
import { writeThrown } from "../node/write-visit.js";
import { sealWritten, type Writer } from "../node/written-value.js";
import { type Visit, visitAt } from "../state/visit.js";
import { expectDestinations, expectOwnDetour, expectRoutable, refusePlainEdges } from "./checks.js";
import { CriticGate } from "./critic-gate.js";
import { checkForks } from "./forks.js";
import {
  type Destination,
  rerouting,
  resumableRouter,
  type RetryRoutes,
  type Route,
  routeItems,
  RouteTable,
  STATUS_ROUTES,
} from "./routes.js";
import { registerWriter, reopeningOnSendBack, WayBack } from "./way-back.js";

/**
 * Makes each attempt of a guarded node a step of the graph, and routes the visit by how it ends. Use it in
 * place of `addEdge` from that node. It adds the node `<name>_retry`, so that entering `<name>` always begins
 * at attempt 1.
 *
 * @example
 * const builder = new StateGraph(State).addNode("triage", triage).addEdge(START, "triage");
 * const graph = addRetryEdges(builder, "triage", { ok: END, failed: END }).compile();
 */
export function addRetryEdges<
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
  Name extends Node,
  const Chosen extends Destination<Node>,
>(
  builder: StateGraph<Schema, State, Update, Node, Input, Output, Context, Returns, Interrupt, Written>,
  name: Name,
  routes: RetryRoutes<NoInfer<State>, NoInfer<Node>, Chosen>,
): StateGraph<
  Schema,
  State,
  Update,
  Node | `${Name}_retry`,
  Input,
  Output,
  Context,
  Returns,
  Interrupt,
  Written
>;
export function addRetryEdges(graph: object, name: string, allRoutes: RetryRoutes<never, string>): object {
  const builder = graph as Builder;
  expectRoutable(builder, name, "addRetryEdges");
  const guarded = definitionOf(actionOf(builder, name));
  if (!guarded)
    throw new Error(`addRetryEdges: "${name}" is not guarded. Give addNode what guardedNode() returns.`);
  const { retryVia, sendBack, ...routes } = allRoutes;
  const definition = withDetours(guarded, retryVia);
  const table = new RouteTable(name, routes, STATUS_ROUTES);
  const retryNode = `${name}_retry`;
  const isFanOut = definition.options.key !== undefined;
  if (isFanOut && (retryVia || sendBack))
    throw new Error(
      `"${name}" has a key, so it retries inside the node and takes neither retryVia nor sendBack.`,
    );
  if (retryVia && (definition.plan.agree || definition.plan.list?.source))
    throw new Error(
      `"${name}" makes several attempts in a step, under agree or list, so it takes no retryVia.`,
    );
  const retryEdges = isFanOut ? {} : labelRetryEdges(retryVia, retryNode);
  const wayBack = sendBack === undefined ? undefined : new WayBack(builder, name, sendBack);
  const edges = { ...table.edges, ...retryEdges, ...wayBack?.edges };
  // After a detour, its retry could meet the next value, so a critic with retryVia runs beside no other.
  const gate =
    sendBack === undefined || retryVia ? undefined : new CriticGate(builder, name, sendBack, table, edges);
  const asCritic = (action: NodeAction): NodeAction =>
    wayBack ? reopeningOnSendBack(action, name, wayBack) : action;

  const route: Route = async (state, config) => {
    if (isFanOut) return routeItems(table, name, state);
    sealWritten(state, name);
    const visit = visitAt(state.guards, name);
    if (visit?.status === "retry")
      return gate?.isOvertaken(state.guards) ? [] : retryLabel(visit, retryEdges);
    const back = wayBack?.label(state.guards);
    if (back) return back;
    if (visit?.status !== "ok") return table.failedLabel(visit?.status);
    return gate ? gate.pass(state, config) : table.okLabels(state);
  };
  const router = isFanOut ? route : resumableRouter(route, retryNode);
  const writer: Writer = {
    name,
    definition,
    retryNode,
    via: typeof retryVia === "object" ? retryVia.rule : retryVia,
    builder,
    isReviewed: false,
    canBeReopened: false,
    takesIncomplete: routes.incomplete !== undefined,
  };

  const enter = asCritic((state, config) =>
    runNode(definition, state, config, { name, routed: "entry", writer }),
  );
  putNode(builder, name, tagNode(definition, gate?.judgingAnew(enter) ?? enter), name);
  const nodes = isFanOut ? [name] : [name, retryNode];
  if (!isFanOut)
    putNode(builder, retryNode, rerouting(builder, route, asCritic(retryAction(writer, gate))), name);
  registerWriter(builder, writer, table);
  for (const node of nodes) builder.addConditionalEdges(node, router, edges);
  refusePlainEdges(builder, nodes);
  expectDestinations(builder, name, edges);
  checkForks(builder, name, { table, isFanOut, retryNode: nodes[1], judges: sendBack, gate });
  beforeTimeoutIsHandled(builder, name, (node, state, config) => {
    if (!nodes.includes(node)) return;
    const execution = startExecution(definition, state, config, {
      name,
      routed: node === name ? "entry" : "retry",
    });
    writeThrown(execution, config, visitSoFar(execution));
  });
  for (const via of new Set(Object.values(retryEdges))) {
    if (via === retryNode) continue;
    builder.addEdge(via, retryNode);
    expectOwnDetour(builder, via, name, retryNode);
  }
  return graph;
}

/** A `retryVia` node may change the question, so the loop is told which failures lead through one. */
function withDetours(definition: Definition, retryVia: RetryRoutes<never, string>["retryVia"]): Definition {
  if (retryVia === undefined) return definition;
  const { plan } = definition;
  const newQuestionAfter = FAILURES.filter((failure) => typeof retryVia !== "object" || failure in retryVia);
  return { ...definition, plan: { ...plan, policy: { ...plan.policy, newQuestionAfter } } };
}

function retryAction(writer: Writer, gate: CriticGate | undefined): NodeAction {
  const { name: node, definition } = writer;
  return async (state, config) => {
    const guards = readGuards(channelsOf(config), node, state);
    if (gate?.isOvertaken(guards)) return {};
    if (visitAt(guards, node)?.status !== "retry") {
      throw new Error(
        `"${node}" has no visit under way to retry. Only its retry edges lead here, and each guarded node needs a ` +
          "name of its own among all graphs that share the guards channel.",
      );
    }
    return runNode(definition, state, config, { name: node, routed: "retry", writer });
  };
}

function labelRetryEdges(
  retryVia: RetryRoutes<never, string>["retryVia"],
  retryNode: string,
): Record<string, string> {
  if (typeof retryVia !== "object") return { retry: retryVia ?? retryNode };
  const edges: Record<string, string> = { retry: retryNode };
  for (const [failure, via] of Object.entries(retryVia)) {
    expectOneOf("Each key of retryVia", failure, FAILURES);
    edges[`retry ${failure}`] = via;
  }
  return edges;
}

function retryLabel({ attempts }: Visit, retryEdges: Record<string, string>): string {
  const label = `retry ${attempts.at(-1)?.failure}`;
  return label in retryEdges ? label : "retry";
}
