import type { AIMessage } from "@langchain/core/messages";
import { type Arrival, rejectedArrival } from "#engine";
import { readFinish } from "./read-finish.js";
import { readToolCalls } from "./read-tool-calls.js";

/** A chat model's message as a reply: its tool call's arguments if it made one, or else its text. */
export function readMessage(message: AIMessage, generationInfo?: object): Arrival {
  const refusal = refusalText(message);
  if (refusal) return { text: refusal, finish: "refusal" };

  const calls = [
    ...new Map(readToolCalls(message).map((call) => [`${call.name} ${call.args}`, call])).values(),
  ];
  const text = calls.length > 0 ? calls.map((call) => call.args).join("\n") : message.text;
  const ending = readFinish(message, generationInfo);
  if (ending?.finish === "broken") {
    return rejectedArrival(text, "truncated", {
      code: "broken-off",
      message: `the provider ended the reply with "${ending.reason}"`,
    });
  }
  if (calls.length === 0 || (ending && ending.finish !== "stop")) return { text, finish: ending?.finish };
  // No finish: a "stop" would let open brackets be closed, and arguments that stay open were cut.
  if (calls.length === 1) return { text };
  return rejectedArrival(text, "ambiguous", {
    code: "several-tool-calls",
    message: `expected one tool call, received ${calls.length}`,
    suggestion: "make a single call that holds the whole answer",
  });
}

interface RefusalFields {
  readonly refusal?: unknown;
  readonly stop_details?: { readonly type?: unknown; readonly explanation?: unknown } | null;
  readonly __raw_response?: {
    readonly choices?: readonly { readonly message?: RefusalFields; readonly delta?: RefusalFields }[];
  };
}

function refusalText({ additional_kwargs, content }: AIMessage): string | undefined {
  const { refusal, stop_details, __raw_response } = (additional_kwargs ?? {}) as RefusalFields;
  const blocks = Array.isArray(content) ? content.filter((block) => block.type === "refusal") : [];
  return [
    refusal,
    stop_details?.type === "refusal" && stop_details.explanation,
    ...(__raw_response?.choices ?? []).map((choice) => (choice.message ?? choice.delta)?.refusal),
    ...blocks.map((block) => block.refusal ?? block.text),
  ].find((text): text is string => typeof text === "string" && text !== "");
}
