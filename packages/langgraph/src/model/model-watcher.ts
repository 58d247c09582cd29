import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { Serialized } from "@langchain/core/load/serializable";
import { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import { type EventNotes, noteEvent } from "./event-notes.js";
import { ParserLog } from "./parser-log.js";
import type { ModelCall } from "./read-call.js";

/** Sees the model calls of one attempt, for what a function's return value loses: finish, tokens, raw text. */
export class ModelWatcher extends BaseCallbackHandler {
  override name = "guarded-node";
  override awaitHandlers = true;

  /** Those that ended well, in the order in which they ended. */
  readonly calls: ModelCall[] = [];
  /** What the other calls threw. */
  readonly clientErrors = new Set<unknown>();
  readonly parsers = new ParserLog(this.calls);

  readonly #providers = new Map<string, unknown>();
  readonly #notes = new Map<string, EventNotes>();

  override handleChatModelStart(
    _model: unknown,
    _messages: unknown,
    runId: string,
    _parentRunId?: string,
    _extra?: unknown,
    _tags?: string[],
    metadata?: Record<string, unknown>,
  ): void {
    this.#providers.set(runId, metadata?.ls_provider);
  }

  override handleChatModelStreamEvent(event: ChatModelStreamEvent, runId: string): void {
    const notes = this.#notes.get(runId) ?? { output: [], toolArgs: new Set() };
    this.#notes.set(runId, notes);
    noteEvent(notes, event, String(this.#providers.get(runId)));
  }

  override handleLLMEnd({ generations }: LLMResult, runId: string): void {
    const { message, generationInfo } = (generations[0]?.[0] ?? {}) as Partial<ChatGeneration>;
    if (!AIMessage.isInstance(message)) return;
    const notes = this.#notes.get(runId);
    this.calls.push({
      message,
      generationInfo: notes ? { ...generationInfo, output: notes.output } : generationInfo,
      provider: String(this.#providers.get(runId)),
      streamed: notes !== undefined || AIMessageChunk.isInstance(message),
      notes,
    });
  }

  override handleLLMError(error: unknown): void {
    this.clientErrors.add(error);
  }

  override handleChainStart(chain: Serialized, inputs: unknown, runId: string): void {
    this.parsers.start(runId, chain.id?.at(-1), inputs);
  }

  override handleChainEnd(outputs: object, runId: string, ...[, , late]: LateInputs): void {
    this.parsers.end(runId, outputs, late?.inputs);
  }

  override handleChainError(error: unknown, runId: string, ...[, , late]: LateInputs): void {
    this.parsers.fail(runId, error, late?.inputs);
  }

  /** The same object, so that a copied callback manager still reports here. */
  override copy(): this {
    return this;
  }
}

/** A run that streams learns its inputs only when it ends. */
type LateInputs = [parentRunId?: string, tags?: string[], late?: { inputs?: unknown }];
