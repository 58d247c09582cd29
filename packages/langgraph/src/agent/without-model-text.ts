import type { AttemptRecord, Issue } from "#core";
import type { Path, Terms } from "#engine";
import type { Visit } from "../state/visit.js";
import type { Offered } from "./tool-terms.js";

/** The codes of an application's own rules, whose words are its own to choose. */
const OWN_WORDS = new Set(["rule", "denied", "clarify"]);
/** The codes whose `expected` comes from the schema alone. */
const FROM_SCHEMA = new Set([
  "missing",
  "wrong-type",
  "not-an-option",
  "too-small",
  "too-big",
  "wrong-format",
  "not-a-multiple",
  "unknown-key",
  "no-known-key",
  "invalid",
]);

/**
 * The visit with nothing that the model wrote. Other middleware hides text in `messages` alone, and never sees a
 * rejected reply, so there is no knowing what it would hide.
 */
export function withoutModelText(visit: Visit, answer: Terms<unknown>, offered: Offered): Visit {
  const hide = (issues: readonly Issue[]): Issue[] =>
    issues.map((issue) => hideIssue(issue, answer, offered));
  const attempts = visit.attempts.map(
    ({ number, failure, issues, warnings, repairs, finish, form, ms, tokens }): AttemptRecord => ({
      number,
      ...(failure && { failure }),
      issues: hide(issues),
      ...(warnings && { warnings: hide(warnings) }),
      repairs: repairs.map(({ code, count, path }) => ({
        code,
        ...(count !== undefined && { count }),
        ...(path && { path: hidePath(path, answer, offered) }),
      })),
      reply: "",
      clipped: true,
      ...(finish && { finish }),
      ...(form && { form }),
      ms,
      ...(tokens !== undefined && { tokens }),
    }),
  );
  return { ...visit, attempts, ...(visit.issues && { issues: hide(visit.issues) }) };
}

export function hideIssue(issue: Issue, answer: Terms<unknown>, offered: Offered): Issue {
  const { code, expected, message } = issue;
  const path = hidePath(issue.path, answer, offered);
  if (OWN_WORDS.has(code)) return { code, path, message };
  if (expected === undefined || !FROM_SCHEMA.has(code)) return { code, path, message: code };
  return { code, path, message: `expected ${expected}`, expected };
}

/** A key that no schema names is the model's text too. A call's path begins with its tool. */
function hidePath(path: Path, answer: Terms<unknown>, offered: Offered): Path {
  const tool = offered.get(String(path[0]));
  const { target } = tool?.() ?? answer;
  return path.map((step, index) =>
    typeof step === "number" || (tool && index === 0) || target.namesKey(step) ? step : "*",
  );
}
