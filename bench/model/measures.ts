import { Random } from "./random.js";
import type { Outcome } from "./run-trials.js";

const RESAMPLES = 2000;

export type Measure = (outcomes: readonly Outcome[]) => number;

export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

type Count = (outcome: Outcome) => number | boolean;

const ratio =
  (above: Count, below: Count = () => 1): Measure =>
  (outcomes) =>
    outcomes.reduce((sum, each) => sum + Number(above(each)), 0) /
    outcomes.reduce((sum, each) => sum + Number(below(each)), 0);

const isRight: Count = ({ result }) => result === "right";

export const MEASURES = {
  validFirst: ratio(({ result, calls }) => result !== "none" && calls === 1),
  valid: ratio(({ result }) => result !== "none"),
  right: ratio(isRight),
  wrong: ratio(({ result }) => result === "wrong"),
  callsPerRight: ratio(({ calls }) => calls, isRight),
  tokensPerRight: ratio(({ input, output }) => input + output, isRight),
};

export function forArm(arm: string, measure: Measure): Measure {
  return (outcomes) => measure(outcomes.filter((outcome) => outcome.arm === arm));
}

/** With a 95% bootstrap interval. Whole tasks are resampled, since a task's seeds and arms are not independent. */
export function estimate(measure: Measure, outcomes: readonly Outcome[]): Estimate {
  const ids = [...new Set(outcomes.map(({ task }) => task))].sort();
  const tasks = ids.map((id) => outcomes.filter(({ task }) => task === id));
  const random = new Random("bootstrap");
  const values = Float64Array.from({ length: RESAMPLES }, () =>
    measure(tasks.flatMap(() => random.one(tasks))),
  ).sort();
  const at = (share: number): number => values[Math.round(share * (RESAMPLES - 1))] as number;
  return { value: measure(outcomes), low: at(0.025), high: at(0.975) };
}
