import { placeholdersIn } from "#engine";
import { hasWritten } from "../node/accepted-update.js";
import type { Writer } from "../node/written-value.js";
import { placeholdersOf } from "../state/redaction.js";
import type { Visit } from "../state/visit.js";
import type { ReviewDecision, ReviewRequest } from "./review-decision.js";

/** Notes outlast a failed visit, so that a second question does not cost the first answer. */
const MAX_NOTES = 10;

/** The new visit that a `retry` or an `answer` begins. It has the reviewer's words, and the reply that they are about. */
export function visitAfter(
  decision: ReviewDecision & { type: "retry" | "answer" },
  request: ReviewRequest,
  visit: Visit,
  writer: Writer,
): Visit {
  const { redact = (text: string) => text } = writer.definition.options;
  const note = noteFor(decision, request);
  const inNote = note.flatMap((words) => placeholdersIn(redact(words), words));
  const placeholders = [...new Set([...placeholdersOf(visit), ...inNote])];
  const last = visit.attempts.at(-1);
  // Shown one piece of a list as its last reply, the model would take that for the whole.
  const isQuoted = !last?.redacted && last?.part === undefined;
  return {
    v: 1,
    id: crypto.randomUUID(),
    status: "retry",
    attempts: [],
    rev: visit.rev,
    notes: [...(visit.notes ?? []), ...note.map(redact)].slice(-MAX_NOTES),
    ...(isQuoted && { draft: request.reply }),
    ...(placeholders.length > 0 && { placeholders }),
    ...(hasWritten(visit) && { written: visit.written ?? {} }),
  };
}

function noteFor(
  decision: ReviewDecision & { type: "retry" | "answer" },
  { question }: ReviewRequest,
): string[] {
  if (decision.type === "answer")
    return [
      question
        ? `You asked: ${question}\nThe answer: ${decision.answer}`
        : `A reviewer says: ${decision.answer}`,
    ];
  return decision.guidance?.trim() ? [`A reviewer says: ${decision.guidance}`] : [];
}
