// Front ends run the tool calls that they see, so a call enters no stream until its turn is accepted.
import { BaseCallbackHandler, type HandleLLMNewTokenCallbackFields } from "@langchain/core/callbacks/base";
import { type CallbackManager, CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { type ChatGeneration, ChatGenerationChunk, type LLMResult } from "@langchain/core/outputs";
import { isListener, replaceHandlers, standIn } from "../compat/callbacks.js";
import { CallFilter, wholeChunk, withoutCallFields, withoutCalls } from "../messages/message-chunks.js";
import { listToolCalls } from "../messages/read-tool-calls.js";
import { takingChunks } from "./chunk-events.js";

/** Whoever has called `stream()`. What it has been given cannot be taken back. */
export interface Reader {
  readonly take: (chunk: AIMessageChunk) => void;
  /** The text too is held back until it is accepted. */
  readonly holdsText: boolean;
}

/** A model's run, as the listeners are shown it. */
interface ShownRun {
  readonly listeners: CallbackManagerForLLMRun;
  readonly filter: CallFilter;
  /** The id of its message, from the first chunk on. */
  id?: string;
  hasText?: boolean;
  /** Whether a token has come with its chunk. Some clients tell of the text alone. */
  hasChunks?: boolean;
  /** A first token with no chunk. It waits for a second, since a cache tells of one that may not be the message's text. */
  waiting?: string;
  output?: LLMResult;
  error?: unknown;
}

/** Stands between a visit's model calls and the handlers that feed streams. Tracers see the calls as they are. */
export class Relay extends BaseCallbackHandler {
  override name = "guarded-node relay";
  override awaitHandlers = true;
  readonly lc_prefer_streaming = true;

  readonly #reader: Reader | undefined;
  readonly #alwaysStreams: boolean;
  /** Those of the attempt under way. */
  readonly #runs = new Map<string, ShownRun>();
  readonly #usedIds = new Set<string>();
  #listeners: BaseCallbackHandler[] = [];
  /** Under `stream()`, the listeners know one run for all attempts. It ends when the last chunk has been taken. */
  #onlyRun: ShownRun | undefined;
  #blocksShown = 0;

  /** `alwaysStreams`: the request streams even if nobody listens. */
  constructor(reader?: Reader, alwaysStreams = reader !== undefined) {
    super();
    this.#reader = reader;
    this.#alwaysStreams = alwaysStreams;
  }

  /** Takes over the tokens and the end of each model call under these callbacks. */
  attach(callbacks: CallbackManager): void {
    this.#listeners = callbacks.handlers.filter(isListener).map((each) => takingChunks(each, () => true));
    if (this.#listeners.length === 0 && !this.#alwaysStreams) return;
    replaceHandlers(callbacks, (each) =>
      !isListener(each) ? each : this.#onlyRun ? undefined : this.#muted(each),
    );
    callbacks.addHandler(this, true);
  }

  /** Some clients report their raw responses, calls included, as custom events of the model's run. */
  #muted(listener: BaseCallbackHandler): BaseCallbackHandler {
    return standIn(listener, {
      ...MUTED,
      handleCustomEvent: (name, data, runId, ...rest): unknown =>
        this.#runs.has(runId) ? undefined : listener.handleCustomEvent?.(name, data, runId, ...rest),
    });
  }

  override handleLLMStart(
    _model: unknown,
    _prompts: unknown,
    runId: string,
    parentRunId?: string,
    _extra?: unknown,
    tags: string[] = [],
    metadata: Record<string, unknown> = {},
  ): void {
    const listeners =
      this.#onlyRun?.listeners ??
      new CallbackManagerForLLMRun(runId, this.#listeners, [], tags, [], metadata, {}, parentRunId);
    const run = { listeners, filter: new CallFilter(this.#blocksShown) };
    this.#runs.set(runId, run);
    if (this.#reader) this.#onlyRun = run;
  }

  override handleChatModelStart(...start: Parameters<Relay["handleLLMStart"]>): void {
    this.handleLLMStart(...start);
  }

  override async handleLLMNewToken(
    token: string,
    _indices: unknown,
    runId: string,
    _parentRunId?: string,
    _tags?: string[],
    fields?: HandleLLMNewTokenCallbackFields,
  ): Promise<void> {
    const run = this.#runs.get(runId);
    if (!run || this.#reader?.holdsText) return;
    const { message } = (fields?.chunk ?? {}) as Partial<ChatGeneration>;
    const { id, waiting } = run;
    const isFirst = id === undefined && waiting === undefined;
    run.hasChunks ||= message !== undefined;
    run.waiting = isFirst && !message ? token : undefined;
    if (run.waiting !== undefined) return;
    const pieces = [...(waiting ? [new AIMessageChunk(waiting)] : []), message ?? new AIMessageChunk(token)];
    // Not one after the other: a client that does not await this call may tell of the next token meanwhile.
    await Promise.all(pieces.map((piece) => this.#pass(run, runId, piece)));
  }

  #pass(run: ShownRun, runId: string, piece: BaseMessage): Promise<void> {
    run.id ??= this.#newId(piece.id, runId);
    const chunk = run.filter.withoutCalls(piece, run.id);
    // White space needs no taking back.
    run.hasText ||= chunk.text.trim() !== "";
    return this.#show(run, chunk);
  }

  override handleLLMEnd(output: LLMResult, runId: string): void {
    Object.assign(this.#runs.get(runId) ?? {}, { output });
  }

  override handleLLMError(error: unknown, runId: string): void {
    Object.assign(this.#runs.get(runId) ?? {}, { error });
  }

  /** The same object, so that a copied callback manager still reports here. */
  override copy(): this {
    return this;
  }

  /** Whether the reader has been given text, and no call follows it that could be the thing at fault. */
  hasHandedOn(message: AIMessage | undefined): boolean {
    const hasText = this.#reader !== undefined && [...this.#runs.values()].some((run) => run.hasText);
    return hasText && !(message && listToolCalls(message).length > 0);
  }

  /** Ends the attempt. `written` is the model's message, and `accepted` what is handed on in its place. */
  async endAttempt(written?: AIMessage, accepted?: AIMessage): Promise<void> {
    const runs = [...this.#runs];
    this.#runs.clear();
    const answering = runs.findLast(([, run]) => messageOf(run)?.id === written?.id) ?? runs.at(-1);
    for (const [runId, run] of runs) {
      await this.#settle(run, runId, run === answering?.[1] ? accepted : undefined);
      if (!this.#reader) await end(run);
    }
  }

  /** Ends the one run of a `stream()`. */
  async close(): Promise<void> {
    if (this.#onlyRun) await end(this.#onlyRun);
  }

  /** Shows what was held back of an accepted message, and leaves the run with what its listeners may see. */
  async #settle(run: ShownRun, runId: string, accepted: AIMessage | undefined): Promise<void> {
    this.#blocksShown = this.#reader ? run.filter.nextIndex : 0;
    const written = messageOf(run);
    if (!written || !run.output) return;
    const message = accepted ?? withoutCalls(written);
    const hasStreamed = run.id !== undefined;
    message.id = run.id ?? this.#newId(message.id, runId);
    message.lc_kwargs.id = message.id;
    const { generationInfo } = run.output.generations[0]?.[0] ?? {};
    const generation: ChatGeneration = {
      generationInfo: withoutCallFields(generationInfo),
      text: message.text,
      message,
    };
    run.output = { ...run.output, generations: [[generation]] };
    const hasTokens = hasStreamed || run.waiting !== undefined;
    if (this.#reader ? !accepted : !hasTokens) return;
    const chunk = hasStreamed ? run.filter.closingChunk(message, !run.hasChunks) : wholeChunk(message);
    await this.#show(run, run.filter.renumbered(chunk));
  }

  async #show({ listeners }: ShownRun, message: AIMessageChunk): Promise<void> {
    this.#reader?.take(message);
    const chunk = new ChatGenerationChunk({ text: message.text, message });
    await listeners.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
  }

  /** A front end joins chunks by id, and some servers give every reply the same one. */
  #newId(given: string | undefined, runId: string): string {
    const id = given === undefined || this.#usedIds.has(given) ? `run-${runId}` : given;
    this.#usedIds.add(id);
    return id;
  }
}

const MUTED = {
  lc_prefer_streaming: false,
  lc_prefer_chat_model_stream_events: false,
  handleLLMNewToken: undefined,
  handleLLMEnd: undefined,
  handleLLMError: undefined,
};

function messageOf({ output }: ShownRun): AIMessage | undefined {
  const { message } = (output?.generations[0]?.[0] ?? {}) as Partial<ChatGeneration>;
  return AIMessage.isInstance(message) ? message : undefined;
}

function end({ listeners, output, error }: ShownRun): Promise<void> {
  return output
    ? listeners.handleLLMEnd(output)
    : listeners.handleLLMError(error ?? new Error("The call was stopped."));
}
