import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { condenseIssues, expectKnownOptions, type MaybePromise, placeholdersIn } from "#engine";
import { latestResume } from "../compat/task.js";
import { tagOutcomeNode } from "../edges/add-outcome-edges.js";
import type { WayBack } from "../edges/way-back.js";
import { hasWritten } from "../node/accepted-update.js";
import { withChosenOutput } from "../node/definition.js";
import { recordThrow, runningNode, withVisit } from "../node/write-visit.js";
import { type HeldValue, heldValue, type Writer } from "../node/written-value.js";
import { placeholdersOf } from "../state/redaction.js";
import { expectStorable } from "../state/storable.js";
import { digestOf, type Guards, revAfter, type Visit, visitAt } from "../state/visit.js";
import { acceptEdited, acceptSupplied } from "./accept-supplied.js";
import { readDecision, type ReviewDecision, type ReviewRequest, toRequest } from "./review-decision.js";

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
  const unwired = (): Promise<never> =>
    Promise.reject(
      new Error(`The review of "${options.after}" needs its edges: call addOutcomeEdges for it.`),
    );
  return tagOutcomeNode(unwired, {
    routes: ["failed", "denied"],
    reviews: options.after,
    routed: (wayBack) => (state, config) => review(options, wayBack as WayBack, state as State, config),
  });
}

/** What a decision comes to. */
interface Ruling {
  /** The review's own. `"retry"` with issues means that the pause is still open. */
  readonly status: Visit["status"];
  readonly issues?: readonly Issue[];
  /** What takes the place of the visit under review. */
  readonly reviewed?: Omit<Visit, "rev">;
  readonly update?: unknown;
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
  const checkpoint = config.executionInfo?.checkpointId;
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
      const issues = [{ code: "rejected", path: [], message: decision.reason || "a reviewer rejected it" }];
      if (visit.status !== "ok") return { status: "denied", issues };
      const { digest: _digest, value: _value, ...unusable } = visit;
      return {
        status: "denied",
        issues,
        reviewed: { ...unusable, status: "denied", issues: condenseIssues(issues, redact) },
      };
    }
    default: {
      const note = noteFor(decision, request);
      const inNote = note.flatMap((words) => placeholdersIn(redact(words), words));
      const placeholders = [...new Set([...placeholdersOf(visit), ...inNote])];
      const isRedacted = visit.attempts.at(-1)?.redacted;
      const next: Visit = {
        v: 1,
        id: crypto.randomUUID(),
        status: "retry",
        attempts: [],
        rev: visit.rev,
        notes: [...(visit.notes ?? []), ...note.map(redact)].slice(-MAX_NOTES),
        ...(!isRedacted && { draft: request.reply }),
        ...(placeholders.length > 0 && { placeholders }),
        ...(hasWritten(visit) && { written: visit.written ?? {} }),
      };
      const update =
        decision.type === "answer" ? await options.onAnswer?.(decision.answer, state) : undefined;
      return { status: "retry", reviewed: wayBack.reopen(next, next.rev), update };
    }
  }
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
