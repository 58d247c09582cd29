import type { AttemptRecord } from "../types/attempt-record.js";

type Step = Pick<AttemptRecord, "number" | "failure" | "sample" | "part" | "recheck">;

/** What came of a rejected attempt: it was asked for again, or it was cut off and its source was halved. */
export type Sequel = "retried" | "halved";

/** The sequel of each of a visit's attempts, where the later ones show any. Samples and pieces are interleaved. */
export function sequelsOf(attempts: readonly Step[]): (Sequel | undefined)[] {
  const nextOf = new Map<string, Step>();
  let following: Step | undefined;
  const sequels = attempts.toReversed().map((attempt): Sequel | undefined => {
    const { number, failure, sample, part } = attempt;
    const line = `${sample}/${part}`;
    // What follows the whole source is its first piece. The first half of a piece keeps its number.
    const next = sample === undefined && part === undefined ? following : nextOf.get(line);
    nextOf.set(line, attempt);
    following = attempt;
    if (!failure || !next) return undefined;
    if (next.part === part && next.number > number) return "retried";
    return failure === "truncated" && next.part !== undefined ? "halved" : undefined;
  });
  return sequels.reverse();
}
