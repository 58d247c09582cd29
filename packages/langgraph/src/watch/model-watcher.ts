import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { Serialized } from "@langchain/core/load/serializable";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import type { ModelReply } from "#engine";
import { callOf, emptyNotes, type EventNotes, type ModelCall, noteEvent } from "../providers/read-call.js";
import { noteThrower } from "../providers/read-client-error.js";
import { answerText, refusalText } from "../providers/read-message.js";
import { type ModelRequest, readRequest } from "../providers/read-request.js";
import { ParserLog } from "./parser-log.js";

/** Sees the model calls of one attempt, for what a function's return value loses: finish, tokens, raw text. */
export class ModelWatcher extends BaseCallbackHandler {
  override name = "guarded-node";
  override awaitHandlers = true;

  /** Those that ended well, in the order in which they ended. */
  readonly calls: ModelCall[] = [];
  /** What the other calls threw. */
  readonly clientErrors = new Set<unknown>();
  /** What each guarded model's call threw. With a `GuardError`, the reply that ended its visit. */
  readonly guardedErrors = new Map<unknown, ModelReply | undefined>();
  /** What guarded models have spent on attempts other than those in `calls`. */
  otherTokens = 0;
  /** Whether the latest prompt ended with a tool's result. */
  followsToolResult = false;
  readonly parsers = new ParserLog(this.calls);

  readonly #requests = new Map<string, ModelRequest>();
  readonly #notes = new Map<string, EventNotes>();
  readonly #flattened = new Map<AIMessage, Pick<AIMessage, "content" | "response_metadata">>();
  readonly #messagesGiven = new Map<string, AIMessage>();

  override handleChatModelStart(
    model: Serialized,
    [prompt = []]: BaseMessage[][],
    runId: string,
    _parentRunId?: string,
    extra?: Record<string, unknown>,
    _tags?: string[],
    metadata?: Record<string, unknown>,
  ): void {
    this.#requests.set(runId, readRequest(model, extra, metadata));
    const lastTurn = prompt.findLast((message) => AIMessage.isInstance(message));
    this.followsToolResult = prompt.at(-1)?.type === "tool";
    const earlier = lastTurn && this.followsToolResult && callOf(lastTurn, this.calls);
    if (earlier) earlier.answered = true;
  }

  override handleChatModelStreamEvent(event: ChatModelStreamEvent, runId: string): void {
    const notes = this.#notes.get(runId) ?? emptyNotes();
    this.#notes.set(runId, notes);
    noteEvent(notes, event, this.#requestOf(runId).provider);
  }

  override handleLLMEnd({ generations }: LLMResult, runId: string): void {
    const { message, generationInfo } = (generations[0]?.[0] ?? {}) as Partial<ChatGeneration>;
    if (!AIMessage.isInstance(message)) return;
    const notes = this.#notes.get(runId);
    // In place, since this very message goes on to the function, its parser and the state.
    if (notes?.isGarbled) restoreText(message, notes.text);
    restoreUsage(message);
    const request = this.#requestOf(runId);
    const info = notes ? { ...generationInfo, output: notes.output } : generationInfo;
    // Under v3 the content is a list of blocks, and OpenAI's parser throws for anything but a string.
    if (notes && request.isParsedFromText && !refusalText(message, info))
      this.#flatten(message, answerText(message, info));
    this.calls.push({
      message,
      generationInfo: info,
      request,
      streamed: notes !== undefined || AIMessageChunk.isInstance(message),
      notes,
    });
  }

  override handleLLMError(error: unknown, runId: string): void {
    this.clientErrors.add(error);
    noteThrower(error, this.#requestOf(runId).provider);
  }

  override handleChainStart(chain: Serialized, inputs: unknown, runId: string): void {
    this.parsers.start(runId, chain.id?.at(-1), inputs);
    if (AIMessage.isInstance(inputs)) this.#messagesGiven.set(runId, inputs);
  }

  override handleChainEnd(outputs: object, runId: string, ...[, , late]: LateInputs): void {
    this.parsers.end(runId, outputs, late?.inputs);
  }

  override handleChainError(error: unknown, runId: string, ...[, , late]: LateInputs): void {
    this.parsers.fail(runId, error, late?.inputs);
    const given = late?.inputs ?? this.#messagesGiven.get(runId);
    const call = AIMessage.isInstance(given) ? callOf(given, this.calls) : undefined;
    if (
      error instanceof Error &&
      call?.request.hasResponseSchema &&
      call.request.provider.isParseError?.(error)
    ) {
      this.parsers.errors.set(error, call);
    }
  }

  /** A guarded model tells of its accepted attempt alone. `value` is what it gave in place of the message. */
  addAccepted(message: AIMessage, value: unknown): void {
    const request = readRequest(undefined);
    const call = {
      message,
      generationInfo: { finish_reason: "stop" },
      request,
      streamed: false,
      notes: undefined,
    };
    this.calls.push(call);
    if (value !== message) this.parsers.add(call, value);
  }

  /** Whether a call has begun whose client would hide its ending in v3 events. */
  needsChunks(): boolean {
    return [...this.#requests.values()].some(({ needsChunks }) => needsChunks);
  }

  /** The same object, so that a copied callback manager still reports here. */
  override copy(): this {
    return this;
  }

  /** Once the function's parsers have run, each message gets its blocks back, reasoning and citations among them. */
  restoreBlocks(): void {
    for (const [message, fields] of this.#flattened) Object.assign(message, fields);
  }

  #flatten(message: AIMessage, text: string): void {
    if (message.tool_calls?.length) return;
    const { content, response_metadata } = message;
    const { output_version: _version, ...metadata } = response_metadata;
    this.#flattened.set(message, { content, response_metadata });
    Object.assign(message, { content: text, response_metadata: metadata });
  }

  #requestOf(runId: string): ModelRequest {
    return this.#requests.get(runId) ?? readRequest(undefined);
  }
}

/** Those of the guarded nodes that a call is made in, outermost first. */
export function watchersIn(callbacks: Callbacks | undefined): ModelWatcher[] {
  const handlers = Array.isArray(callbacks) ? callbacks : (callbacks?.handlers ?? []);
  return handlers.filter((handler) => handler instanceof ModelWatcher);
}

function restoreText(message: AIMessage, text: string): void {
  const others = Array.isArray(message.content) ? message.content.filter(({ type }) => type !== "text") : [];
  message.content = [{ type: "text", text }, ...others];
}

/** Streamed, Groq's and Mistral's clients leave the counts as the provider spelled them. */
function restoreUsage(message: AIMessage): void {
  if (message.usage_metadata?.total_tokens) return;
  const usage = Object(message.response_metadata?.usage) as Record<string, number | undefined>;
  const total_tokens = usage.total_tokens ?? usage.totalTokens;
  if (typeof total_tokens !== "number") return;
  message.usage_metadata = {
    input_tokens: usage.prompt_tokens ?? usage.promptTokens ?? usage.input_tokens ?? 0,
    output_tokens: usage.completion_tokens ?? usage.completionTokens ?? usage.output_tokens ?? 0,
    total_tokens,
  };
}

/** A run that streams learns its inputs only when it ends. */
type LateInputs = [parentRunId?: string, tags?: string[], late?: { inputs?: unknown }];
