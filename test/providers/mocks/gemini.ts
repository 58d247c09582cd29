import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { brokenRule, pluck, textOf } from "./conversation-rules.js";
import { json, pieces, reasonOf, sse, TOKENS, TOOL_NAME, wholeArgs } from "./server.js";

const reasons = { stop: "STOP", tool: "STOP", length: "MAX_TOKENS", refusal: "SAFETY", filter: "RECITATION" };
const usageMetadata = {
  promptTokenCount: TOKENS.input,
  candidatesTokenCount: TOKENS.output,
  totalTokenCount: TOKENS.total,
};
const candidate = (parts, finishReason?) => ({
  candidates: [{ index: 0, content: parts && { role: "model", parts }, finishReason }],
});

export const gemini = {
  name: "Gemini",
  client: (url, settings, Client = ChatGoogleGenerativeAI) =>
    new Client({
      model: "gemini-2.5-flash",
      apiKey: "dummy",
      maxRetries: 0,
      ...settings,
      baseUrl: url,
    }),

  complaint: ({ contents }) =>
    brokenRule(
      contents.map(({ role, parts }) => ({
        role,
        text: textOf(parts),
        calls: pluck(parts, (part) => part.functionCall?.name),
        answers: pluck(parts, (part) => part.functionResponse?.name),
      })),
      { noEmptyTurn: true, userLast: true },
    ),

  respond(turn, _body, path) {
    const { text, calls = [], reasoning, blockReason, dropped } = turn;
    const streams = path.includes("streamGenerateContent");
    const send = (last, before = []) => (streams ? sse([...before, last]) : json(last));
    if (blockReason) return send({ promptFeedback: { blockReason }, usageMetadata });

    const parts = [
      ...(reasoning ? [{ text: reasoning, thought: true }] : []),
      ...(streams ? pieces(text) : text ? [text] : []).map((piece) => ({ text: piece })),
      ...calls.map((args, index) => ({
        functionCall: { name: TOOL_NAME, args: wholeArgs(args) },
        ...(reasoning && index === 0 && { thoughtSignature: "signed" }),
      })),
    ];
    const before = parts.map((part) => candidate([part]));
    if (dropped) return sse(before);
    // The candidate that reports a block has no content.
    const isBlock = ["refusal", "filter"].includes(turn.end);
    const rest = streams || parts.length === 0 ? [{ text: "" }] : parts;
    return send({ ...candidate(isBlock ? undefined : rest, reasonOf(reasons, turn)), usageMetadata }, before);
  },
};
