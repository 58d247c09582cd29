import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { Attempt } from "#core";
import { type Progress, renderFeedback } from "#engine";

export interface NodeAttempt extends Attempt {
  /** The last reply and the feedback, to append to the prompt; empty at first. */
  readonly messages: BaseMessage[];
}

/**
 * The model's own message is not replayed: providers reject an empty turn, an unanswered tool call and
 * altered reasoning. A fresh turn of text, then the user's, is accepted by all.
 */
export function withMessages(attempt: Attempt, progress: Progress): NodeAttempt {
  const { attempts, draft } = progress;
  const quoted = (draft ?? attempts.at(-1)?.reply)?.trim() || "(no reply)";
  // The value to patch is in the model's turn, and need not be said twice.
  const feedback = attempt.wantsPatch ? renderFeedback(progress, "json") : attempt.feedback;
  const messages = feedback
    ? [new AIMessage(wellFormed(quoted)), new HumanMessage(wellFormed(feedback))]
    : [];
  return Object.freeze({ ...attempt, messages });
}

/** A reply that is cut inside an emoji ends in half a surrogate pair, which a server may refuse as JSON. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
