import { END, type LangGraphRunnableConfig, Send } from "@langchain/langgraph";
import type { Failure } from "#core";
import type { ActionFailure, MaybePromise } from "#engine";
import type { Builder, Edge, NodeAction } from "../compat/builder.js";
import { channelsOf } from "../compat/task.js";
import { type Guards, type Visit, visitsOf } from "../state/visit.js";

/** The routes that a visit's status can take, besides `ok`. */
export const STATUS_ROUTES = [
  "failed",
  "refused",
  "clarify",
  "denied",
  "timeout",
  "error",
  "disputed",
  "incomplete",
];

export type Destination<Node extends string> = Node | typeof END;

type Choice<Node extends string> = Node | Send | readonly (Node | Send)[];

/** A node, several that run in parallel, or a choice made from the updated state. */
type OkRoute<State, Node extends string, Chosen extends Destination<Node> = Destination<Node>> =
  | Destination<Node>
  | readonly Destination<Node>[]
  | {
      /** Every node that `choose` may pick. */
      readonly to: readonly Chosen[];
      /** Picks where to go from the updated state: one or more nodes of `to`, or `Send`s to them. */
      readonly choose: (state: State) => MaybePromise<Choice<NoInfer<Chosen>>>;
    };

/** Where `addRetryEdges` leads a guarded node, by how its visit ends. `ok` and `failed` are required. */
export interface RetryRoutes<
  State,
  Node extends string,
  Chosen extends Destination<Node> = Destination<Node>,
> {
  /** Where an accepted value goes: a node, `END`, a list that runs in parallel, or `{ to, choose }`. */
  readonly ok: OkRoute<State, Node, Chosen>;
  /** Where to go for every other status that has no route of its own: a fallback node, or `END`. */
  readonly failed: Destination<Node>;
  /** Where to go when the provider reports a refusal or a filter. By default `failed`. */
  readonly refused?: Destination<Node>;
  /** Where to go when a rule returns `clarify()`, such as a review. By default `failed`. */
  readonly clarify?: Destination<Node>;
  /** Where to go when a rule returns `deny()`. By default `failed`. */
  readonly denied?: Destination<Node>;
  /** Where to go when `timeBudgetMs` runs out. By default `failed`. */
  readonly timeout?: Destination<Node>;
  /** Where to go when the function throws, under `catchErrors`. By default `failed`. */
  readonly error?: Destination<Node>;
  /** Where to go when the samples differ, under `agree`. By default `failed`. */
  readonly disputed?: Destination<Node>;
  /**
   * Where to go when items were set aside, under `list.setAside`. With this route, the rest of the value is
   * written. By default `failed`.
   */
  readonly incomplete?: Destination<Node>;
  /** For a critic: the guarded node to which it may send work back, by returning `sendBack()`. */
  readonly sendBack?: Node;
  /**
   * A node to pass through between attempts, such as one that fetches more context. Or one for each failure.
   * Give it no edges of its own.
   */
  readonly retryVia?: Node | Partial<Readonly<Record<Failure, Node>>>;
}

/**
 * Where `addOutcomeEdges` leads a node: `ok`, `failed`, and a route for any status that needs its own. A
 * plain critic has only `ok` and `sendBack`.
 */
export type OutcomeRoutes<
  State,
  Node extends string,
  Chosen extends Destination<Node> = Destination<Node>,
> = {
  /** Where to go on success: a node, `END`, a list that runs in parallel, or `{ to, choose }`. */
  readonly ok: OkRoute<State, Node, Chosen>;
} & (
  | ({
      /** Where to go for every other status that has no route of its own: a fallback node, or `END`. */
      readonly failed: Destination<Node>;
    } & Partial<
      Readonly<
        Record<
          ActionFailure | "denied" | "refused" | "clarify" | "timeout" | "error" | "disputed" | "incomplete",
          Destination<Node>
        >
      >
    >)
  | {
      /** For a critic: the guarded node to which it may send work back, by returning `sendBack()`. */
      readonly sendBack: Node;
    }
);

/** The routes out of one node, as the labelled edges that LangGraph draws and a router names. */
export class RouteTable {
  readonly edges: Record<string, string> = {};
  readonly okEdges: Record<string, string> = {};
  /** Throws if the nodes that `choose` has named cannot run in parallel. Set when the graph is compiled. */
  expectSafe?: (chosen: readonly string[]) => void;
  readonly #node: string;
  readonly #ok: OkRoute<unknown, string>;

