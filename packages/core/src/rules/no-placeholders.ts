import type { CompiledContract } from "../contract/contract.js";
import { condenseIssues, type Redact } from "../feedback/condense-issues.js";
import { describeIssue } from "../feedback/describe-issue.js";
import type { Issue } from "../types/verdict.js";
import { toJson } from "../json/text.js";
import type { Rule } from "./rule.js";

/** A label in brackets, a word, or a run of one sign: `[email]`, `REDACTED`, `***`. */
const TOKEN = /\[[^[\]"\n]{1,60}\]|<[^<>"\n]{1,60}>|[\p{L}\p{N}_]+|[[\]{}]|(\S)\1*/gu;
const JSON_PUNCTUATION = /^[[\]{},:"'\\]$/;
const LABEL = /^[[<].+[\]>]$/;

function tokensOf(text: string): string[] {
  // An escaped line break would join its letter to the next word.
  return text.replace(/\\[nrt]/g, " ").match(TOKEN) ?? [];
}

/** What redaction has put into a text: each label, and each run of words and signs, that the original lacks. */
export function placeholdersIn(redacted: string, original: string): string[] {
  const written = new Set(tokensOf(original));
  const runs: string[][] = [[]];
  for (const token of tokensOf(redacted)) {
    if (written.has(token) || JSON_PUNCTUATION.test(token)) runs.push([]);
    else if (LABEL.test(token)) runs.push([token], []);
    else runs.at(-1)?.push(token);
  }
  return [...new Set(runs.filter((run) => run.length > 0).map((run) => run.join(" ")))];
}

/** What redaction puts into the issues of a reply, which the model is then told. */
export function placeholdersInIssues(
  issues: readonly Issue[],
  redact: Redact | undefined,
  reply: string,
): string[] {
  if (!redact) return [];
  const told = (by?: Redact): string =>
    condenseIssues(issues, by)
      .flatMap((issue) => describeIssue(issue))
      .join("\n");
  const [redacted, original] = [told(redact), told()];
  return redacted === original ? [] : placeholdersIn(redacted, `${original}\n${reply}`);
}

/** The contract, with a rule against values that hold any of these placeholders. */
export function refusingPlaceholders<T>(
  contract: CompiledContract<T>,
  placeholders: readonly string[] = [],
): CompiledContract<T> {
  if (placeholders.length === 0) return contract;
  const noPlaceholders: Rule<T> = (value) => {
    const text = ` ${tokensOf(toJson(value)).join(" ")} `;
    const found = placeholders.find((placeholder) => text.includes(` ${placeholder} `));
    if (found === undefined) return undefined;
    return {
      code: "redacted-text",
      message: `${found} stands for text that was hidden; write the real text`,
    };
  };
  return { ...contract, rules: [...contract.rules, noPlaceholders] };
}
