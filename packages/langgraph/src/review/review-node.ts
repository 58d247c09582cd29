import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { condenseIssues, expectKnownOptions } from "#engine";
import { checkpointIdOf } from "../compat/execution-info.js";
import { latestResume } from "../compat/task.js";
import { tagOutcomeNode } from "../edges/add-outcome-edges.js";
import type { WayBack } from "../edges/way-back.js";
import { withChosenOutput } from "../node/definition.js";
import { recordThrow, runningNode, withVisit } from "../node/write-visit.js";
import { type HeldValue, heldValue, type Writer } from "../node/written-value.js";
import { expectStorable } from "../state/storable.js";
import { digestOf, type Guards, revAfter, type Visit, visitAt } from "../state/visit.js";
import { acceptEdited, acceptSupplied } from "./accept-supplied.js";
import type { ReviewNodeOptions } from "./options.js";
import { visitAfter } from "./reopen-visit.js";
import {
  readDecision,
  rejection,
  type ReviewDecision,
  type ReviewRequest,
  type Ruling,
  toRequest,
} from "./review-decision.js";
import { itemReview } from "./review-items.js";

/**
 * Makes a node that pauses the graph until a person has decided about a guarded node's visit, or about each
 * failed item of a fan-out. It interrupts with a `ReviewRequest`, and is resumed with a `ReviewDecision`. It
 * needs a checkpointer, and its edges from `addOutcomeEdges`.
 *
 * @example
 * const builder = new StateGraph(State)
 *   .addNode("triage", triage)
 *   .addNode("review", reviewNode({ after: "triage" }))
 *   .addEdge(START, "triage");
 * addRetryEdges(builder, "triage", { ok: END, failed: "review" });
 * addOutcomeEdges(builder, "review", { ok: END, failed: END });
 * const graph = builder.compile({ checkpointer: new MemorySaver() });
 */
export function reviewNode<State>(options: ReviewNodeOptions<State>): (
  state: State,
  config?: LangGraphRunnableConfig,
) => Promise<{
  /** The review's own visit, and the reviewed one if the decision has changed it. */
  guards: Guards;
}> {
  expectKnownOptions("reviewNode", options, ["after", "inputOf", "onAnswer"]);
  if (typeof options.after !== "string")
    throw new TypeError("reviewNode needs after: the name of a guarded node.");
  if (options.inputOf !== undefined && typeof options.inputOf !== "function")
    throw new TypeError("inputOf must be a function: (key, state) => what Send gave that item.");
  const unwired = (): Promise<never> =>
    Promise.reject(
      new Error(`The review of "${options.after}" needs its edges: call addOutcomeEdges for it.`),
    );
  return tagOutcomeNode(unwired, {
    routes: ["failed", "denied"],
    reviews: options.after,
    items: options.inputOf && itemReview(options as ReviewNodeOptions<unknown>),
    routed: (wayBack) => (state, config) => review(options, wayBack as WayBack, state as State, config),
  });
}

async function review<State>(
  options: ReviewNodeOptions<State>,
  wayBack: WayBack,
  state: State,
  config: LangGraphRunnableConfig,
): Promise<unknown> {
  const writer = {
    ...wayBack.writer,
    definition: await withChosenOutput(wayBack.writer.definition, state, config),
  };
  const running = runningNode(config, state, "review", true);
  const visit = visitAt(running.guards, writer.name);
  if (!visit || visit.status === "retry")
    throw new Error(`"${running.node}" reviews "${writer.name}", which has no finished visit.`);
  const own = visitAt(running.guards, running.node);
  const checkpoint = checkpointIdOf(config);
  const record = { v: 1, id: visit.id, attempts: [], rev: revAfter(own, checkpoint) } as const;

  // A bad decision leaves the pause open, under the same name, so that it cannot spoil a good one on its way.
  const stillOpen = own?.id === visit.id && own.status === "retry" && own.issues ? own : undefined;
  const pause = stillOpen?.pause ?? own?.rev ?? "";
  const held = visit.status === "ok" ? heldValue(writer, visit, config) : undefined;
  const name = digestOf([running.node, pause, visit.id, visit.rev, held?.json]).slice(0, 32);
  const fresh = toRequest(writer.name, name, visit, held);
  const request = stillOpen?.issues ? { ...fresh, issues: stillOpen.issues } : fresh;

  try {
    const names = [name, ...earlierReleasesName(visit, running.guards, held)];
    const decision = await readDecision(latestResume(config, request), request, names);
    // A bad one ends the step and comes round again, so that it is not replayed on each later resume.
    const { status, issues, reviewed, update }: Ruling = Array.isArray(decision)
      ? { status: "retry", issues: decision }
      : await rule(decision, { options, wayBack, writer, visit, held, request, state, config });
    await expectStorable(config, running.node, update);
    const { redact } = writer.definition.options;
    return withVisit(
      running,
      update,
      {
        ...record,
        id: (reviewed ?? visit).id,
        status,
        pause,
        ...(issues && { issues: condenseIssues(issues, redact) }),
      },
      reviewed && { [writer.name]: { ...reviewed, rev: revAfter(visit, checkpoint) } },
    );
  } catch (error) {
    recordThrow(running, config, { ...record, status: "retry" }, error);
    throw error;
  }
}

/** A stored pause from before pauses had names asked for the visit's id. That serves until one decision is taken. */
function earlierReleasesName(visit: Visit, guards: Guards = {}, held: HeldValue | undefined): string[] {
  const isAnswered = Object.values(guards).some(
    ({ id, pause, status }) => id === visit.id && pause !== undefined && status !== "retry",
  );
  return visit.written || held?.isChanged || isAnswered ? [] : [visit.id];
}

interface Pause<State> {
  readonly options: ReviewNodeOptions<State>;
  readonly wayBack: WayBack;
  readonly writer: Writer;
  readonly visit: Visit;
  readonly held: HeldValue | undefined;
  readonly request: ReviewRequest;
  readonly state: State;
  readonly config: LangGraphRunnableConfig;
}

async function rule<State>(decision: ReviewDecision, pause: Pause<State>): Promise<Ruling> {
  const { options, wayBack, writer, visit, held, request, state, config } = pause;
  const { redact = (text: string) => text } = writer.definition.options;
  switch (decision.type) {
    case "approve":
    case "value": {
      if (decision.type === "approve" && !held?.isChanged) return { status: "ok" };
      const underReview = { writer, visit, state, config };
      const taken = await (decision.type === "value"
        ? acceptSupplied(decision.value, underReview)
        : acceptEdited(held, underReview));
      return taken.ok
        ? { status: "ok", reviewed: taken.visit, update: taken.update }
        : { status: "retry", issues: taken.issues };
    }
    case "reject": {
      const issues = rejection(decision.reason);
      if (visit.status !== "ok") return { status: "denied", issues };
      const { digest: _digest, value: _value, ...unusable } = visit;
      return {
        status: "denied",
        issues,
        reviewed: { ...unusable, status: "denied", issues: condenseIssues(issues, redact) },
      };
    }
    default: {
      const next = visitAfter(decision, request, visit, writer);
      const update =
        decision.type === "answer" ? await options.onAnswer?.(decision.answer, state, undefined) : undefined;
      return { status: "retry", reviewed: wayBack.reopen(next, next.rev), update };
    }
  }
}