  /** `statuses` are those that may have a route of their own. */
  constructor(node: string, routes: object, statuses: readonly string[]) {
    const { ok, ...others } = routes as Record<string, unknown>;
    if (ok === undefined)
      throw new TypeError(`The routes of "${node}" need "ok": where an accepted value goes.`);
    if (typeof ok === "function")
      throw new TypeError(`To pick the node after "${node}", use ok: { to: [...], choose }.`);
    this.#node = node;
    this.#ok = ok as OkRoute<unknown, string>;
    for (const to of this.#okNodes()) this.okEdges[this.#okLabel(to)] = to;
    Object.assign(this.edges, this.okEdges);
    for (const [status, to] of Object.entries(others)) {
      if (!statuses.includes(status)) {
        // Only a plain critic has no statuses.
        const known = statuses.length > 0 ? statuses : ["sendBack"];
        throw new TypeError(
          `"${node}" has no route called "${status}". Its routes are ok, ${known.join(", ")}.`,
        );
      }
      if (to !== undefined) this.edges[status] = to as string;
    }
    if (statuses.includes("failed") && !this.edges.failed) {
      throw new TypeError(`The routes of "${node}" need "failed": a fallback node, or END.`);
    }
  }

  get exits(): Edge[] {
    const onSuccess = this.#choose() ? "chosen" : "fixed";
    return Object.entries(this.edges).map(([label, to]) => ({
      from: this.#node,
      to,
      kind: label in this.okEdges ? onSuccess : "failure",
    }));
  }

  hasOkOf(other: RouteTable): boolean {
    const nodesOf = (table: RouteTable): string => table.#okNodes().toSorted().join();
    return nodesOf(this) === nodesOf(other) && this.#choose() === other.#choose();
  }

  failedLabel(status: string | undefined): string {
    return status !== undefined && status !== "ok" && Object.hasOwn(this.edges, status) ? status : "failed";
  }

  /** Each route that one of these items takes, once. Without items, that of a failure. */
  async itemLabels(items: readonly Visit[], state: unknown): Promise<(string | Send)[]> {
    const failures = items
      .filter(({ status }) => status !== "ok")
      .map(({ status }) => this.failedLabel(status));
    if (items.length === 0) return ["failed"];
    return [...(failures.length < items.length ? await this.okLabels(state) : []), ...new Set(failures)];
  }

  async okLabels(state: unknown): Promise<(string | Send)[]> {
    const ok = this.#ok;
    const nodes = this.#okNodes();
    const chosen = typeof ok === "object" && "choose" in ok ? [await ok.choose(state)].flat() : nodes;
    const labels = chosen.map((choice) => {
      const to: unknown = (choice as Send | undefined)?.node ?? choice;
      if (nodes.some((node) => node === to))
        return typeof choice === "string" ? this.#okLabel(choice) : choice;
      throw new Error(
        `The choose of "${this.#node}" returned ${JSON.stringify(to)}, which is not in its "to": ${nodes.join(", ")}.`,
      );
    });
    if (this.#choose())
      this.expectSafe?.(chosen.filter((to): to is string => typeof to === "string" && to !== END));
    return labels;
  }

  #choose(): unknown {
    return typeof this.#ok === "object" && "choose" in this.#ok ? this.#ok.choose : undefined;
  }

  #okNodes(): readonly string[] {
    const ok = this.#ok;
    return typeof ok === "object" && "to" in ok ? ok.to : [ok].flat();
  }

  #okLabel(to: string): string {
    return typeof this.#ok === "string" ? "ok" : `ok ${to === END ? "END" : to}`;
  }
}

export type Route = (
  state: { guards?: Guards },
  config: LangGraphRunnableConfig,
) => Promise<string | (string | Send)[]>;

/** After a task, a router sees that task's item alone. After `updateState` it sees them all, and answers for each. */
export function routeItems(table: RouteTable, node: string, state: { guards?: Guards }): ReturnType<Route> {
  const items = visitsOf(state.guards, node).map(([, visit]) => visit);
  return table.itemLabels(items, state);
}

const REROUTE = "__guarded_node_reroute__";

/**
 * After a throw in a router, a resume skips the next node. So an error from the user's `choose` sends us back
 * to `node`, whose action must be wrapped by `rerouting`, and is thrown there, where a resume can mend it.
 */
export function resumableRouter(
  route: Route,
  node: string,
): (...args: Parameters<Route>) => Promise<unknown> {
  return (state, config) => route(state, config).catch(() => new Send(node, { [REROUTE]: true }));
}

export function rerouting(builder: Builder, route: Route, action: NodeAction): NodeAction {
  return async (state, config) => {
    if (!(REROUTE in Object(state))) return action(state, config);
    const channels = channelsOf(config);
    await route(
      Object.fromEntries(Object.keys(builder.channels).map((key) => [key, channels?.read(key) ?? undefined])),
      config,
    );
    return {};
  };
}
