import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { GuardError } from "#core";
import { expectKnownOptions } from "#engine";
import { enclosingNodes } from "../compat/checkpoints.js";
import { tagOutcomeNode } from "../edges/outcome-node.js";
import { ambientConfig } from "../langgraph-internals.js";
import { withVisit } from "../node/build-update.js";
import type { UpdateFor } from "../node/options.js";
import { locate } from "../node/place.js";
import { type Guards, revAfter, type Version, type Visit, visitAt } from "../state/visit.js";
import { attemptAction } from "./attempt-action.js";
import type { ActionNodeOptions, Effect } from "./options.js";

const REQUIRED = ["after", "value", "idempotencyKey", "ledger"] as const;
const OPTIONS = [...REQUIRED, "authorize", "currentVersion", "reconcile", "name"];

/** The one place for a side effect: it runs at most once for a key, and only on a value that is still good. */
export function actionNode<
  State,
  T,
  Update extends UpdateFor<State, Update> | undefined | void,
  Seen extends Version | undefined = Version | undefined,
>(
  effect: Effect<State, NoInfer<NonNullable<T>>, NoInfer<Seen>, Update>,
  options: ActionNodeOptions<State, T, Seen>,
): (state: State, config?: LangGraphRunnableConfig) => Promise<{ guards: Guards }> {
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
    const place = locate(config, state, "action", routed);
    const { node, channels, guards } = place;
    const name = options.name ?? [...enclosingNodes(config), node].join("/");
    const ownNames = (namesByNode.get(node) ?? new Set()).add(name);
    namesByNode.set(node, ownNames);
    const outcome = await attemptAction({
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
    const rev = revAfter(visitAt(guards, node), config.executionInfo?.checkpointId);
    const visit: Visit = { v: 1, id: crypto.randomUUID(), status: outcome.status, attempts: [], rev };
    if (!("reason" in outcome)) {
      const { update, issues } = outcome;
      try {
        return withVisit(place, update, { ...visit, ...(issues && { issues }) }) as { guards: Guards };
      } catch (cause) {
        const fault = `The effect of "${node}" has run, but the state cannot take its update.`;
        throw new TypeError(`${fault} ${(cause as Error).message}`, { cause });
      }
    }

    const { status, reason, hasBegunBefore } = outcome;
    const issues = [{ code: status, path: [], message: reason }];
    if (!routed) throw new GuardError({ node, status, attempts: [], issues, isAction: true, hasBegunBefore });
    return withVisit(place, undefined, { ...visit, issues }) as { guards: Guards };
  }

  return tagOutcomeNode((state: State, config = ambientConfig()) => run(state, config, false), {
    routes: ["failed", "blocked", "denied", "running", "unknown", "stale"],
    routed: () => (state, config) => run(state as State, config, true),
  });
}
