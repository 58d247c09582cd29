// What the sibling packages are built on. They are released in step with the core; applications use index.ts.
export type { SchemaOrContract, Terms } from "./contract/contract.js";
export { termsOf } from "./contract/define-contract.js";
export { decide } from "./loop/decide.js";
export { evaluate, type RuleInputs } from "./evaluate.js";
export { condenseIssues, type Redact } from "./feedback/condense-issues.js";
export { describeIssue } from "./feedback/describe-issue.js";
export { keysShownBy, redactReply, withholdIssues } from "./feedback/withhold-issues.js";
export { placeholdersIn, placeholdersInIssues, refusingPlaceholders } from "./rules/no-placeholders.js";
export { once } from "./once.js";
export { type ContextCheck, type LoopOptions, makePlan, type Plan } from "./loop/options.js";
export { recordAttempt } from "./loop/record-attempt.js";
export {
  beginVisit,
  resumeVisit,
  type Standing,
  type Stopped,
  type TurnVerdict,
  type VisitSetup,
} from "./loop/visit.js";
export type { CheckedReply } from "./lost-rows/shown-value.js";
export { type Arrival, rejectedArrival, toArrival } from "./reply/arrival.js";
export { arrivalFromError, unparsedArrival } from "./reply/client-error.js";
export { clip } from "./text/clip.js";
export { formatPath } from "./text/format-path.js";
export { printable } from "./text/printable.js";
export { toJson } from "./text/to-json.js";
export type { ActionFailure, Progress } from "./types/attempt-record.js";
export type { Path } from "./types/issue.js";
export type { Fit, MaybePromise } from "./types/target.js";
export { expectKnownOptions, expectOneOf } from "./misuse.js";
export { FAILURES } from "./types/verdict.js";
export { isPlainObject, valueAt } from "./schema/plain-object.js";
export { toolCalledIn } from "./read/calls/text-calls.js";
export { changedPlaces } from "./reply/changed-places.js";
export { PreviewReader } from "./read/preview/preview-reader.js";
export { DEFAULT_LIMITS, FINISHES } from "./types/reading.js";
export { asJson, compare, type Mismatch } from "./fixtures/compare.js";
export {
  type Expectation,
  type Fixture,
  parseFixture,
  slipsIn,
  ToleranceSchema,
} from "./fixtures/fixture.js";
export { BrokenInput } from "./fixtures/broken-input.js";
export { type Case, Gate } from "./fixtures/gate.js";
export { expectSoundConfig, type GateConfig } from "./fixtures/gate-config.js";
export {
  parseRecordedAttempt,
  type RecordedAttempt,
  type RecordingOptions,
  toRecordedAttempt,
} from "./recording/recorded-attempt.js";
export { canonicalJson } from "./text/canonical-json.js";
export { count } from "./validate/show-value.js";
export { readReturned } from "./reply/read-returned.js";
export { nextQuestion, type Question, type Settled, takeAttempt } from "./loop/attempt.js";
export { asRewriteOf, chooseCorrection, withDraft } from "./corrections/choose-correction.js";
export { isWholeReply } from "./types/attempt-record.js";
