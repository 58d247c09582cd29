export type { RecordedAttempt } from "#engine";
export { attemptsOfThread } from "./attempts-of-thread.js";
export { type RecordOptions, recordTo } from "./record-to.js";
