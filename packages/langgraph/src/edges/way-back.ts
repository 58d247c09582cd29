import type { Issue, RuleIssue } from "#core";
import { decide } from "#engine";
import type { Builder, NodeAction } from "../compat/builder.js";
import { checkpointIdOf } from "../compat/execution-info.js";
import { channelsOf } from "../compat/task.js";
import { readGuards } from "../node/execution.js";
import type { Writer } from "../node/written-value.js";
import { objectedTo } from "../state/redaction.js";
import { type Guards, revAfter, type Visit, visitAt } from "../state/visit.js";
import type { RouteTable } from "./routes.js";

/** A node with retry edges, and its routes. */
export interface RoutedWriter {
  readonly writer: Writer;
  readonly table: RouteTable;
}

const writers = new WeakMap<Builder, Map<string, RoutedWriter>>();

export function registerWriter(builder: Builder, writer: Writer, table: RouteTable): void {
  const known = writers.get(builder) ?? new Map<string, RoutedWriter>();
  writers.set(builder, known.set(writer.name, { writer, table }));
}

/** The node `to`, whose work `from` may have done again. */
export function writerOf(builder: Builder, from: string, to: string): RoutedWriter {
  const found = writers.get(builder)?.get(to);
  if (found) return found;
  throw new Error(
    `"${from}" sends work back along the retry edge of "${to}". Call addRetryEdges for "${to}" first. ` +
      "It must be a guardedNode, or a guarded model's asNode().",
  );
}

/** The edge from a critic or a review back into a writer's retries. */
export class WayBack {
  readonly writer: Writer;
  readonly edges: Readonly<Record<string, string>>;
  readonly #from: string;

  constructor(builder: Builder, from: string, to: string) {
    const { writer } = writerOf(builder, from, to);
    if (writer.definition.options.key) {
      throw new Error(
        `"${from}" cannot send work back to "${to}", which is a Send target. Check each item with a rule, ` +
          "or send each to a subgraph that has the critic in it.",
      );
    }
    writer.canBeReopened = true;
    this.writer = writer;
    this.edges = { "send back": writer.retryNode, ...(writer.via && { "send back via": writer.via }) };
    this.#from = from;
  }

  /** The edge to follow, if this node has just reopened the writer's visit. */
  label(guards: Guards | undefined): string | undefined {
    const { name, definition, via } = this.writer;
    const visit = visitAt(guards, name);
    if (visit?.reopenedBy !== this.#from) return undefined;
    // With no attempt left, the retry node only ends the visit.
    return via && decide(visit.attempts, definition.plan.policy) === "retry" ? "send back via" : "send back";
  }

  /** The visit, under way again. Without its digest, no action can use its value meanwhile. */
  reopen({ digest: _digest, value: _value, issues: _issues, ...visit }: Visit, rev: string): Visit {
    return { ...visit, status: "retry", reopenedBy: this.#from, rev };
  }
}

type Objection = string | Omit<RuleIssue, "severity">;

/** Stands in `guards` for the writer's visit until the node's edges have reopened that visit. */
class SendBack {
  constructor(readonly issues: readonly Issue[]) {}
}

/**
 * Return it from a later node, a critic, to have a guarded node try again with these issues as its feedback.
 * It is a state update, and can be spread into another. The critic needs the route `sendBack`.
 *
 * @example
 * const critic = ({ slogan }: State) =>
 *   slogan?.includes("best") ? sendBack("writer", "make no claims") : {};
 * // Once both nodes are added, and "writer" has its retry edges:
 * addOutcomeEdges(builder, "critic", { ok: END, sendBack: "writer" });
 */
export function sendBack(
  writer: string,
  issues: Objection | readonly Objection[],
): {
  /** Carries the request to the critic's edges, which reopen the writer's visit. */
  guards: Guards;
} {
  const found = [issues].flat().map(
    (issue): Issue => ({
      code: "sent-back",
      path: [],
      ...(typeof issue === "string" ? { message: issue } : issue),
    }),
  );
  if (found.length === 0 || found.some(({ message }) => typeof message !== "string")) {
    throw new TypeError(
      `sendBack needs at least one issue, with a message, to tell "${writer}" what to change.`,
    );
  }
  return { guards: { [writer]: new SendBack(found) as never } };
}

/** Wraps a critic, so that what it sends back becomes the failure of the writer's last attempt. */
export function reopeningOnSendBack(action: NodeAction, critic: string, wayBack: WayBack): NodeAction {
  const { name, definition } = wayBack.writer;
  return async (state, config) => {
    const update = (await action(state, config)) as { guards?: Guards } | undefined;
    const request: unknown = update?.guards?.[name];
    if (!(request instanceof SendBack)) return update;

    const visit = visitAt(readGuards(channelsOf(config), critic, state), name);
    const last = visit?.attempts.at(-1);
    if (visit?.status !== "ok" || !last) {
      throw new Error(
        `"${critic}" sent work back to "${name}", whose last visit has no accepted value. Reach it by the ok route.`,
      );
    }
    const attempts = [...visit.attempts.slice(0, -1), objectedTo(last, critic, request.issues, definition)];
    const reopened = wayBack.reopen({ ...visit, attempts }, revAfter(visit, checkpointIdOf(config)));
    return { ...update, guards: { ...update?.guards, [name]: reopened } };
  };
}
