import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { JsonOutputParser, StandardSchemaOutputParser } from "@langchain/core/output_parsers";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import { isLangChainTool } from "@langchain/core/utils/function_calling";
import type { Finish } from "#core";
import { readToolCalls } from "../messages/read-tool-calls.js";

const FINISH_REASONS: Readonly<Record<Finish, string>> = {
  stop: "stop",
  length: "length",
  refusal: "refusal",
  filter: "content_filter",
};
const CHUNK = /.{1,8}/gsu;

type Line =
  | string
  | {
      /** What the model writes. */
      readonly text: string;
      /** How it says that the reply ended, such as `"length"` for a cut. By default it does not say. */
      readonly finish?: Finish | undefined;
      /** What it says that the call cost, to test `tokenBudget`. By default it does not say. */
      readonly tokens?: number | undefined;
    }
  | AIMessage
  | Error;

/**
 * What a `scriptedModel` does for one call: text, text with a finish and a cost, a whole message, an error to
 * throw, or a function of the prompt that gives one of these.
 */
export type ScriptedReply = Line | ((prompt: BaseMessage[]) => Line | Promise<Line>);

/** A chat model for tests, which replies from a script and remembers what it was asked. */
export interface ScriptedModel extends BaseChatModel {
  /** The messages of each call so far. */
  readonly prompts: readonly BaseMessage[][];
}

/**
 * Makes a chat model for tests. It gives these replies in order, streams them when asked to, and throws when
 * they run out.
 *
 * @example
 * const scripted = scriptedModel([{ text: '{"team": "bil', finish: "length" }, '{"team": "billing"}']);
 * await guardedModel(scripted).withStructuredOutput(Route).invoke("I was charged twice.");
 * console.log(scripted.prompts.length); // 2
 */
export function scriptedModel(replies: readonly ScriptedReply[]): ScriptedModel {
  const isLine = (line: unknown): boolean =>
    typeof line === "string" || typeof line === "function" || line instanceof Error || "text" in Object(line);
  if (!Array.isArray(replies) || !replies.every(isLine)) {
    throw new TypeError("scriptedModel takes a list of replies. For an object, give JSON.stringify(object).");
  }
  return new Script(replies);
}

class Script extends BaseChatModel {
  readonly prompts: BaseMessage[][];
  readonly #replies: readonly ScriptedReply[];
  readonly #tools: readonly unknown[];

  constructor(
    replies: readonly ScriptedReply[],
    prompts: BaseMessage[][] = [],
    tools: readonly unknown[] = [],
  ) {
    super({});
    this.prompts = prompts;
    this.#replies = replies;
    this.#tools = tools;
  }

  _llmType(): string {
    return "scripted";
  }

  /** The script goes on, and says which tools are called. The request shows which were offered. */
  override bindTools(tools: readonly unknown[]): Script {
    const { callbacks, tags, metadata, cache, disableStreaming, outputVersion } = this;
    const settings = { callbacks, tags, metadata, cache, disableStreaming, outputVersion };
    return Object.assign(new Script(this.#replies, this.prompts, tools), settings);
  }

  override invocationParams(): object {
    const tools = this.#tools.map((tool) =>
      isLangChainTool(tool) ? { name: tool.name, schema: tool.schema } : tool,
    );
    return tools.length > 0 ? { tools } : {};
  }

  /** As in a provider's JSON mode: the script's text is parsed, and a reply that does not fit throws. */
  override withStructuredOutput(schema: object, options?: { includeRaw?: boolean }): never {
    const parser =
      "~standard" in schema ? new StandardSchemaOutputParser(schema as never) : new JsonOutputParser();
    const parse = async (raw: AIMessage): Promise<unknown> => {
      const text = readToolCalls(raw)[0]?.args ?? raw.text;
      const parsed = parser.invoke(text === raw.text ? raw : text);
      return options?.includeRaw ? { raw, parsed: await parsed.catch(() => null) } : parsed;
    };
    return this.pipe(parse) as never;
  }

  async _generate(prompt: BaseMessage[]): Promise<ChatResult> {
    const message = await this.#next(prompt);
    return { generations: [{ text: message.text, message }] };
  }

  override async *_streamResponseChunks(
    prompt: BaseMessage[],
    _options: unknown,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    for (const message of toChunks(await this.#next(prompt))) {
      const chunk = new ChatGenerationChunk({ text: message.text, message });
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
      yield chunk;
    }
  }

  async #next(prompt: BaseMessage[]): Promise<AIMessage> {
    const call = this.prompts.push(prompt);
    const entry = this.#replies[call - 1];
    if (entry === undefined) throw new Error(`The scripted model has no reply for call ${call}.`);
    const line = typeof entry === "function" ? await entry(prompt) : entry;
    if (line instanceof Error) throw line;
    if (AIMessage.isInstance(line)) return line;
    const { text, finish, tokens } = typeof line === "string" ? { text: line } : line;
    return new AIMessage({
      content: text,
      response_metadata: finish ? { finish_reason: FINISH_REASONS[finish] } : {},
      ...(tokens !== undefined && {
        usage_metadata: { input_tokens: 0, output_tokens: tokens, total_tokens: tokens },
      }),
    });
  }
}

function toChunks(message: AIMessage): AIMessageChunk[] {
  const {
    content,
    tool_calls = [],
    invalid_tool_calls = [],
    additional_kwargs,
    response_metadata,
    usage_metadata,
  } = message;
  const pieces = typeof content === "string" ? (content.match(CHUNK) ?? []) : [content];
  const tool_call_chunks = [...tool_calls, ...invalid_tool_calls].map(({ id, name, args }, index) => ({
    id,
    name,
    index,
    args: typeof args === "string" ? args : JSON.stringify(args),
  }));
  return [
    ...pieces.map((piece) => new AIMessageChunk({ content: piece })),
    new AIMessageChunk({
      content: "",
      tool_call_chunks,
      additional_kwargs,
      response_metadata,
      usage_metadata,
    }),
  ];
}
