export type { RecordedAttempt } from "#tooling";
export { attemptsOfThread } from "./attempts-of-thread.js";
export { recordTo } from "./record-to.js";
