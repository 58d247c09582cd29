import { decide } from "#engine";
import type { Builder } from "../langgraph-internals.js";
import type { Definition } from "../node/definition.js";
import { type Guards, type Visit, visitAt } from "../state/visit.js";

/** A node with retry edges, as a later node that can reopen its visit sees it. */
export interface Writer {
  readonly name: string;
  readonly definition: Definition;
  readonly retryNode: string;
  /** The `retryVia` node for a broken rule, if there is one. */
  readonly via: string | undefined;
  readonly builder: Builder;
  /** A critic or a review follows. */
  canBeReopened: boolean;
  /** A review follows, and needs the whole of a value that failed. */
  isReviewed: boolean;
}

const writers = new WeakMap<Builder, Map<string, Writer>>();

export function registerWriter(builder: Builder, writer: Writer): void {
  writers.set(builder, (writers.get(builder) ?? new Map<string, Writer>()).set(writer.name, writer));
}

/** The edge from a critic or a review back into a writer's retries. */
export class WayBack {
  readonly writer: Writer;
  readonly edges: Readonly<Record<string, string>>;
  readonly #from: string;

  constructor(builder: Builder, from: string, to: string) {
    const writer = writers.get(builder)?.get(to);
    if (!writer) {
      throw new Error(
        `"${from}" sends work back along the retry edge of "${to}". Call addRetryEdges for "${to}" first; it cannot be a Send target.`,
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
