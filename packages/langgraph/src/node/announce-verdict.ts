import { type Attempts, storeVisit, whatIsWritten } from "./store-visit.js";
import type { MadeAttempt } from "./streamed-attempt.js";

/** Of a visit made of several, no attempt's own verdict is the visit's. Streams are told that when the step ends. */
export function announceVerdict(attempts: Attempts, made: readonly MadeAttempt[]): void {
  const { visitState, decisive } = attempts;
  const { status } = visitState;
  if (!decisive?.stream.isHeard) return;
  const written = whatIsWritten(attempts);
  const reject = ({ stream }: MadeAttempt): void =>
    stream.announce({
      type: "guard:rejected",
      issues: storeVisit(attempts).issues ?? [],
      status: status === "ok" ? "unused" : status,
    });
  const accept = ({ stream }: MadeAttempt): void =>
    stream.announce({ type: "guard:accepted", value: written?.verdict.value });

  if (attempts.execution.definition.plan.agree) {
    for (const sample of made.filter((each) => each.visitState.status === "ok"))
      (written && sample === decisive ? accept : reject)(sample);
  } else if (status !== "retry" && (decisive.stream.isOfSeveral || status === "incomplete")) {
    (written ? accept : reject)(decisive);
  }
}
