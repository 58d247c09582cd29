import { END } from "@langchain/langgraph";
import { beforeCompile, type Builder, hasReducer } from "../compat/builder.js";
import { missingChannel } from "../state/guards-channel.js";

/** What must hold before a node's edges can route by its visits. */
export function expectRoutable(builder: Builder, name: string, helper: string): void {
  if (typeof builder.addNode !== "function")
    throw new TypeError(`${helper} takes the StateGraph, before compile().`);
  if (!Object.hasOwn(builder.nodes, name)) {
    throw new Error(`${helper}: the graph has no node "${name}". Call addNode first.`);
  }
  if (!hasReducer(builder, "guards")) throw missingChannel(name);
  if (builder.branches[name]) {
    throw new Error(
      `${helper}: "${name}" already has conditional edges, and takes only one set. To pick the next node, use ok: { to, choose }.`,
    );
  }
}

export function expectDestinations(
  builder: Builder,
  name: string,
  edges: Readonly<Record<string, unknown>>,
): void {
  beforeCompile(builder, () => {
    for (const [label, to] of Object.entries(edges)) {
      if (to === END || Object.hasOwn(builder.nodes, to as string)) continue;
      throw new Error(
        `The ${label.split(" ")[0]} route of "${name}" leads to "${String(to)}", which is not a node.`,
      );
    }
  });
}

/** A plain edge or a barrier fires after every run of a node, so after a rejected reply too. */
export function refusePlainEdges(builder: Builder, nodes: readonly string[]): void {
  beforeCompile(builder, () => {
    for (const [from, to] of builder.allEdges) {
      if (!nodes.includes(from)) continue;
      throw new Error(
        `The edge from "${from}" to "${to}" would fire after a failure too. Remove it, and name "${to}" in the ` +
          "ok route. Join parallel branches at a node added with { defer: true }.",
      );
    }
  });
}

/** Its one way out is the retry node, so any other visitor would start a retry that nobody asked for. */
export function expectOwnDetour(builder: Builder, via: string, name: string, retryNode: string): void {
  beforeCompile(builder, () => {
    const edges = [...builder.allEdges];
    const leadsElsewhere =
      builder.branches[via] || edges.some(([from, to]) => from === via && to !== retryNode);
    const isRoutedTo = Object.values(builder.branches)
      .flatMap((branches) => Object.values(branches).flatMap(({ ends = {} }) => Object.entries(ends)))
      .some(([label, to]) => to === via && !/^(retry|send back)( |$)/.test(label));
    if (!leadsElsewhere && !isRoutedTo && !edges.some(([, to]) => to === via)) return;
    throw new Error(
      `"${via}" is the retryVia of "${name}", so it serves that node alone and has no edges of its own. ` +
        "Add its function again under another name for the other use.",
    );
  });
}
