// An issue can spell a piece of its reply in any way: cut, escaped, in capitals, without its key. No pattern is sure
// to find that, so the issues of a reply that holds a secret keep only what does not come from the reply.
import type { CompiledContract } from "../contract/contract.js";
import { toJson } from "../json/text.js";
import type { Rule } from "../rules/rule.js";
import type { Issue } from "../types/verdict.js";
import { unlistedIn } from "../validate/shortlist.js";
import { condenseIssues, type Redact } from "./condense-issues.js";
import { describeIssue } from "./render-feedback.js";

/** Stands for a text or a key that is not kept. */
export const WITHHELD = "[redacted]";

/** Where a schema gives these codes, `expected` is in the schema's words alone. */
const WORDED_BY_SCHEMA = new Set([
  "missing",
  "wrong-type",
  "not-an-option",
  "too-small",
  "too-big",
  "wrong-format",
  "not-a-multiple",
  "unknown-key",
]);

/** What a schema's issue asks for, with nothing of the value. Absent when only its message can say. */
export function askedBySchema({ code, expected }: Issue): Pick<Issue, "message" | "expected"> | undefined {
  if (expected === undefined || !WORDED_BY_SCHEMA.has(code)) return undefined;
  return { message: `${code === "missing" ? "missing, " : ""}expected ${expected}`, expected };
}

interface Withholding {
  /** Gives a key back if it may be shown, and otherwise what stands for it. */
  readonly showKey: (key: string) => string;
  /** A schema found the issues. A rule may use the same codes for words of its own. */
  readonly bySchema?: boolean;
  /** Whether a message may be kept all the same. */
  readonly mayShow?: ((message: string) => boolean) | undefined;
}

/** Issues with their codes, their places and what the schema asks for. */
export function withholdIssues(
  issues: readonly Issue[],
  { showKey, bySchema, mayShow }: Withholding,
): Issue[] {
  return issues.map((issue) => {
    if (unlistedIn(issue) > 0) return issue;
    const { code, path, message, line, column } = issue;
    // The name of a missing field comes from the schema.
    const named = bySchema && code === "missing" ? path.length - 1 : -1;
    return {
      code,
      path: path.map((step, at) => (typeof step === "number" || at === named ? step : showKey(String(step)))),
      ...((bySchema && askedBySchema(issue)) || {
        message: mayShow?.(message) ? message : `${code}: ${WITHHELD}`,
      }),
      ...(line !== undefined && { line, column }),
    };
  });
}

/** Holds for a text that shares no four letters or digits with a word that redaction took out of `written`. */
export function tellsNothingOf(written: string, redacted: string): (text: string) => boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const kept = new Set(wordsOf(redacted));
  const hidden = wordsOf(written).filter((word) => !kept.has(word));
  const pieces = new Set(
    hidden.flatMap((word) =>
      Array.from({ length: Math.max(1, word.length - 3) }, (_, at) => word.slice(at, at + 4)),
    ),
  );
  return (text) => {
    const letters = wordsOf(text).join("");
    return hidden.length > 0 && ![...pieces].some((piece) => letters.includes(piece));
  };
}

/** A key is shown when the schema names it, or when the redacted reply shows it anyway. */
export function keysShownBy(redactedReply: string, schema: KeyNames | undefined): Withholding["showKey"] {
  return (key) => (schema?.namesKey(key) || redactedReply.includes(key) ? key : WITHHELD);
}

export interface KeyNames {
  namesKey(key: string): boolean;
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
/** A reply may be JSON in a string, and hold JSON in a string of its own. */
const MAX_ENCODINGS = 3;

/** JSON's escapes hide a secret from a pattern: after `\n` no word begins. Such a reply is withheld whole. */
export function redactReply(reply: string, redact: Redact): string {
  const shown = redact(reply);
  let text = shown;
  for (let level = 0; level < MAX_ENCODINGS; level++) {
    const decoded = text.replace(ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string);
    if (decoded === text) break;
    if (redact(decoded) !== decoded) return WITHHELD;
    text = decoded;
  }
  return shown;
}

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
