import type { Issue, RuleIssue } from "#core";
import type { WayBack } from "../edges/way-back.js";
import { channelsOf, type NodeAction } from "../langgraph-internals.js";
import { readGuards } from "../node/execution.js";
import { objectedTo } from "../state/redaction.js";
import { type Guards, revAfter, visitAt } from "../state/visit.js";

type Objection = string | Omit<RuleIssue, "severity">;

/** Stands in `guards` for the writer's visit until the node's edges have reopened that visit. */
class SendBack {
  constructor(readonly issues: readonly Issue[]) {}
}

/** The update with which a later node sends a guarded node's accepted value back to it. It can be spread into another. */
export function sendBack(writer: string, issues: Objection | readonly Objection[]): { guards: Guards } {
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
    const reopened = wayBack.reopen(
      { ...visit, attempts },
      revAfter(visit, config.executionInfo?.checkpointId),
    );
    return { ...update, guards: { ...update?.guards, [name]: reopened } };
  };
}
