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
