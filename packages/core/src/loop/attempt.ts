import { renderFeedback } from "../feedback/render-feedback.js";
import { valueToPatch } from "../patch/base.js";
import type { AttemptRecord, Progress } from "../types/attempt-record.js";
import type { Issue } from "../types/issue.js";

/** The attempt that is about to be made, as the guarded function sees it. */
export interface Attempt {
  /** Counted from 1. */
  readonly number: number;
  readonly max: number;
  /** How many may follow this one. */
  readonly remaining: number;
  readonly isRetry: boolean;
  readonly isFinal: boolean;
  /** The earlier attempts of this visit. */
  readonly history: readonly AttemptRecord[];
  /** What was wrong with the last one. */
  readonly issues: readonly Issue[];
  /** Those issues as text for the model; empty at first. A request for a patch begins with the value to patch. */
  readonly feedback: string;
  /** `feedback` asks for a JSON Patch. */
  readonly wantsPatch: boolean;
}

export function nextAttempt(progress: Progress, max: number, format: "json" | "text"): Attempt {
  const number = progress.attempts.length + 1;
  return Object.freeze({
    number,
    max,
    remaining: Math.max(0, max - number),
    isRetry: number > 1,
    isFinal: number >= max,
    history: [...progress.attempts],
    issues: [...(progress.attempts.at(-1)?.issues ?? [])],
    feedback: feedbackFor(progress, format),
    wantsPatch: valueToPatch(progress) !== undefined,
  });
}

/** Feedback that stands without the conversation. */
function feedbackFor(progress: Progress, format: "json" | "text"): string {
  const value = valueToPatch(progress);
  const feedback = renderFeedback(progress, format);
  return value === undefined ? feedback : `Your last reply was:\n${value}\n${feedback}`;
}
