export { type AttemptSetup, callAtAttempt } from "./call-at-attempt.js";
export { type ScriptedModel, type ScriptedReply, scriptedModel } from "./scripted-model.js";
export type { GateConfig } from "#tooling";
export { testFixtures } from "./test-fixtures.js";
