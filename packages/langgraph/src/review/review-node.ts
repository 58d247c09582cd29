import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { condenseIssues, expectKnownOptions, type MaybePromise, termsOf } from "#engine";
import { tagOutcomeNode } from "../edges/outcome-node.js";
import type { WayBack } from "../edges/way-back.js";
import { latestResume } from "../langgraph-internals.js";
import { withVisit } from "../node/build-update.js";
import { locate } from "../node/place.js";
import { type Guards, revAfter, type Visit, visitAt } from "../state/visit.js";
import { acceptSupplied } from "./accept-supplied.js";
import {
  DecisionSchema,
  misfitOf,
  type ReviewDecision,
  type ReviewRequest,
  toRequest,
} from "./review-decision.js";
import { wholeReply } from "./whole-reply.js";

export interface ReviewNodeOptions<State> {
  /** The guarded node under review. */
  readonly after: string;
  /** Puts an answer in state, where rules can see it. */
  readonly onAnswer?: (answer: string, state: State) => MaybePromise<object>;
}

/** Notes outlast a failed visit, so that a second question does not cost the first answer. */
const MAX_NOTES = 10;

/** A node that pauses the graph until a person has decided about a guarded node's visit. */
export function reviewNode<State>(
  options: ReviewNodeOptions<State>,
): (state: State, config?: LangGraphRunnableConfig) => Promise<{ guards: Guards }> {
  expectKnownOptions("reviewNode", options, ["after", "onAnswer"]);
  if (typeof options.after !== "string")
    throw new TypeError("reviewNode needs after: the name of a guarded node.");
  const unplaced = (): Promise<never> =>
    Promise.reject(
      new Error(`The review of "${options.after}" needs its edges: call addOutcomeEdges for it.`),
    );
  return tagOutcomeNode(unplaced, {
    routes: ["failed", "denied"],
    reviews: options.after,
    routed: (wayBack) => (state, config) => review(options, wayBack as WayBack, state as State, config),
  });
}

async function review<State>(
  { after, onAnswer }: ReviewNodeOptions<State>,
  wayBack: WayBack,
  state: State,
  config: LangGraphRunnableConfig,
): Promise<unknown> {
  const place = locate(config, state, "review", true);
  const visit = visitAt(place.guards, after);
  if (!visit || visit.status === "retry")
    throw new Error(`"${place.node}" reviews "${after}", which has no finished visit.`);
  const { definition } = wayBack.writer;
  const { redact = (text: string) => text } = definition.options;
  const own = visitAt(place.guards, place.node);
  const rev = revAfter(visit, config.executionInfo?.checkpointId);

  const end = (
    status: Visit["status"],
    issues?: readonly Issue[],
    reviewed?: Visit,
    update?: unknown,
  ): unknown => {
    const record: Visit = {
      v: 1,
      id: (reviewed ?? visit).id,
      status,
      attempts: [],
      ...(issues && { issues: condenseIssues(issues, redact) }),
      rev: revAfter(own, config.executionInfo?.checkpointId),
    };
    return withVisit(place, update, record, reviewed && { [after]: reviewed });
  };

  // A bad decision ends the step and comes round again, so that it is not replayed on each later resume.
  const request = toRequest(
    after,
    visit,
    wholeReply(visit, definition, config).draft,
    own?.id === visit.id && own.status === "retry" ? own.issues : undefined,
  );
  const checked = await termsOf(DecisionSchema, "decision").target.validate(latestResume(config, request));
  if (!checked.ok) return end("retry", checked.issues);
  const decision = checked.value;
  const misfit = misfitOf(decision, visit);
  if (misfit.length > 0) return end("retry", misfit);
  if (decision.type === "approve") return end("ok");

  if (decision.type === "value") {
    const supplied = await acceptSupplied(decision.value, definition, visit, state, config);
    return supplied.ok
      ? end("ok", undefined, { ...supplied.visit, rev }, supplied.update)
      : end("retry", supplied.issues);
  }
  if (decision.type === "reject") {
    const issues = [{ code: "rejected", path: [], message: decision.reason || "a reviewer rejected it" }];
    const { digest: _digest, ...unusable } = visit;
    return end(
      "denied",
      issues,
      visit.status === "ok"
        ? { ...unusable, status: "denied", issues: condenseIssues(issues, redact), rev }
        : undefined,
    );
  }
  const notes = [...(visit.notes ?? []), ...noteFor(decision, request).map(redact)].slice(-MAX_NOTES);
  const fresh: Visit = {
    v: 1,
    id: crypto.randomUUID(),
    status: "retry",
    attempts: [],
    rev,
    notes,
    draft: request.reply,
  };
  const update = decision.type === "answer" ? await onAnswer?.(decision.answer, state) : undefined;
  return end("retry", undefined, wayBack.reopen(fresh, rev), update);
}

function noteFor(
  decision: ReviewDecision & { type: "retry" | "answer" },
  { question }: ReviewRequest,
): string[] {
  if (decision.type === "answer")
    return [
      question
        ? `You asked: ${question}\nThe answer: ${decision.answer}`
        : `A reviewer says: ${decision.answer}`,
    ];
  return decision.guidance?.trim() ? [`A reviewer says: ${decision.guidance}`] : [];
}
