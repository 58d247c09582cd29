export type { RecordedAttempt } from "#engine";
export { attemptsOfThread } from "./attempts-of-thread.js";
export { recordTo } from "./record-to.js";
