import { clip } from "../json/text.js";
import { withSource } from "../types/verdict-source.js";
import { SpelledNumber, type Target } from "../types/target.js";
import type { Issue, Verdict } from "../types/verdict.js";
import { readReply } from "./read-reply.js";
import { type ParseOptions, readSettings } from "./read-settings.js";
import { isContainer } from "../json/same-value.js";

/** Takes any value, unless a number in it would lose digits: without a schema they have nowhere to go. */
const ANY_VALUE: Target<unknown> = {
  fit: ({ value, lossy, spelled }) =>
    lossy
      ? { ok: false, issues: [lossyNumberIssue(spelled?.())], repairs: [], aligned: value }
      : { ok: true, value, warnings: [], repairs: [], aligned: value },
};

/**
 * Finds and repairs the JSON value in a model's reply, with no schema. A bad reply is a verdict; only misuse
 * throws.
 *
 * @example
 * const verdict = parseJson("Sure! {team: 'billing',}");
 * if (verdict.ok) console.log(verdict.value); // { team: "billing" }
 * else console.log(verdict.failure, verdict.issues);
 */
export function parseJson(text: string, options?: ParseOptions): Verdict<unknown> {
  // `ANY_VALUE` is synchronous, so the reading is too.
  const verdict = readReply(text, readSettings(options), ANY_VALUE) as Verdict<unknown>;
  return withSource(verdict, { text, finish: options?.finish });
}

interface Member {
  readonly value: unknown;
  readonly step?: string | number;
  readonly parent?: Member;
}

function lossyNumberIssue(spelled: unknown): Issue {
  const members: Member[] = [{ value: spelled }];
  let received = "one with too many digits";
  const path: (string | number)[] = [];
  for (const parent of members) {
    const { value } = parent;
    if (value instanceof SpelledNumber) {
      if (!value.lossy) continue;
      received = clip(value.spelling, 40);
      for (let at: Member | undefined = parent; at?.step !== undefined; at = at.parent) path.push(at.step);
      break;
    }
    if (!isContainer(value)) continue;
    for (const [key, member] of Object.entries(value)) {
      members.push({ value: member, step: Array.isArray(value) ? Number(key) : key, parent });
    }
  }
  const expected = "a number that can be held exactly";
  const message = `expected ${expected}, received ${received}`;
  return {
    code: "lossy-number",
    path: path.reverse(),
    message,
    expected,
    received,
    suggestion: "write it in quotes, as a string",
  };
}
