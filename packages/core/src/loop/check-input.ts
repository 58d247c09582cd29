import type { CompiledContract } from "../contract/contract.js";
import { askedBySchema, WITHHELD } from "../feedback/withhold-issues.js";
import { applyRules } from "../rules/apply-rules.js";
import { own, valueAt } from "../json/paths.js";
import type { Issue } from "../types/verdict.js";
import { unlistedIn } from "../validate/shortlist.js";

/** The ready rules' faults, which their own messages tell by quoting values. */
const READY_RULE_FAULTS = new Map([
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
export async function checkInput(
  input: unknown,
  { target, rules }: CompiledContract<unknown>,
  { context, signal }: { readonly context: () => unknown; readonly signal: AbortSignal },
): Promise<readonly Issue[] | undefined> {
  const fit = await target.validate(input);
  const verdict =
    fit.ok && rules.length > 0 ? await applyRules(fit, rules, (await context()) as never, signal) : fit;
  if (verdict.ok) return undefined;

  const checked = fit.ok ? fit.value : input;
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
    const ready = fit.ok ? READY_RULE_FAULTS.get(code) : undefined;
    if (ready) return { code, path, message: ready };
    const asked = fit.ok ? undefined : askedBySchema(issue);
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
