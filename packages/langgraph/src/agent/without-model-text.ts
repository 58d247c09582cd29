import type { AttemptRecord, Issue } from "#core";
import { type CompiledContract, keysShownBy, type Path, withholdIssues } from "#engine";
import type { Visit } from "../state/visit.js";
import type { Offered } from "../tools/offered-tools.js";

/** The codes of an application's own rules, whose words are its own to choose. */
const OWN_WORDS = new Set(["rule", "denied", "clarify"]);

/**
 * The visit with nothing that the model wrote. Other middleware hides text in `messages` alone, and never sees a
 * rejected reply, so there is no knowing what it would hide.
 */
export function withoutModelText(visit: Visit, answer: CompiledContract<unknown>, offered: Offered): Visit {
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

export function hideIssue(issue: Issue, answer: CompiledContract<unknown>, offered: Offered): Issue {
  const showKey = keysShownAt(issue.path, answer, offered);
  return withholdIssues([issue], {
    showKey,
    bySchema: true,
    mayShow: () => OWN_WORDS.has(issue.code),
  })[0] as Issue;
}

function hidePath(path: Path, answer: CompiledContract<unknown>, offered: Offered): Path {
  const showKey = keysShownAt(path, answer, offered);
  return path.map((step) => (typeof step === "number" ? step : showKey(step)));
}

/** A key that no schema names is the model's text too. A call's path begins with its tool. */
function keysShownAt(
  [first]: Path,
  answer: CompiledContract<unknown>,
  offered: Offered,
): (key: string) => string {
  const tool = offered.get(String(first))?.();
  const namesKey = (key: string): boolean => offered.has(key) || (tool ?? answer).target.namesKey(key);
  return keysShownBy("", { namesKey });
}
