import type { Keywords } from "../../shape/json-schema.js";

export type Convert<Node> = (node: Node) => Keywords;

/** Converts each node once, so that a recursive schema becomes a cycle of objects and needs no `$ref`. */
export function convertGraph<Node>(
  root: Node,
  keywordsOf: (node: Node, convert: Convert<Node>) => Keywords,
): Keywords {
  const converted = new Map<Node, Keywords>();
  function convert(node: Node): Keywords {
    const known = converted.get(node);
    if (known) return known;
    const keywords: Keywords = {};
    converted.set(node, keywords);
    return Object.assign(keywords, keywordsOf(node, convert));
  }
  return convert(root);
}

export function objectKeywords<Node>(
  fields: Readonly<Record<string, Node>>,
  convert: Convert<Node>,
  isOptional: (node: Node) => boolean,
): Keywords {
  const entries = Object.entries(fields);
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([key, node]) => [key, convert(node)])),
    required: entries.filter(([, node]) => !isOptional(node)).map(([key]) => key),
  };
}

/** A lazy schema can make new schemas without end. */
const MAX_NODES = 50_000;

/** Whether `test` holds for any schema in `root`. If they are too many to tell, it is taken to. */
export function anyReachable<Node>(
  root: Node,
  childrenOf: (node: Node) => readonly Node[],
  test: (node: Node) => boolean,
): boolean {
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (test(node) || nodes.size > MAX_NODES) return true;
    for (const child of childrenOf(node)) nodes.add(child);
  }
  return false;
}
