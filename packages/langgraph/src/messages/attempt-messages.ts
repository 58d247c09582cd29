import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { type Attempt, type AttemptRecord, parseJson } from "#core";
import { type Question, toJson } from "#engine";

const NOT_SHOWN = "(reply not shown)";

/** The attempt that is about to be made, with its feedback as messages too. */
export interface NodeAttempt<Source = string> extends Attempt<Source> {
  /** The last reply and the feedback, to append to the prompt; empty at first. */
  readonly messages: BaseMessage[];
}

/**
 * The model's own message is not replayed: providers reject an empty turn, an unanswered tool call and
 * altered reasoning. A fresh turn of text, then the user's, is accepted by all.
 */
export function withMessages(
  { attempt, progress, correction }: Question,
  format: "json" | "text",
): NodeAttempt {
  const [last, draft] = [progress.attempts.at(-1), progress.draft];
  // A model that is shown placeholders as its own words copies them.
  const isHidden = draft === undefined && (!last || last.redacted);
  const written = isHidden ? NOT_SHOWN : (draft ?? (format === "json" ? quoteOf(last) : last?.reply));
  const quoted = written?.trim() || "(no reply)";
  // Without the value that `attempt.feedback` may quote, since that is in the first message.
  const { feedback } = correction;
  // A value that the function made is not the model's words, and would teach it another form.
  const [said, told] =
    last?.form === "value" && !isHidden
      ? [NOT_SHOWN, `The value that was read from it:\n${quoted}\n${feedback}`]
      : [quoted, feedback];
  const messages = feedback ? [new AIMessage(wellFormed(said)), new HumanMessage(wellFormed(told))] : [];
  // Not a spread, which would count as reading `source`.
  const { number, max, remaining, isRetry, isFinal, history, issues, wantsPatch, sample } = attempt;
  return Object.freeze({
    number,
    max,
    remaining,
    isRetry,
    isFinal,
    history,
    issues,
    feedback: attempt.feedback,
    wantsPatch,
    sample,
    messages,
    get source() {
      return attempt.source;
    },
  });
}

/** A model copies the layout that it is shown, so what arrived of a cut reply is shown without indentation, and still open. */
function quoteOf(last: AttemptRecord | undefined): string | undefined {
  if (last?.failure !== "truncated" || last.form) return last?.reply;
  const cut = parseJson(last.reply, { finish: "length" });
  const arrived = cut.ok ? "" : toJson(cut.partial).replace(/[\]}]+$/, "");
  return arrived.length > 1 ? arrived : last.reply;
}

/** A reply that is cut inside an emoji ends in half a surrogate pair, which a server may refuse as JSON. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
