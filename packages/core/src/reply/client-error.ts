import { clip } from "../text/clip.js";
import type { Finish } from "../types/reading.js";
import { type Arrival, rejectedArrival } from "./arrival.js";

/** OpenAI's SDK gives these errors no `name`. */
const FINISH_BY_MESSAGE: ReadonlyMap<string, Finish> = new Map([
  ["Could not parse response content as the length limit was reached", "length"],
  ["Could not parse response content as the request was rejected by the content filter", "filter"],
]);

/** Kinds of stack frame, as a minifier leaves them: it renames no built-in and no property. */
const FRAME_KINDS: readonly (readonly [string, RegExp])[] = [
  ["awaiting", /^async /],
  ["map", /^Array\.map /],
  ["unwrap", /^[\w$]+\.parseResponse /],
  ["hook", /^Object\.(?:<anonymous> \(|.*\$parseRaw)/],
  ["callback", /[^)]$/],
];

/** Innermost first. The SDK maps over a body that it has read, and calls a zod schema through a hidden hook. */
const PARSING_A_REPLY = /hook (?:named )?callback map|map (?:named |callback )?callback unwrap/;

interface ClientError extends Error {
  readonly lc_error_code?: string;
  readonly llmOutput?: unknown;
}

/**
 * The bad reply behind an error that a model client throws when it parses replies itself.
 * The core imports no client, and a bundler renames classes, so errors are known by the strings that they hold.
 */
export function arrivalFromError(error: unknown): Arrival | undefined {
  if (!(error instanceof Error)) return undefined;
  const { name, message, lc_error_code, llmOutput }: ClientError = error;
  const finish = name === "ModelRefusalError" ? "refusal" : FINISH_BY_MESSAGE.get(message);
  if (finish) return { text: "", finish };
  if (isFromOpenAiParser(error)) return unparsedArrival(error);
  if (lc_error_code !== "OUTPUT_PARSING_FAILURE") return undefined;
  return typeof llmOutput === "string" ? { text: llmOutput } : unparsedArrival(error);
}

/** A garbled HTTP body or a bug throws the same errors. Only the stack's shape shows that the reply was being parsed. */
function isFromOpenAiParser({ name, stack = "" }: Error): boolean {
  if (!/^(Syntax|\$?Zod)Error$/.test(name)) return false;
  const kinds = Array.from(
    stack.matchAll(/^ +at (.+)$/gm),
    ([, frame = ""]) => FRAME_KINDS.find(([, pattern]) => pattern.test(frame))?.[0] ?? "named",
  );
  return PARSING_A_REPLY.test(kinds.join(" "));
}

/** For a client that failed to parse a reply and did not keep its text. */
export function unparsedArrival(error: Error): Arrival {
  return rejectedArrival("", error.name.endsWith("ZodError") ? "schema" : "syntax", {
    code: "client-parse-error",
    message: `the model client could not parse the reply: ${clip(error.message.replace(/\s+/g, " "), 400)}`,
  });
}
