import { toJson } from "../json/text.js";
import type { AttemptRecord, AttemptReport, Progress } from "../types/attempt-record.js";
import { expectOneOf } from "../types/misuse.js";
import { type Correction, type CorrectionKind, isHiddenByReading } from "./correction.js";
import { patch } from "./patch.js";
import { rewrite } from "./rewrite.js";

/** A new kind is a file in this folder, and its name here. */
const KINDS = { patch } satisfies Record<string, CorrectionKind>;

export type CorrectionName = "rewrite" | keyof typeof KINDS;

export function expectCorrection(name: CorrectionName, format: "json" | "text"): void {
  expectOneOf("correction", name, ["rewrite", ...Object.keys(KINDS)]);
  if (name === "patch" && format === "text")
    throw new TypeError('correction: "patch" needs JSON to patch, and this output has format: "text".');
}

/** The correction that the attempts so far call for. */
export function chooseCorrection(
  progress: Progress,
  format: "json" | "text",
  chosen: CorrectionName = "rewrite",
): Correction {
  for (const [name, kind] of Object.entries<CorrectionKind>(KINDS)) {
    const correction = kind.prepare(progress, format, name === chosen);
    if (correction) return correction;
  }
  return rewrite(progress, format);
}

/** What the next attempt starts from: the value that was read, and the report as the chosen kind marks it. */
export function withDraft(
  report: AttemptReport,
  format: "json" | "text",
  chosen: CorrectionName,
): { report: AttemptReport; draft: string | undefined } {
  if (report.partial === undefined) return { report, draft: undefined };
  const draft = format === "text" ? report.reply : draftOf(report);
  const mark = chosen === "rewrite" || draft === undefined ? undefined : KINDS[chosen].mark;
  return { report: mark?.(report) ?? report, draft };
}

function draftOf({ failure, issues, partial, form }: AttemptReport): string | undefined {
  const wasRead = form === "patch" || ((failure === "schema" || failure === "rule") && form !== "prose");
  return wasRead && !issues.some(isHiddenByReading) ? toJson(partial) : undefined;
}

/** What a kind has marked on the report, for history to keep. Nothing, if a rewrite is to follow. */
export function marksOf({ patchable }: AttemptReport): Pick<AttemptRecord, "patchable"> | undefined {
  return patchable ? { patchable } : undefined;
}

/** The same progress, with the next attempt asked for as a rewrite of `reply`, quoted as it was written. */
export function asRewriteOf<P extends Progress>(progress: P, { reply, form }: AttemptReport): P {
  const attempts = progress.attempts.map(({ patchable, ...record }, index, { length }) =>
    patchable && index < length - 1 ? { ...record, patchable } : record,
  );
  const asWritten = progress.draft === undefined ? attempts.at(-1)?.reply : reply;
  return { ...progress, attempts, draft: form === "patch" ? undefined : asWritten };
}
