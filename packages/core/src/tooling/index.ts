// Fixtures, gates and recordings. They have an entry of their own, so that an application never loads them.
export { asJson, compare, type Mismatch } from "./fixture.js";
export {
  type Expectation,
  type Fixture,
  parseFixture,
  slipsIn,
  ToleranceSchema,
} from "./fixture.js";
export { BrokenInput } from "./parse-line.js";
export { type Case, Gate } from "./gate.js";
export { expectSoundConfig, type GateConfig } from "./gate.js";
export {
  parseRecordedAttempt,
  placeOf,
  type RecordedAttempt,
  type RecordingOptions,
  toRecordedAttempt,
} from "./recorded-attempt.js";
export { type Sequel, sequelsOf } from "./sequels.js";
