import { askForRewrite, renderFeedback } from "../feedback/render-feedback.js";
import type { Progress } from "../types/attempt-record.js";
import type { Correction } from "./correction.js";

/** Asks for the whole reply: the first time, or again. It serves wherever no other kind does. */
export function rewrite(progress: Progress, format: "json" | "text"): Correction {
  return {
    feedback: renderFeedback(progress, (last) => askForRewrite(last, format)),
    asksForWholeValue: true,
    evaluate: async (reply, { evaluateWhole, inputs }) => ({
      reply,
      verdict: await evaluateWhole(reply, inputs),
    }),
  };
}
