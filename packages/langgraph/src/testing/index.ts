export { type AttemptSetup, callAtAttempt } from "./call-at-attempt.js";
export { type ScriptedModel, type ScriptedReply, scriptedModel } from "./scripted-model.js";
