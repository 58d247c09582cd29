import type { Terms } from "../contract/contract.js";
import { applyRules } from "../rules/apply-rules.js";
import type { Issue } from "../types/issue.js";

/** What is wrong with the input, if anything. It is the application's own data, so nothing is repaired or aligned. */
export async function checkInput(
  input: unknown,
  { target, rules }: Terms<unknown>,
  { context, signal }: { readonly context: () => unknown; readonly signal: AbortSignal },
): Promise<readonly Issue[] | undefined> {
  const fit = await target.validate(input);
  const verdict =
    fit.ok && rules.length > 0 ? await applyRules(fit, rules, (await context()) as never, signal) : fit;
  return verdict.ok ? undefined : verdict.issues;
}
