import type { Finish } from "#core";

/** `"broken"`: the provider gave up. `"sequence"`: a stop sequence ended the reply, wherever it stood. */
export type ReasonKind = Finish | "broken" | "sequence";

/** What an error from a client says about the reply. With no field set, the reply was empty. */
export interface ThrownReply {
  readonly finishReason?: unknown;
  readonly blockReason?: unknown;
  /** Why the reply could not be parsed. */
  readonly malformed?: string;
  readonly text?: unknown;
}

interface ErrorBody {
  readonly error?: ErrorBody;
  readonly code?: unknown;
  readonly message?: unknown;
  readonly failed_generation?: unknown;
}

type ClientError = Error & ThrownReply & Pick<ErrorBody, "error">;

/** What is known of a provider, and of LangChain's clients for it. */
export interface Provider {
  /** The `ls_provider` of its clients. */
  readonly ids: readonly string[];
  /** Its finish reasons, in lower case. They hold for every client, since gateways pass them on. */
  readonly reasons: Readonly<Partial<Record<ReasonKind, readonly string[]>>>;
  /** What is left of a stream that closes without a reason. When unset, silence tells nothing. */
  readonly afterSilence?: "nothing" | "closed-json";
  /** Its client drops the reason along with the usage, under `streamUsage: false`. */
  readonly reasonComesWithUsage?: true;
  /** It never writes "stop" in lower case. Its client does, for any reason or none. */
  readonly inventsStop?: true;
  /** Its client's v3 events say "stop" for some endings that are not normal. */
  readonly eventsHideEnding?: (lcName: unknown) => boolean;
  /** It has a reason of its own for a stop sequence. Others report a plain stop. */
  readonly namesStopSequence?: true;
  /** It sends each tool call whole, and its client's v3 converter writes one over another. */
  readonly overwritesCalls?: true;
  /** Reads an error from inside a call by the strings that it holds, since a minifier renames classes. */
  readonly readError?: (error: ClientError) => ThrownReply | undefined;
  /** Its SDK checks a response body with zod, so a ZodError from it is not about the reply. */
  readonly checksBodyWithZod?: true;
  /** Its structured output parses in a plain function, which throws these errors for a bad reply. */
  readonly isParseError?: (error: Error) => boolean;
}

export const PROVIDERS: readonly Provider[] = [
  {
    // OpenAI, and the servers that speak its protocol. Some of those never send a reason.
    ids: ["openai"],
    reasons: {
      stop: ["stop", "tool_calls", "function_call", "completed", "eos", "eos_token"],
      length: ["length", "max_output_tokens", "incomplete"],
      filter: ["content_filter"],
      broken: [
        "failed",
        "cancelled",
        "queued",
        "in_progress",
        "insufficient_system_resource", // DeepSeek
        "abort", // vLLM
        "repetition", // vLLM
      ],
    },
    afterSilence: "closed-json",
    readError: ({ message }) =>
      message === "Error reading response: invalid structured output JSON."
        ? { malformed: message }
        : undefined,
  },
  { ids: ["azure"], reasons: {}, afterSilence: "nothing" },
  {
    ids: ["anthropic"],
    reasons: {
      stop: ["end_turn", "tool_use"],
      sequence: ["stop_sequence"],
      length: ["max_tokens", "model_context_window_exceeded"],
      refusal: ["refusal"],
      broken: ["pause_turn", "compaction", "server_timeout", "schema_enforcement_failed"],
    },
    afterSilence: "nothing",
    namesStopSequence: true,
  },
  {
    // Gemini, through @langchain/google, google-genai or google-vertexai.
    ids: ["google_genai", "google_vertexai"],
    reasons: {
      stop: ["stop"],
      length: ["max_tokens"],
      refusal: ["safety", "blocklist", "prohibited_content"],
      filter: [
        "recitation",
        "language",
        "spii",
        "model_armor",
        "image_safety",
        "image_prohibited_content",
        "image_recitation",
      ],
      broken: [
        "other",
        "malformed_response",
        "image_other",
        "no_image",
        "missing_thought_signature",
        "malformed_function_call",
        "unexpected_tool_call",
        "too_many_tool_calls",
      ],
    },
    afterSilence: "nothing",
    inventsStop: true,
    eventsHideEnding: (lcName) => lcName !== "ChatGoogleGenerativeAI",
    overwritesCalls: true,
    readError(error) {
      if (/^(EmptyContent|PromptBlocked|NoCandidates)Error$/.test(error.name)) return error;
      // Vertex's safety error has no name of its own.
      const [, finishReason, blockReason] =
        /^(?:Finish reason: (\w+)|Prompt blocked: (\w+))$/.exec(error.message) ?? [];
      return (finishReason ?? blockReason) ? { finishReason, blockReason } : undefined;
    },
    isParseError: ({ name }) => name === "SyntaxError" || name === "MalformedOutputError",
  },
  {
    ids: ["amazon_bedrock"],
    reasons: {
      stop: ["end_turn", "tool_use"],
      sequence: ["stop_sequence"],
      length: ["max_tokens", "model_context_window_exceeded"],
      filter: ["guardrail_intervened", "content_filtered"],
      broken: ["malformed_model_output", "malformed_tool_use"],
    },
    afterSilence: "nothing",
    inventsStop: true,
    eventsHideEnding: () => true,
    namesStopSequence: true,
  },
  {
    ids: ["ollama"],
    reasons: { stop: ["stop"], length: ["length"], broken: ["load", "unload"] },
    overwritesCalls: true,
  },
  {
    ids: ["groq"],
    reasons: { stop: ["stop", "tool_calls", "function_call"], length: ["length"] },
    afterSilence: "nothing",
    readError({ error }) {
      // Groq parses a reply itself, and answers a bad one with HTTP 400 or an error event.
      const body = error?.error ?? error;
      return body?.code === "tool_use_failed" || typeof body?.failed_generation === "string"
        ? { malformed: String(body.message), text: body.failed_generation }
        : undefined;
    },
  },
  {
    ids: ["mistral"],
    reasons: { stop: ["stop", "tool_calls"], length: ["length", "model_length"], broken: ["error"] },
    checksBodyWithZod: true,
    afterSilence: "nothing",
  },
  {
    ids: ["cohere"],
    reasons: {
      stop: ["complete", "tool_call"],
      sequence: ["stop_sequence"],
      length: ["max_tokens", "error_limit"],
      filter: ["error_toxic"],
      broken: ["error", "timeout", "user_cancel"],
    },
    afterSilence: "nothing",
    reasonComesWithUsage: true,
    eventsHideEnding: () => true,
    inventsStop: true,
  },
];

const UNLISTED: Provider = { ids: [], reasons: {} };

export function providerOf(id: unknown): Provider {
  return PROVIDERS.find(({ ids }) => ids.some((each) => each === id)) ?? UNLISTED;
}
