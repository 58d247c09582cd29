import type { CompiledContract } from "../contract/contract.js";
import type { Evaluation, RuleInputs } from "../contract/evaluate.js";
import { askedBySchema, WITHHELD } from "../feedback/redaction.js";
import { own, valueAt } from "../json/paths.js";
import type { CheckedReply } from "../lost-rows/shown-value.js";
import type { ModelReply } from "../reply/model-reply.js";
import { applyRules } from "../rules/rule.js";
import type { Progress, Status, SubVisitLabel } from "../types/attempt-record.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import type { Accepted, Issue } from "../types/verdict.js";
import { unlistedIn } from "../validate/shortlist.js";
import type { Origin } from "./attempt-event.js";
import { type Budget, OUT_OF_TIME, withinTime } from "./budget.js";
import { decide } from "./decide.js";
import type { Plan } from "./options.js";

/** A turn's verdict names its tool calls, so that the lists in each are held to those of earlier attempts. */
export type TurnVerdict<T> = Evaluation<T> & {
  readonly calls?: readonly CheckedReply[];
};

/** One call of a guarded function, or one visit to a guarded node. */
export interface VisitSetup<T> extends Plan<T>, Origin {
  readonly node: string;
  readonly item?: string | undefined;
  readonly id: string;
  readonly signal: AbortSignal | undefined;
  readonly subVisit?: SubVisit | undefined;
  /** For one of several visits that draw on the same time and tokens. By default a visit has them to itself. */
  readonly sharedBudget?: Budget;
  /** For a reply that `output` alone does not cover, such as an agent's tool calls. */
  readonly evaluate?: ((reply: ModelReply, inputs: RuleInputs) => MaybePromise<TurnVerdict<T>>) | undefined;
}

/** One of several independent lines of attempts in a visit: a sample, or a piece of a long list. */
export interface SubVisit extends SubVisitLabel {
  readonly source?: unknown;
  /** The advice after a reply that was cut off, in place of the usual one to keep every item. */
  readonly afterCut?: string;
  /** Called when the function looks at `attempt.source`. */
  readonly onSourceRead?: () => void;
  /** Where that lies in the whole source, and the length of the whole. */
  readonly span?: { readonly from: number; readonly to: number; readonly of: number };
  /** A reply that is cut off is not asked for again. Its source is halved. */
  readonly canBeHalved?: boolean;
}

/** An item that stayed bad, and was taken out of its list. */
export interface SetAsideItem {
  /** Where it stood in the list, before any was taken out. */
  readonly index: number;
  /** The item as JSON text. Unchecked. */
  readonly item: string;
  /** What is wrong with it. */
  readonly issues: readonly Issue[];
}

export interface Stopped extends Progress {
  readonly status: Exclude<Status, "ok">;
  /** Why, when it is not the last attempt that says so. */
  readonly issues?: readonly Issue[];
  readonly partial?: unknown;
  readonly cause?: unknown;
  /** When samples have not agreed: each different value, as a reply would have it. */
  readonly candidates?: readonly string[];
  /** Under the status `incomplete`: the verdict on all that was not set aside. */
  readonly rest?: { readonly verdict: Accepted<unknown>; readonly setAside: readonly SetAsideItem[] };
}

/** Where a visit stands. */
export type VisitState<T> =
  | (Progress & { readonly status: "retry" })
  | (Progress & { readonly status: "ok"; readonly value: T; readonly verdict: Accepted<T> })
  | Stopped;

export async function beginVisit<T>(visit: VisitSetup<T>, input: unknown): Promise<VisitState<T>> {
  const contract = visit.input;
  if (!contract) return { status: "retry", attempts: [] };
  const issues = await withinTime(visit.policy.timeBudgetMs, visit.signal, (signal) =>
    checkInput(input, contract, { context: visit.context, signal }),
  );
  if (issues === OUT_OF_TIME) return timedOut(visit, { attempts: [] }, "while the input was checked");
  return issues ? { status: "invalid-input", attempts: [], issues } : { status: "retry", attempts: [] };
}

