// What the sibling packages are built on. They are released in step with the core; applications use index.ts.
export type { SchemaOrContract, CompiledContract } from "./contract/contract.js";
export { compileContract, instructionsFor, isSchemaOrContract } from "./contract/define-contract.js";
export { decide } from "./loop/decide.js";
export { evaluate, type RuleInputs } from "./contract/evaluate.js";
export { condenseIssues, type Redact } from "./feedback/condense-issues.js";
export { describeIssue } from "./feedback/render-feedback.js";
export { keysShownBy, redactReply, withholdIssues } from "./feedback/redaction.js";
export { placeholdersIn, placeholdersInIssues, refusingPlaceholders } from "./feedback/redaction.js";
export { once } from "./types/maybe-promise.js";
export { type ContextCheck, type LoopOptions, makePlan, type Plan } from "./loop/options.js";
export { recordAttempt } from "./loop/record-attempt.js";
export {
  beginVisit,
  resumeVisit,
  type VisitState,
  type Stopped,
  type TurnVerdict,
  type VisitSetup,
} from "./loop/visit.js";
export type { CheckedReply } from "./lost-rows/shown-value.js";
export { type ModelReply, rejectedReply, toModelReply } from "./reply/model-reply.js";
export { replyFromError, unparsedReply } from "./reply/client-error.js";
export { clip } from "./json/text.js";
export { formatPath } from "./json/paths.js";
export { printable } from "./json/text.js";
export { toJson } from "./json/text.js";
export type { ActionFailure, Progress } from "./types/attempt-record.js";
export type { Path } from "./types/verdict.js";
export type { MaybePromise } from "./types/maybe-promise.js";
export type { SchemaResult } from "./types/target.js";
export { expectKnownOptions, expectOneOf } from "./types/misuse.js";
export { FAILURES } from "./types/verdict.js";
export { isPlainObject, valueAt } from "./json/paths.js";
export { toolCalledIn } from "./read/text-calls.js";
export { changedPlaces } from "./reply/read-returned.js";
export { PreviewReader } from "./read/preview/preview-reader.js";
export { DEFAULT_LIMITS, FINISHES } from "./types/reader-settings.js";
export { canonicalJson } from "./json/text.js";
export { count } from "./validate/phrases.js";
export { readReturned } from "./reply/read-returned.js";
export { nextQuestion, type Question, type Settled, takeAttempt } from "./loop/attempt.js";
export {
  asRewriteOf,
  chooseCorrection,
  expectCorrection,
  withDraft,
} from "./corrections/choose-correction.js";
export { isWholeReply } from "./types/attempt-record.js";
export { slipsFor } from "./validate/near-miss.js";
