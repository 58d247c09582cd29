export { type GuardEvent, isGuardEvent } from "../stream/guard-event.js";
