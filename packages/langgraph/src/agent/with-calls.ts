export { withCalls } from "../messages/with-calls.js";
