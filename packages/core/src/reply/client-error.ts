import { clip } from "../text/clip.js";
import type { Finish } from "../types/reading.js";
import { type Arrival, rejectedArrival } from "./arrival.js";

const FINISH_BY_ERROR: ReadonlyMap<string, Finish> = new Map([
  ["LengthFinishReasonError", "length"],
  ["ContentFilterFinishReasonError", "filter"],
  ["ModelRefusalError", "refusal"],
]);

interface ClientError extends Error {
  readonly lc_error_code?: string;
  readonly llmOutput?: unknown;
}

/**
 * The bad reply behind an error that a model client throws when it parses replies itself.
 * Errors are known by name, since the core imports no client.
 */
export function arrivalFromError(error: unknown): Arrival | undefined {
  if (!(error instanceof Error)) return undefined;
  const { name, lc_error_code, llmOutput }: ClientError = error;
  const finish = FINISH_BY_ERROR.get(name) ?? FINISH_BY_ERROR.get(error.constructor.name);
  if (finish) return { text: "", finish };
  if (isFromOpenAiParser(error)) return unparsedArrival(error);
  if (lc_error_code !== "OUTPUT_PARSING_FAILURE") return undefined;
  return typeof llmOutput === "string" ? { text: llmOutput } : unparsedArrival(error);
}

/** A garbled HTTP body or a bug throws the same classes. Only the stack shows that the reply was being parsed. */
function isFromOpenAiParser({ name, stack = "" }: Error): boolean {
  return /^(Syntax|\$?Zod)Error$/.test(name) && /^\s+at .*\bparse(Response|Text)Format\b/m.test(stack);
}

/** For a client that failed to parse a reply and did not keep its text. */
export function unparsedArrival(error: Error): Arrival {
  return rejectedArrival("", error.name.endsWith("ZodError") ? "schema" : "syntax", {
    code: "client-parse-error",
    message: `the model client could not parse the reply: ${clip(error.message.replace(/\s+/g, " "), 400)}`,
  });
}
