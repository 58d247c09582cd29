import type { MaybePromise } from "../types/maybe-promise.js";
import type { Accepted, Issue, Path, Verdict } from "../types/verdict.js";
import { Shortlist, unlistedIn, withMore } from "../validate/shortlist.js";

/** A fault that a rule has found, for when a message alone does not say enough. */
export interface RuleIssue {
  /** What is wrong, in words that the model can act on. */
  readonly message: string;
  /** Where in the value, such as `["rows", 2, "price"]`. By default the whole value. */
  readonly path?: Path;
  /** A name for this kind of fault, for your own code to match on. Default `"rule"`. */
  readonly code?: string;
  /** What would have been right, in words, such as `"at most 50"`. */
  readonly expected?: string;
  /** What the value held instead, as text. */
  readonly received?: string;
  /** How to put it right. The model is told this in the feedback. */
  readonly suggestion?: string;
  /** Whether it rejects the reply. A `"warning"` is only reported. Default `"error"`. */
  readonly severity?: "error" | "warning";
}

/** What `clarify()` and `deny()` give. A rule returns it to end the visit without a retry. */
export interface RuleStop {
  /** The failure that the attempt gets, and the status with which the visit ends. */
  readonly stop: "clarify" | "denied";
  /** The question for a person, or the reason for the denial. */
  readonly message: string;
}

export type RuleResult = string | RuleIssue | RuleStop | null | undefined;

/**
 * A check on a value that has passed the schema. It returns nothing when all is well, and otherwise a
 * message, issues, `clarify()` or `deny()`. It may be async, and must not change the value.
 */
export type Rule<T, Context = unknown> = (
  value: T,
  context: Context,
  options: {
    /** For any request that the rule makes. It aborts with the call, or when the time budget runs out. */
    readonly signal: AbortSignal;
  },
) => MaybePromise<RuleResult | readonly RuleResult[] | void>;

/**
 * Return it from a rule when only a person can settle the matter. The visit ends with the status `clarify`,
 * without a retry, and a review shows the question.
 *
 * @example
 * const hasCard: Rule<unknown, { card?: string }> = (_, state) =>
 *   state.card ? undefined : clarify("Which card should be refunded?");
 */
export function clarify(question: string): RuleStop {
  return { stop: "clarify", message: question };
}

/**
 * Return it from a rule when the reply asks for something that is not allowed. The visit ends with the status
 * `denied`, without a retry.
 *
 * @example
 * const isOpen: Rule<unknown, { closed: boolean }> = (_, order) =>
 *   order.closed ? deny("the order is closed") : undefined;
 */
export function deny(reason: string): RuleStop {
  return { stop: "denied", message: reason };
}

/** The first of these that a rule has found names the failure. */
const RANKED_FAILURES = ["denied", "clarify", "rule"] as const;

type Rank = (typeof RANKED_FAILURES)[number] | "warning";

interface IssueList {
  readonly shortlist: Shortlist;
  readonly issues: Issue[];
}

const newList = (): IssueList => ({ shortlist: new Shortlist(), issues: [] });

/** Runs every rule, so that one round of feedback lists every fault and a denial is never missed. */
export async function applyRules<T, Context>(
  accepted: Accepted<T>,
  rules: readonly Rule<T, Context>[],
  context: Context,
  signal: AbortSignal,
): Promise<Verdict<T>> {
  // Each rank has its own list, so that a thousand lesser issues cannot crowd out a denial.
  const found: Record<Rank, IssueList> = {
    denied: newList(),
    clarify: newList(),
    rule: newList(),
    warning: newList(),
  };
  for (const [index, rule] of rules.entries()) {
    signal.throwIfAborted();
    const returned = await rule(accepted.value, context, { signal });
    for (const result of [returned].flat() as RuleResult[]) {
      if (result === undefined || result === null || result === "") continue;
      const [rank, issue] = toIssue(result, index);
      if (unlistedIn(issue) > 0 || found[rank].shortlist.admit(issue.path)) found[rank].issues.push(issue);
    }
  }
  const listed = (rank: Rank): Issue[] => withMore(found[rank].issues, found[rank].shortlist.unlisted);
  const failure = RANKED_FAILURES.find((rank) => found[rank].issues.length > 0);
  if (!failure) return { ...accepted, warnings: withMore([...accepted.warnings, ...listed("warning")]) };
  const issues = withMore(RANKED_FAILURES.flatMap(listed));
  return { ok: false, failure, issues, repairs: accepted.repairs };
}

function toIssue(result: NonNullable<RuleResult>, index: number): [Rank, Issue] {
  if (typeof result === "string") return ["rule", { code: "rule", path: [], message: result }];
  // Were `false` let through, a rule written as a predicate would accept everything.
  if (typeof result.message !== "string") {
    throw new TypeError(
      `The rule rules[${index}] returned ${typeof result === "object" ? "an object with no message" : String(result)}. ` +
        "A rule returns nothing to accept; otherwise a message, issues, clarify() or deny().",
    );
  }
  if ("stop" in result) return [result.stop, { code: result.stop, path: [], message: result.message }];
  const { severity, code = "rule", path = [], ...wording } = result;
  return [severity === "warning" ? "warning" : "rule", { code, path, ...wording, message: result.message }];
}
