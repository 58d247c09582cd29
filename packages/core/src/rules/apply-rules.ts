import type { Issue } from "../types/issue.js";
import type { Accepted, Verdict } from "../types/verdict.js";
import type { Finding, Rule } from "./rule.js";

/** The first of these that a rule has found names the failure. */
const RANKED_FAILURES = ["denied", "clarify", "rule"] as const;

type Rank = (typeof RANKED_FAILURES)[number] | "warning";

/** Runs every rule, so that one round of feedback lists every fault and a denial is never missed. */
export async function applyRules<T, Context>(
  accepted: Accepted<T>,
  rules: readonly Rule<T, Context>[],
  context: Context,
  signal: AbortSignal,
): Promise<Verdict<T>> {
  const found: Record<Rank, Issue[]> = { denied: [], clarify: [], rule: [], warning: [] };
  for (const [index, rule] of rules.entries()) {
    signal.throwIfAborted();
    const result = await rule(accepted.value, context, { signal });
    for (const finding of [result].flat() as Finding[]) {
      if (finding === undefined || finding === null || finding === "") continue;
      const [rank, issue] = toIssue(finding, rule.name || `rules[${index}]`);
      found[rank].push(issue);
    }
  }
  const failure = RANKED_FAILURES.find((rank) => found[rank].length > 0);
  if (!failure) return { ...accepted, warnings: [...accepted.warnings, ...found.warning] };
  const issues = RANKED_FAILURES.flatMap((rank) => found[rank]);
  return { ok: false, failure, issues, repairs: accepted.repairs };
}

function toIssue(finding: NonNullable<Finding>, ruleName: string): [Rank, Issue] {
  if (typeof finding === "string") return ["rule", { code: "rule", path: [], message: finding }];
  // Were `false` let through, a rule written as a predicate would accept everything.
  if (typeof finding.message !== "string") {
    throw new TypeError(
      `The rule ${ruleName} returned ${typeof finding === "object" ? "an object with no message" : String(finding)}. ` +
        "A rule returns nothing to accept; otherwise a message, issues, clarify() or deny().",
    );
  }
  if ("stop" in finding) return [finding.stop, { code: finding.stop, path: [], message: finding.message }];
  const { severity, code = "rule", path = [], ...wording } = finding;
  return [severity === "warning" ? "warning" : "rule", { code, path, ...wording, message: finding.message }];
}
