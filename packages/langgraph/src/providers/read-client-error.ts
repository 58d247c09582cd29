import { clip, type ModelReply, rejectedReply, unparsedReply } from "#engine";
import { type Provider, PROVIDERS, type ThrownReply } from "./providers.js";
import { classifyReasons } from "./read-finish.js";
import { withEnding } from "./read-message.js";

const THROWN_BY = new WeakMap<Error, Provider>();

export function noteThrower(error: unknown, provider: Provider): void {
  if (error instanceof Error) THROWN_BY.set(error, provider);
}

/** For an error from inside a model call, where one of these kinds can only be about the reply. */
export function replyFromClient(error: Error): ModelReply | undefined {
  const [thrown] = PROVIDERS.flatMap(({ readError }) => readError?.(error) ?? []);
  if (thrown) return replyOf(thrown);
  if (error.message.startsWith("Received empty response from chat model")) return { text: "" };
  const failedSchema = error.name.endsWith("ZodError") && !THROWN_BY.get(error)?.checksBodyWithZod;
  return failedSchema ? unparsedReply(error) : undefined;
}

function replyOf({ finishReason, blockReason, malformed, text }: ThrownReply): ModelReply {
  if (malformed !== undefined) {
    return rejectedReply(typeof text === "string" ? text : "", "syntax", {
      code: "client-parse-error",
      message: `the reply could not be parsed: ${clip(malformed, 400)}`,
    });
  }
  const ending = classifyReasons([finishReason, blockReason]);
  // A blocked prompt stays blocked, whatever reason is given.
  if (blockReason && ending?.finish !== "refusal") return { text: "", finish: "filter" };
  return withEnding({ text: "" }, ending);
}
