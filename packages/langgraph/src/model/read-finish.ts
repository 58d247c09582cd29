import type { AIMessage } from "@langchain/core/messages";
import type { Finish } from "#core";

/** Every provider's finish reasons, in lower case, gravest first: clients disagree with themselves. */
const REASONS: readonly (readonly [Finish | "broken", RegExp])[] = [
  ["refusal", /^(refusal|safety|blocklist|prohibited_content)+$/],
  [
    "filter",
    /^(content_filter(ed)?|guardrail_intervened|(image_)?recitation|language|spii|image_safety|image_prohibited_content)+$/,
  ],
  [
    "length",
    /^(length|max_tokens|max_output_tokens|model_context_window_exceeded|context_exceeded|incomplete)+$/,
  ],
  [
    "broken",
    /^(error|failed|cancelled|queued|in_progress|pause_turn|compaction|server_timeout|schema_enforcement_failed|malformed_\w+)$/,
  ],
  // With `+`, because joining stream chunks can repeat a reason: "lengthlength".
  ["stop", /^(stop|end_turn|stop_sequence|tool_use|tool_calls?|function_call|completed)+$/],
];

export interface Ending {
  /** `"broken"`: the provider gave up, and what it sent is not a whole reply. */
  readonly finish: Finish | "broken";
  readonly reason: string;
}

interface FinishFields {
  readonly finish_reason?: unknown;
  readonly normalized_finish_reason?: unknown;
  readonly finishReason?: unknown;
  readonly stop_reason?: unknown;
  readonly stopReason?: unknown;
  readonly done_reason?: unknown;
  readonly status?: unknown;
  readonly messageStop?: { readonly stopReason?: unknown };
  readonly incomplete_details?: { readonly reason?: unknown } | null;
}

/** How a message ended. `generationInfo` is the only place where a streamed OpenAI chat reply says so. */
export function readFinish(message: AIMessage, generationInfo?: object): Ending | undefined {
  return classifyReasons(statedReasons(message, generationInfo));
}

/** Whatever the client says about the ending, known to us or not. */
export function statedReasons(message: AIMessage, generationInfo: object = {}): unknown[] {
  const sources = [message.response_metadata, message.additional_kwargs, generationInfo] as (
    | FinishFields
    | undefined
  )[];
  return sources
    .flatMap((fields = {}) => [
      fields.finish_reason,
      fields.normalized_finish_reason,
      fields.finishReason,
      fields.stop_reason,
      fields.stopReason,
      fields.done_reason,
      fields.status,
      fields.messageStop?.stopReason,
      fields.incomplete_details?.reason,
    ])
    .filter(Boolean);
}

export function classifyReasons(fields: readonly unknown[]): Ending | undefined {
  const reasons = fields.filter((field) => typeof field === "string");
  for (const [finish, pattern] of REASONS) {
    const reason = reasons.find((candidate) => pattern.test(candidate.toLowerCase()));
    if (reason) return { finish, reason };
  }
  return undefined;
}
