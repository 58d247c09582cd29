const FOLLOWERS = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `follow` when the signal aborts, until the returned function is called. A fan-out shares one signal:
 * Node warns past ten listeners, and `AbortSignal.any` costs more than reading a reply.
 */
export function onAbort(signal: AbortSignal, follow: () => void): () => void {
  const followers = FOLLOWERS.get(signal) ?? listenTo(signal);
  followers.add(follow);
  return () => followers.delete(follow);
}

function listenTo(signal: AbortSignal): Set<() => void> {
  const followers = new Set<() => void>();
  signal.addEventListener("abort", () => followers.forEach((follow) => follow()));
  FOLLOWERS.set(signal, followers);
  return followers;
}
