import type { CompiledContract } from "../contract/contract.js";
import { extractValues } from "../read/extract/extract-values.js";
import { nestedReader } from "../read/repair/read-leniently.js";
import { lengthOf, type Reading } from "../read/repair/reading.js";
import type { ModelReply } from "../reply/model-reply.js";
import type { ReadSettings } from "../types/reader-settings.js";
import type { Issue, Verdict } from "../types/verdict.js";

/** Each costs one more reading of the reply. */
const MAX_SKIPPED_FAULTS = 8;
const MARK = /(?<![\\\w])"(?:[^"\\\n]|\\.){0,2000}"(?=\s*[,:}\]])|[{}[\],]/g;

/** A reply, the contract that it was held to, and the verdict, with `aligned` if it was accepted. */
export interface CheckedReply {
  readonly reply: ModelReply;
  readonly contract: CompiledContract<unknown>;
  readonly verdict: Verdict<unknown> & { readonly aligned?: unknown };
  /** The tool that the reply is the arguments of. */
  readonly tool?: string;
}

/** A reply's value as the schema saw it, before defaults and transforms. Only for counting items. */
export interface ShownValue {
  readonly value: unknown;
  readonly issues: readonly Issue[];
  /** It ends early, so its last items may be unfinished. */
  readonly isOpen: boolean;
}

export async function shownValue({
  reply,
  contract,
  verdict,
}: CheckedReply): Promise<ShownValue | undefined> {
  if (verdict.ok) return { value: verdict.aligned, issues: [], isOpen: false };
  const { failure, issues, partial } = verdict;
  const wasRead = failure === "schema" || failure === "rule";
  if (wasRead && partial !== undefined) return { value: partial, issues, isOpen: false };
  const hasOneValue =
    wasRead ||
    failure === "truncated" ||
    failure === "syntax" ||
    issues.some(({ code }) => code === "repeated-key");
  if (!hasOneValue || contract.format === "text") return undefined;
  const value = reply.parsed ? partial : readAroundFaults(reply.text, contract.settings);
  if (typeof value !== "object" || value === null) return undefined;
  // This names the keys as the schema does, and finds the items and lists that it would have refused.
  const result = await contract.target.fit({ value }, nestedReader(contract.settings));
  return { value: result.aligned, issues: result.ok ? [] : result.issues, isOpen: failure === "truncated" };
}

/** The reader stops at a fault. The items after it were shown too, so the faulty one is left out and the rest are read. */
function readAroundFaults(reply: string, settings: ReadSettings): unknown {
  let text = reply.slice(0, settings.limits.maxLength);
  let reading = longestAnswer(text, settings);
  for (let skipped = 0; reading?.fault && skipped < MAX_SKIPPED_FAULTS; skipped++) {
    const rest = withoutItemAt(text.slice(reading.start), reading.fault.offset - reading.start);
    const next = rest === undefined ? undefined : longestAnswer((text = rest), settings);
    if (!next) break;
    reading = next;
  }
  return reading?.value;
}

function longestAnswer(
  text: string,
  settings: ReadSettings,
): Pick<Reading, "value" | "fault" | "start"> | undefined {
  const { fatal, findings } = extractValues(text, settings, undefined);
  if (fatal) return fatal.fault.code === "too-deep" ? undefined : { start: 0, ...fatal, value: fatal.value };
  return findings
    .filter(({ presentedAs }) => presentedAs === "answer")
    .map(({ reading }) => reading)
    .sort((one, other) => lengthOf(other) - lengthOf(one))[0];
}

/** Takes out the innermost list item around `offset`, or with none the object's member. Nothing if it has no end. */
function withoutItemAt(text: string, offset: number): string | undefined {
  const open: { isList: boolean; memberStart: number }[] = [];
  let holder: (typeof open)[number] | undefined;
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (index >= offset) holder ??= open.findLast(({ isList }) => isList) ?? open.at(-1);
    const innermost = open.at(-1);
    if (mark === "{" || mark === "[") open.push({ isList: mark === "[", memberStart: index + 1 });
    else if (mark.length > 1 || !innermost) continue;
    else if (innermost === holder)
      return text.slice(0, holder.memberStart) + text.slice(mark === "," ? index + 1 : index);
    else if (mark === ",") innermost.memberStart = index + 1;
    else open.pop();
  }
  return undefined;
}
