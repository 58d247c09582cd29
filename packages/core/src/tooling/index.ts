// Fixtures, gates and recordings. They have an entry of their own, so that an application never loads them.
export { asJson, compare, type Mismatch } from "./compare.js";
export {
  type Expectation,
  type Fixture,
  parseFixture,
  slipsIn,
  ToleranceSchema,
} from "./fixture.js";
export { BrokenInput } from "./broken-input.js";
export { type Case, Gate } from "./gate.js";
export { expectSoundConfig, type GateConfig } from "./gate-config.js";
export {
  parseRecordedAttempt,
  type RecordedAttempt,
  type RecordingOptions,
  toRecordedAttempt,
} from "./recorded-attempt.js";
