import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { GuardError } from "#core";
import { expectKnownOptions } from "#engine";
import { tagOutcomeNode } from "../edges/outcome-node.js";
import { ambientConfig } from "../langgraph-internals.js";
import { withVisit } from "../node/build-update.js";
import type { UpdateFor } from "../node/options.js";
import { locate } from "../node/place.js";
import { type Guards, revAfter, type Version, type Visit, visitAt } from "../state/visit.js";
import { attemptAction } from "./attempt-action.js";
import type { ActionNodeOptions, Effect } from "./options.js";

const REQUIRED = ["after", "value", "idempotencyKey", "ledger"] as const;
const OPTIONS = [...REQUIRED, "authorize", "currentVersion", "reconcile"];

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

  async function run(
    state: State,
    config: LangGraphRunnableConfig,
    routed: boolean,
  ): Promise<{ guards: Guards }> {
    const place = locate(config, state, "action", routed);
    const { node, guards } = place;
    const proposal = visitAt(guards, options.after);
    const outcome = await attemptAction({
      node,
      state,
      config,
      proposal,
      effect: effect as Effect<State, unknown, Version | undefined>,
      options,
    });
    const rev = revAfter(visitAt(guards, node), config.executionInfo?.checkpointId);
    const visit: Visit = { v: 1, id: crypto.randomUUID(), status: outcome.status, attempts: [], rev };
    if (!("reason" in outcome)) return withVisit(place, outcome.update, visit) as { guards: Guards };

    const issues = [{ code: outcome.status, path: [], message: outcome.reason }];
    if (!routed) throw new GuardError({ node, status: outcome.status, attempts: [], issues, isAction: true });
    return withVisit(place, undefined, { ...visit, issues }) as { guards: Guards };
  }

  return tagOutcomeNode((state: State, config = ambientConfig()) => run(state, config, false), {
    routes: ["failed", "blocked", "denied", "running", "unknown", "stale"],
    routed: () => (state, config) => run(state as State, config, true),
  });
}
