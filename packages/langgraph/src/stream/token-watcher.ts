import { BaseCallbackHandler, type HandleLLMNewTokenCallbackFields } from "@langchain/core/callbacks/base";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { AIMessageChunk } from "@langchain/core/messages";
import type { Limits } from "#core";
import { type ModelReply, PreviewReader, rejectedReply } from "#engine";
import { deltaText } from "../providers/read-message.js";
import type { AttemptStream } from "./attempt-stream.js";

/** What a reply's text, and each of its tool calls, is held to as it streams. */
interface StreamLimits {
  readonly format: "json" | "text";
  readonly text: Limits;
  readonly call: Limits;
  /** Not where the calls are for tools to run, since a front end may run what it is shown. */
  readonly showsCalls: boolean;
}

/** A message's text, or one tool call's arguments, as far as it has come. */
interface Growing {
  text: string;
  readonly limits: Limits;
  readonly preview: PreviewReader | undefined;
}

/** Follows a reply as it streams: shows its value to whoever listens, and reports it once it is past a limit. */
export class TokenWatcher extends BaseCallbackHandler {
  override name = "guarded-node tokens";
  override awaitHandlers = true;
  /** Makes the model stream, which is only worth it for a listener. */
  readonly lc_prefer_streaming: boolean;

  readonly #stream: AttemptStream;
  readonly #limits: StreamLimits;
  readonly #onTooLarge: (reply: ModelReply) => void;
  readonly #growing = new Map<string, Growing>();
  readonly #silentRuns = new Set<string>();

  constructor(stream: AttemptStream, limits: StreamLimits, onTooLarge: (reply: ModelReply) => void) {
    super();
    this.lc_prefer_streaming = stream.isHeard && (limits.showsCalls || limits.format === "json");
    this.#stream = stream;
    this.#limits = limits;
    this.#onTooLarge = onTooLarge;
  }

  override handleChatModelStart(
    _model: unknown,
    _messages: unknown,
    runId: string,
    _parentRunId?: string,
    _extra?: unknown,
    tags: string[] = [],
  ): void {
    if (tags.some((tag) => tag.endsWith("nostream"))) this.#silentRuns.add(runId);
  }

  override handleLLMNewToken(
    token: string,
    _indices: unknown,
    runId: string,
    _parentRunId?: string,
    _tags?: string[],
    fields?: HandleLLMNewTokenCallbackFields,
  ): void {
    const message = (fields?.chunk as { message?: AIMessageChunk } | undefined)?.message;
    this.#add(runId, "text", message ? message.text : token);
    for (const { index, args } of message?.tool_call_chunks ?? []) this.#add(runId, index ?? 0, args ?? "");
  }

  override handleChatModelStreamEvent(event: ChatModelStreamEvent, runId: string): void {
    if (event.event !== "content-block-delta") return;
    const { delta, index } = event;
    if (delta.type === "text-delta") this.#add(runId, "text", deltaText(delta.text));
    if (delta.type === "tool-call-delta") this.#add(runId, index, delta.args);
    if (delta.type === "block-delta" && typeof delta.fields.args === "string") {
      // This form repeats the arguments so far.
      this.#add(runId, index, delta.fields.args.slice(this.#part(runId, index).text.length));
    }
  }

  /** A reply that ends with its value open may have a last piece that was not yet due. */
  override handleLLMEnd(_output: unknown, runId: string): void {
    for (const [key, { preview }] of this.#growing) {
      if (!key.startsWith(runId)) continue;
      this.#growing.delete(key);
      const snapshot = preview?.snapshot(true);
      if (snapshot) this.#stream.partial(snapshot.value);
    }
  }

  /** The same object, so that a copied callback manager still reports here. */
  override copy(): this {
    return this;
  }

  #add(runId: string, slot: string | number, piece: string): void {
    if (piece === "" || this.#silentRuns.has(runId)) return;
    const part = this.#part(runId, slot);
    part.text += piece;
    part.preview?.push(piece);
    const { maxLength, maxDepth } = part.limits;
    if (part.text.length > maxLength || part.preview?.tooDeep) {
      this.#silentRuns.add(runId);
      const limit = part.preview?.tooDeep ? `${maxDepth} levels of nesting` : `${maxLength} characters`;
      const message = `the reply was stopped at the limit of ${limit}`;
      this.#onTooLarge(
        rejectedReply(part.text, "too-large", {
          code: "too-large",
          message,
          suggestion: "write it more compactly",
        }),
      );
      return;
    }
    const snapshot = part.preview?.snapshot();
    if (snapshot) this.#stream.partial(snapshot.value);
  }

  #part(runId: string, slot: string | number): Growing {
    const key = `${runId} ${slot}`;
    let part = this.#growing.get(key);
    if (!part) {
      // Prose has no value to preview: its tokens are in the `messages` mode.
      const isShown = slot === "text" ? this.#limits.format === "json" : this.#limits.showsCalls;
      const limits = slot === "text" ? this.#limits.text : this.#limits.call;
      const preview = this.#stream.isHeard && isShown ? new PreviewReader(limits.maxDepth) : undefined;
      this.#growing.set(key, (part = { text: "", limits, preview }));
    }
    return part;
  }
}
