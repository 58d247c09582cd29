import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";

export interface ModelCall {
  readonly message: AIMessage;
  readonly generationInfo: object | undefined;
}

/** Sees the model calls of one attempt, for what a function's return value loses: finish, tokens, raw text. */
export class ModelWatcher extends BaseCallbackHandler {
  override name = "guarded-node";
  override awaitHandlers = true;

  readonly calls: ModelCall[] = [];
  /** The last call that was begun, once it has ended well. */
  last: ModelCall | undefined;
  /** The last call asked for structured output, so its client parses the reply itself. */
  structured = false;
  readonly parserErrors = new Set<unknown>();
  readonly #parserRuns = new Set<string>();

  override handleChatModelStart(
    _model: unknown,
    _messages: unknown,
    _runId: string,
    _parentRunId?: string,
    extra?: { options?: { ls_structured_output_format?: unknown } },
  ): void {
    this.last = undefined;
    this.structured = extra?.options?.ls_structured_output_format !== undefined;
  }

  override handleLLMEnd({ generations }: LLMResult): void {
    const { message, generationInfo } = (generations[0]?.[0] ?? {}) as Partial<ChatGeneration>;
    if (!AIMessage.isInstance(message)) return;
    this.last = { message, generationInfo };
    this.calls.push(this.last);
  }

  override handleChainStart(_chain: unknown, _inputs: unknown, runId: string, ...details: unknown[]): void {
    // The run's type is among these; its declared position is not the one that it is passed in.
    if (details.includes("parser")) this.#parserRuns.add(runId);
  }

  override handleChainError(error: unknown, runId: string): void {
    if (this.#parserRuns.has(runId)) this.parserErrors.add(error);
  }

  /** The same object, so that a copied callback manager still reports here. */
  override copy(): this {
    return this;
  }
}
