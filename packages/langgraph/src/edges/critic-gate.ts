import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { type Builder, type NodeAction, putNode } from "../compat/builder.js";
import { beforeTimeoutIsHandled } from "../compat/error-handler.js";
import { channelsOf, writeToChannels } from "../compat/task.js";
import { type Guards, visitAt } from "../state/visit.js";
import { rerouting, resumableRouter, type Route, type RouteTable } from "./routes.js";

/** A stored name. The channel holds the id and rev of the writer's visit that this critic last passed. */
const passedBy = (critic: string): string => `__guarded_node_passed__${critic}`;

/**
 * A critic's way on. Alone, it follows its ok route. Parallel critics lead to one added node, which runs after
 * each pass and follows the route after the last. It is not deferred, so it waits for no other branch.
 */
export class CriticGate {
  /** The added node, once it is known that the critic runs beside others. */
  node: string | undefined;

  /** `edges` is the path map of the critic's router. */
  constructor(
    private readonly builder: Builder,
    private readonly critic: string,
    private readonly writer: string,
    private readonly table: RouteTable,
    private readonly edges: Record<string, string>,
  ) {
    beforeTimeoutIsHandled(builder, critic, (node, _state, config) => {
      if (node === critic) this.#forgetPass(config);
    });
  }

  /** A loop can bring one visit to the critics again, and an earlier pass must not answer for this run. */
  judgingAnew(action: NodeAction): NodeAction {
    return (state, config) => {
      this.#forgetPass(config);
      return action(state, config);
    };
  }

  get channels(): string[] {
    return this.node === undefined ? [] : [passedBy(this.critic)];
  }

  shareWith(critics: readonly string[]): void {
    if (this.node !== undefined) return;
    const { builder, table, edges } = this;
    const node = `${critics.join("_and_")}_passed`;
    this.node = node;
    for (const label of Object.keys(table.okEdges)) delete edges[label];
    edges.ok = node;
    if (critics[0] !== this.critic) return;

    const route: Route = async (state, config) => {
      const value = this.#acceptedValue(state.guards);
      const isPassed =
        value && critics.every((critic) => channelsOf(config)?.read(passedBy(critic)) === value);
      return isPassed ? table.okLabels(state) : [];
    };
    const action = rerouting(builder, route, async () => ({}));
    builder.addNode(node, action);
    // Again, to keep it out of a cache that the graph's node defaults may set.
    putNode(builder, node, action, node);
    builder.addConditionalEdges(node, resumableRouter(route, node), table.okEdges);
  }

  async pass(state: { guards?: Guards }, config: LangGraphRunnableConfig): ReturnType<Route> {
    if (this.node === undefined) return this.table.okLabels(state);
    writeToChannels(config, { [passedBy(this.critic)]: this.#acceptedValue(state.guards) });
    return "ok";
  }

  /** Whether another critic has sent the value back, so that a retry of this one has nothing to judge. */
  isOvertaken(guards: Guards | undefined): boolean {
    return this.node !== undefined && visitAt(guards, this.writer)?.status === "retry";
  }

  #forgetPass(config: LangGraphRunnableConfig): void {
    if (this.node !== undefined) writeToChannels(config, { [passedBy(this.critic)]: "" });
  }

  #acceptedValue(guards: Guards | undefined): string {
    const visit = visitAt(guards, this.writer);
    return visit?.status === "ok" ? `${visit.id} ${visit.rev}` : "";
  }
}
