// The review of a fan-out. Each run of the node pauses for one failed item, and the edges bring it round again.
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { condenseIssues } from "#engine";
import { checkpointIdOf } from "../compat/execution-info.js";
import { latestResume } from "../compat/task.js";
import type { ItemReview, ReviewQueue } from "../edges/item-review-edges.js";
import { withChosenOutput } from "../node/definition.js";
import { recordThrow, runningNode, withVisit } from "../node/write-visit.js";
import type { Writer } from "../node/written-value.js";
import { shownSlot } from "../state/redaction.js";
import { expectStorable } from "../state/storable.js";
import { anyItemOf, digestOf, type Guards, revAfter, type Visit, visitAt, visitsOf } from "../state/visit.js";
import { acceptSupplied } from "./accept-supplied.js";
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

type Options = ReviewNodeOptions<unknown>;

export function itemReview(options: Options): ItemReview {
  return {
    inputOf: (writer, item, state) => inputOf(options, writer, item, state),
    routed: (queue) => (state, config) => reviewNextItem(options, queue, state, config),
  };
}

/** With another item's input, the value would be checked against that item and land in its place. */
async function inputOf(
  options: Options,
  { name, definition }: Writer,
  item: string,
  state: unknown,
): Promise<unknown> {
  const input = await options.inputOf?.(item, state);
  const isMissing = input === undefined || input === null;
  if (!isMissing && String(definition.options.key?.(input)) === item) return input;
  throw new TypeError(
    `inputOf gave ${isMissing ? "nothing" : "an input with another key"} for "${shownSlot({ node: name, item, definition })}". ` +
      "It must return what Send gave that item.",
  );
}

async function reviewNextItem(
  options: Options,
  queue: ReviewQueue,
  state: unknown,
  config: LangGraphRunnableConfig,
): Promise<unknown> {
  const { writer } = queue;
  const running = runningNode(config, state, "review", true);
  const { node, guards } = running;
  const own = visitAt(guards, node);
  const checkpoint = checkpointIdOf(config);
  const record = { v: 1, attempts: [], rev: revAfter(own, checkpoint) } as const;
  const [next] = queue.waiting(guards);
  if (!next)
    return withVisit(running, undefined, {
      ...record,
      id: crypto.randomUUID(),
      status: queue.status(guards),
    });

  const [slot, visit] = next;
  // Each decision changes the item's visit, so no later pause has this name.
  const pause = digestOf([node, slot, visit.id, visit.rev]).slice(0, 32);
  const fresh = toRequest(writer.name, pause, visit, undefined);
  const request = own?.pause === pause && own.issues ? { ...fresh, issues: own.issues } : fresh;
  const open = { ...record, id: visit.id, status: "retry", pause } as const;
  try {
    const decision = await readDecision(latestResume(config, request), request, [pause]);
    const { issues, reviewed, update }: ItemRuling = Array.isArray(decision)
      ? { issues: decision }
      : await rule(decision, { options, writer, review: node, visit, request, guards, state, config });
    if (!reviewed)
      return withVisit(running, undefined, {
        ...open,
        issues: condenseIssues(issues ?? [], writer.definition.options.redact),
      });
    await expectStorable(config, node, update);
    const rev = revAfter(anyItemOf(guards, writer.name), checkpoint);
    const decided = { [slot]: { ...reviewed, item: visit.item, reviewedBy: node, rev } };
    return withVisit(running, update, { ...open, status: queue.status({ ...guards, ...decided }) }, decided);
  } catch (error) {
    recordThrow(running, config, open, error);
    throw error;
  }
}

/** Without `reviewed`, the pause is still open. The review's own status depends on the other items. */
type ItemRuling = Omit<Ruling, "status">;

interface ItemPause {
  readonly options: Options;
  readonly writer: Writer;
  readonly review: string;
  readonly visit: Visit;
  readonly request: ReviewRequest;
  readonly guards: Guards | undefined;
  readonly state: unknown;
  readonly config: LangGraphRunnableConfig;
}

const SHARED_KEY: Issue = {
  code: "shared-key",
  path: [],
  message: "another item has this key, so inputOf cannot tell which input was this one's",
  suggestion: "reject it, and give each item a key of its own",
};

async function rule(decision: ReviewDecision, pause: ItemPause): Promise<ItemRuling> {
  const { options, writer, review, visit, request, guards, state, config } = pause;
  if (decision.type === "reject") {
    const issues = condenseIssues(rejection(decision.reason), writer.definition.options.redact);
    return { reviewed: { ...visit, status: "denied", issues, rejected: true } };
  }
  const item = visit.item as string;
  if (visitsOf(guards, writer.name).filter(([, other]) => other.item === item).length > 1)
    return { issues: [SHARED_KEY] };
  // Before a retry too, so that a fault in `inputOf` leaves the pause as it was.
  const input = await inputOf(options, writer, item, state);
  if (decision.type === "retry" || decision.type === "answer") {
    const update =
      decision.type === "answer" ? await options.onAnswer?.(decision.answer, state, item) : undefined;
    return { reviewed: { ...visitAfter(decision, request, visit, writer), reopenedBy: review }, update };
  }
  // `readDecision` has refused an approval, as a failed item has no value.
  const { value } = decision as ReviewDecision & { type: "value" };
  const definition = await withChosenOutput(writer.definition, input, config);
  const taken = await acceptSupplied(value, {
    writer: { ...writer, definition },
    visit,
    state: input,
    config,
  });
  return taken.ok ? { reviewed: taken.visit, update: taken.update } : { issues: taken.issues };
}
