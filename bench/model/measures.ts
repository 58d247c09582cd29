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
  wrongByCut: ratio(({ result, wasCut }) => result === "wrong" && wasCut),
  callsPerRight: ratio(({ calls }) => calls, isRight),
  tokensPerRight: ratio(({ input, output }) => input + output, isRight),
};

export function forArm(arm: string, measure: Measure): Measure {
  return (outcomes) => measure(outcomes.filter((outcome) => outcome.arm === arm));
}

/** With a 95% bootstrap interval. Whole templates are resampled, since the runs of one are not independent. */
export function estimate(measure: Measure, outcomes: readonly Outcome[]): Estimate {
  const ids = [...new Set(outcomes.map(({ template }) => template))].sort();
  const groups = ids.map((id) => outcomes.filter(({ template }) => template === id));
  const random = new Random("bootstrap");
  const values = Float64Array.from({ length: RESAMPLES }, () =>
    measure(groups.flatMap(() => random.one(groups))),
  ).sort();
  const at = (share: number): number => values[Math.round(share * (RESAMPLES - 1))] as number;
  return { value: measure(outcomes), low: at(0.025), high: at(0.975) };
}
