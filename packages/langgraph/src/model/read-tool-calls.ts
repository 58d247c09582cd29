export { readToolCalls, replyOfCalls, severalCalls } from "../messages/read-tool-calls.js";
