import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { GuardError } from "#core";
import { expectKnownOptions } from "#engine";
import { ambientConfig } from "../compat/ambient-config.js";
import { enclosingNodes } from "../compat/checkpoints.js";
import { checkpointIdOf } from "../compat/execution-info.js";
import { tagOutcomeNode } from "../edges/add-outcome-edges.js";
import type { UpdateFor } from "../node/options.js";
import { recordThrow, runningNode, type RunningNode, withVisit } from "../node/write-visit.js";
import { type Guards, revAfter, type Version, type Visit, visitAt } from "../state/visit.js";
import type { ActionNodeOptions, Effect } from "./action.js";
import { attemptAction } from "./attempt-action.js";

const REQUIRED = ["after", "value", "idempotencyKey", "ledger"] as const;
const OPTIONS = [...REQUIRED, "authorize", "currentVersion", "reconcile", "name"];

/**
 * Makes a node for a side effect, such as a payment. The effect runs at most once for a key, and only on a
 * value that a guarded node has accepted and that has not changed since. It returns the state update.
 *
 * @example
 * const pay = actionNode(
 *   async (_: State, { value, idempotencyKey }) => ({ receipt: await payOut(value, idempotencyKey) }),
 *   {
 *     after: "propose",
 *     value: (state: State) => state.refund,
 *     idempotencyKey: (state) => `refund:${state.orderId}`,
 *     ledger: memoryLedger(),
 *   },
 * );
 */
export function actionNode<
  State,
  T,
  Update extends UpdateFor<State, Update> | undefined | void,
  Seen extends Version | undefined = Version | undefined,
>(
  effect: Effect<State, NoInfer<NonNullable<T>>, NoInfer<Seen>, Update>,
  options: ActionNodeOptions<State, T, Seen>,
): (
  state: State,
  config?: LangGraphRunnableConfig,
) => Promise<{
  /** The action's own visit, whose status says whether the effect ran. */
  guards: Guards;
}> {
  expectKnownOptions("actionNode", options, OPTIONS);
  const missing = REQUIRED.find((name) => !options[name]);
  if (!missing && typeof options.ledger.hold !== "function")
    throw new TypeError("ledger must be a ledger, such as memoryLedger().");
  if (typeof effect !== "function" || missing)
    throw new TypeError(`actionNode needs ${missing ?? "the effect first"}.`);
  if (options.name !== undefined && (typeof options.name !== "string" || options.name === ""))
    throw new TypeError("The name of an action must be a string that is not empty.");
  const namesByNode = new Map<string, Set<string>>();

  async function run(
    state: State,
    config: LangGraphRunnableConfig,
    routed: boolean,
  ): Promise<{ guards: Guards }> {
    const running = runningNode(config, state, "action", routed);
    const { node, channels, guards } = running;
    const name = options.name ?? [...enclosingNodes(config), node].join("/");
    const ownNames = (namesByNode.get(node) ?? new Set()).add(name);
    namesByNode.set(node, ownNames);
    const rev = revAfter(visitAt(guards, node), checkpointIdOf(config));
    let visit: Visit = { v: 1, id: crypto.randomUUID(), status: "retry", attempts: [], rev };
    try {
      const result = await attemptAction({
        node,
        name,
        ownNames,
        state,
        config,
        channels,
        guards,
        effect: effect as Effect<State, unknown, Version | undefined>,
        options,
      });
      const issues =
        "reason" in result ? [{ code: result.status, path: [], message: result.reason }] : result.issues;
      visit = { ...visit, status: result.status, ...(issues && { issues }) };
      if (!("reason" in result)) return withEffectsUpdate(running, result.update, visit);
      if (routed) return withVisit(running, undefined, visit) as { guards: Guards };
      const { status, hasBegunBefore } = result;
      throw new GuardError({ node, status, attempts: [], issues, isAction: true, hasBegunBefore });
    } catch (error) {
      recordThrow(running, config, visit, error);
      throw error;
    }
  }

  return tagOutcomeNode((state: State, config = ambientConfig()) => run(state, config, false), {
    routes: ["failed", "blocked", "denied", "running", "unknown", "stale"],
    routed: () => (state, config) => run(state as State, config, true),
  });
}

function withEffectsUpdate(running: RunningNode, update: unknown, visit: Visit): { guards: Guards } {
  try {
    return withVisit(running, update, visit) as { guards: Guards };
  } catch (cause) {
    const fault = `The effect of "${running.node}" has run, but the state cannot take its update.`;
    throw new TypeError(`${fault} ${(cause as Error).message}`, { cause });
  }
}
