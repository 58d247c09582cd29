// What the sibling packages are built on. They are released in step with the core; applications use index.ts.
export {
  type ActionFailure,
  isWholeReply,
  type ListProgress,
  type Progress,
} from "./types/attempt-record.js";
export { type MaybePromise, once } from "./types/maybe-promise.js";
export { expectKnownOptions, expectOneOf } from "./types/misuse.js";
export { DEFAULT_LIMITS, FINISHES } from "./types/reader-settings.js";
export type { SchemaResult } from "./types/target.js";
export { FAILURES, type Path } from "./types/verdict.js";
export { formatPath, isPlainObject, valueAt } from "./json/paths.js";
export { canonicalJson, clip, printable, toJson } from "./json/text.js";
export { PreviewReader } from "./read/preview/preview-reader.js";
export { toolCalledIn } from "./read/text-calls.js";
export { slipsFor } from "./validate/near-miss.js";
export { count } from "./validate/phrases.js";
export { replyFromError, unparsedReply } from "./reply/client-error.js";
export { type ModelReply, rejectedReply, toModelReply } from "./reply/model-reply.js";
export { changedPlaces, readReturned } from "./reply/read-returned.js";
export type { CompiledContract, SchemaOrContract } from "./contract/contract.js";
export { compileContract, instructionsFor, isSchemaOrContract } from "./contract/define-contract.js";
export { evaluate, type RuleInputs } from "./contract/evaluate.js";
export { condenseIssues, type Redact } from "./feedback/condense-issues.js";
export {
  keysShownBy,
  placeholdersIn,
  placeholdersInIssues,
  redactReply,
  refusingPlaceholders,
  withholdIssues,
} from "./feedback/redaction.js";
export { describeIssue } from "./feedback/render-feedback.js";
export type { CheckedReply } from "./lost-rows/shown-value.js";
export {
  asRewriteOf,
  chooseCorrection,
  withDraft,
} from "./corrections/choose-correction.js";
export { nextQuestion, type Question, type Settled, takeAttempt } from "./loop/attempt.js";
export { decide } from "./loop/decide.js";
export { type ContextCheck, type LoopOptions, makePlan, type Plan, withOutput } from "./loop/options.js";
export { recordAttempt } from "./loop/record-attempt.js";
export {
  beginVisit,
  resumeVisit,
  type Stopped,
  type TurnVerdict,
  type VisitSetup,
  type VisitState,
} from "./loop/visit.js";
export { advanceVisit } from "./loop/advance-visit.js";
export { toResult } from "./loop/guard.js";
export type { ListSource } from "./loop/several/options.js";
export type { Caller } from "./loop/several/sub-visits.js";