/** Decides anew about a stored visit, since the policy may have changed while it waited. */
export function resumeVisit<T>(plan: Plan<T>, { attempts, draft, ms, list }: Progress): VisitState<T> {
  // Each sample or piece has attempts of its own, and is decided on when its turn comes.
  return plan.agree || plan.list
    ? { status: "retry", attempts, draft, ms, list }
    : decideAnew(plan, { attempts, draft });
}

export function decideAnew<T>({ policy }: Plan<T>, { attempts, draft }: Progress): VisitState<T> {
  const status = decide(attempts, policy);
  return status === "retry" || status === "ok"
    ? { status: "retry", attempts, draft }
    : { status, attempts, draft };
}

export function timedOut<T>(plan: Plan<T>, { attempts }: Progress, when: string): Stopped {
  const timeout = {
    code: "timeout",
    path: [],
    message: `the time budget of ${plan.policy.timeBudgetMs} ms ran out ${when}`,
    ...(plan.list && { suggestion: "raise timeBudgetMs" }),
  };
  return { status: "timeout", attempts, issues: [timeout] };
}

/** The ready rules' faults, which their own messages tell by quoting values. */
const READY_RULE_MESSAGES = new Map([
  ["duplicate-id", "expected an id of its own"],
  ["unknown-reference", "refers to something that does not exist"],
  ["cycle", "this closes a cycle"],
  ["unsafe-path", "expected a relative path, with no traversal and no wildcard"],
]);

/** A message may cut a long value short, so its start is looked for. */
const QUOTED_START = 12;

/**
 * What is wrong with the input, if anything. It is the application's own data, so nothing is repaired or aligned,
 * and no issue holds a value of it.
 */
async function checkInput(
  input: unknown,
  { target, rules }: CompiledContract<unknown>,
  { context, signal }: { readonly context: () => unknown; readonly signal: AbortSignal },
): Promise<readonly Issue[] | undefined> {
  const result = await target.validate(input);
  const verdict =
    result.ok && rules.length > 0
      ? await applyRules(result, rules, (await context()) as never, signal)
      : result;
  if (verdict.ok) return undefined;

  const checked = result.ok ? result.value : input;
  const fields = target.keys && [...target.keys].map((key) => own(checked, key));
  const isShapeUnknown = target.kinds === undefined && target.keys === undefined;
  return verdict.issues.map((issue) => {
    if (unlistedIn(issue) > 0) return issue;
    const { code } = issue;
    // The keys of a record are data too.
    const path = issue.path.map((step, at) => {
      const isUnknownField = code === "unknown-key" && at === issue.path.length - 1;
      return typeof step === "number" || isUnknownField || isShapeUnknown || target.namesKey(step)
        ? step
        : WITHHELD;
    });
    const ready = result.ok ? READY_RULE_MESSAGES.get(code) : undefined;
    if (ready) return { code, path, message: ready };
    const asked = result.ok ? undefined : askedBySchema(issue);
    const isOurs = asked && (issue.message.startsWith(asked.message) || code === "unknown-key");
    if (isOurs) return { code, path, ...asked };
    // The words of a refinement, a rule or a schema library are often all that tells the fault.
    const judged = issue.path.length === 0 && fields?.length ? fields : valueAt(checked, issue.path);
    const suspects = [judged, issue.path.filter((step, at) => step !== path[at])];
    if (!quotes(issue.message, suspects)) return { code, path, ...asked, message: issue.message };
    return { code, path, ...(asked ?? { message: `fails a check whose message quotes it: ${WITHHELD}` }) };
  });
}

function quotes(message: string, value: unknown): boolean {
  const text = message.toLowerCase();
  const words = new Set(text.split(/[^\p{L}\p{N}]+/u));
  // A set visits what is added while it is walked, and each object once.
  const parts = new Set([value]);
  for (const part of parts) {
    if (typeof part === "object" && part !== null) {
      for (const child of Object.values(part)) parts.add(child);
    } else if (typeof part === "string" || typeof part === "number" || typeof part === "bigint") {
      const start = String(part).trim().slice(0, QUOTED_START).toLowerCase();
      const spellings = [start, JSON.stringify(start).slice(1, -1)];
      // A letter or two are in any sentence, so they count only as a word.
      if (start.length > 3 ? spellings.some((each) => text.includes(each)) : start && words.has(start))
        return true;
    }
  }
  return false;
}
