// Views of a provider's client that hide nothing of a reply. The application's own client stays as it is.
import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import { isPlainObject } from "#engine";
import { viewOf } from "./chat-models.js";

/** The client, making one request for one call and keeping every sign of how the reply ended. */
export function transparent(client: BaseChatModel): BaseChatModel {
  const view = "_getResponseFormat" in client ? openAiView : VIEWS.get(client._llmType());
  return view ? view(client) : client;
}

const VIEWS = new Map<string, (client: BaseChatModel) => BaseChatModel>([
  ["googlegenerativeai", genAiView],
  ["google", googleView],
  ["cohere", cohereView],
  ["ollama", ollamaView],
  ["mistral_ai", (client) => viewOf(client, withUsage(client))],
]);

/** The client to bind tools on. Cohere's writes into the JSON Schemas that it is given, which leaves them invalid. */
export function sparingSchemas(client: BaseChatModel): BaseChatModel {
  const bind = client.bindTools?.bind(client);
  if (!bind || client._llmType() !== "cohere") return client;
  const copyOfTool = (tool: object): unknown =>
    "schema" in tool ? viewOf(tool, { schema: copyOf(tool.schema) }) : copyOf(tool);
  return viewOf(client, {
    bindTools: (tools: object[], options: never) => bind(tools.map(copyOfTool) as never, options),
  });
}

function copyOf(value: unknown): unknown {
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copyOf(each)]));
}

interface Format {
  readonly type?: unknown;
}

interface SchemaFormat extends Format {
  readonly json_schema?: Readonly<Record<string, unknown>>;
}

interface OpenAiRequest {
  readonly response_format?: Format;
  readonly text?: { readonly format?: Format };
}

type ToMessage = (part: { readonly refusal?: unknown }, ...more: unknown[]) => BaseMessage;

/** Protected members. Where one is missing the plain call is made, which may repeat a request and is still right. */
interface OpenAiClient {
  completions?: object;
  responses?: object;
  completionWithRetry?: (request: OpenAiRequest, options: unknown) => unknown;
  _getResponseFormat?: (format?: SchemaFormat) => unknown;
  _convertCompletionsMessageToBaseMessage?: ToMessage;
  _convertCompletionsDeltaToBaseMessageChunk?: ToMessage;
}

function openAiView<Client extends object>(given: Client): Client {
  const client: OpenAiClient = given;
  const members: OpenAiClient = {};
  for (const api of ["completions", "responses"] as const)
    if (client[api]) members[api] = openAiView(client[api]);
  const send = client.completionWithRetry?.bind(client);
  if (send) members.completionWithRetry = (request, options) => send(unparsed(request), options);
  const toFormat = client._getResponseFormat?.bind(client);
  if (toFormat) members._getResponseFormat = (format) => convertedOnce(format, toFormat);
  for (const name of [
    "_convertCompletionsMessageToBaseMessage",
    "_convertCompletionsDeltaToBaseMessageChunk",
  ] as const) {
    const convert = client[name]?.bind(client);
    if (convert) members[name] = keepingRefusal(convert);
  }
  return viewOf(given, members);
}

const convertedFormats = new WeakMap<
  SchemaFormat,
  { readonly from: unknown[]; readonly converted: unknown }
>();

/** The client converts a zod schema several times for each request, which costs more than checking the reply. */
function convertedOnce(
  format: SchemaFormat | undefined,
  convert: (format?: SchemaFormat) => unknown,
): unknown {
  const { schema, name, description } = format?.json_schema ?? {};
  if (!format || !isInteropZodSchema(schema)) return convert(format);
  // A `response_format` is the caller's object, which may have been changed since.
  const from = [schema, name, description];
  const known = convertedFormats.get(format);
  if (known?.from.every((field, at) => field === from[at])) return known.converted;
  const converted = convert(format);
  convertedFormats.set(format, { from, converted });
  return converted;
}

/** Given a schema, the SDK parses the reply inside the request, and LangChain repeats a request that throws. */
function unparsed(request: OpenAiRequest): OpenAiRequest {
  const { response_format, text } = request;
  // The body is the same, and the client does not see the type.
  const hidden = (format: Format): Format => ({ toJSON: () => format }) as Format;
  if (response_format?.type === "json_schema")
    return { ...request, response_format: hidden(response_format) };
  return text?.format?.type === "json_schema"
    ? { ...request, text: { ...text, format: hidden(text.format) } }
    : request;
}

function keepingRefusal(convert: ToMessage): ToMessage {
  return (part, ...more) => {
    const message = convert(part, ...more);
    if (part.refusal) message.additional_kwargs.refusal = part.refusal;
    return message;
  };
}

type Run = CallbackManagerForLLMRun;
type Chunks = AsyncGenerator<ChatGenerationChunk>;
type StreamArgs = [messages: BaseMessage[], options: never, run?: Run];

/** For a client that tells its run of a chunk's text alone, so that reasoning and signatures would reach no stream. */
function tellingChunks(
  client: BaseChatModel,
  mend = (chunk: ChatGenerationChunk): ChatGenerationChunk => chunk,
): object {
  return {
    async *_streamResponseChunks(this: BaseChatModel, ...[messages, options, run]: StreamArgs): Chunks {
      for await (const given of client._streamResponseChunks.call(this, messages, options)) {
        const chunk = mend(given);
        yield chunk;
        await run?.handleLLMNewToken(chunk.message.text, undefined, undefined, undefined, undefined, {
          chunk,
        });
      }
    },
  };
}

/** For a client that drops the finish reason along with the usage. The setting is no part of the request. */
function withUsage({ lc_kwargs }: BaseChatModel): object {
  return { streamUsage: true, lc_kwargs: { ...lc_kwargs, streamUsage: true } };
}

interface GeminiResponse {
  readonly candidates?: readonly { readonly content?: object }[];
  readonly promptFeedback?: { readonly blockReason?: string };
}

interface GenAiSdk {
  generateContent(...request: unknown[]): Promise<{ readonly response: GeminiResponse }>;
  generateContentStream(...request: unknown[]): Promise<{
    readonly stream: AsyncIterable<GeminiResponse>;
    readonly response?: Promise<GeminiResponse>;
  }>;
}

/** In the words of Vertex's client, which are read as a bad reply. */
function promptBlocked(response: GeminiResponse | undefined): Error | undefined {
  const reason = response?.promptFeedback?.blockReason;
  return reason ? new Error(`Prompt blocked: ${reason}`) : undefined;
}

/** A candidate that reports a block has no content. The client skips it or throws, and its reason or usage is lost. */
function withContent(response: GeminiResponse): GeminiResponse {
  const content = { role: "model", parts: [] };
  return { ...response, candidates: response.candidates?.map((candidate) => ({ content, ...candidate })) };
}

function genAiView(client: BaseChatModel): BaseChatModel {
  const sdk = Reflect.get(client, "client") as GenAiSdk | undefined;
  if (!sdk?.generateContentStream) return client;
  async function* mended(stream: AsyncIterable<GeminiResponse>): AsyncGenerator<GeminiResponse> {
    for await (const response of stream) {
      const blocked = promptBlocked(response);
      if (blocked) throw blocked;
      yield withContent(response);
    }
  }
  const members: GenAiSdk = {
    generateContent: async (...request) => ({
      response: withContent((await sdk.generateContent(...request)).response),
    }),
    async generateContentStream(...request) {
      const { stream, response } = await sdk.generateContentStream(...request);
      // It fails when the stream does, as on an abort. The client ignores it, so Node would end the process.
      response?.catch(() => {});
      return { stream: mended(stream) };
    },
  };
  return viewOf(client, { client: viewOf(sdk, members), ...tellingChunks(client) });
}

/** Streamed, a blocked prompt shows only in the raw responses that the client reports to its run. */
function googleView(client: BaseChatModel): BaseChatModel {
  return viewOf(client, {
    async *_streamResponseChunks(...[messages, options, run]: StreamArgs): Chunks {
      let blocked: Error | undefined;
      const handleCustomEvent = async (name: string, data?: { chunk?: GeminiResponse }): Promise<void> => {
        blocked ??= promptBlocked(data?.chunk);
        await run?.handleCustomEvent(name, data);
      };
      yield* client._streamResponseChunks(
        messages,
        options as never,
        run && viewOf(run, { handleCustomEvent }),
      );
      if (blocked) throw blocked;
    },
  });
}

interface OllamaStream {
  abort?(): void;
  /** Takes it off the SDK's list of open requests. */
  doneCallback?(): void;
}

interface OllamaSdk {
  chat(request: unknown): Promise<OllamaStream>;
  abort(): void;
}

/** When one call's signal fires, the client aborts every request that it has open. A view serves one call. */
function ollamaView(client: BaseChatModel): BaseChatModel {
  const sdk = Reflect.get(client, "client") as OllamaSdk | undefined;
  if (!sdk?.chat) return client;
  let own: OllamaStream | undefined;
  const members: OllamaSdk = {
    chat: async (request) => (own = await sdk.chat(request)),
    abort() {
      own?.abort?.();
      own?.doneCallback?.();
    },
  };
  return viewOf(client, { client: viewOf(sdk, members) });
}

function cohereView(client: BaseChatModel): BaseChatModel {
  return viewOf(client, { ...withUsage(client), ...tellingChunks(client, withWholeCalls) });
}

/** The last chunk has each call's arguments as an object, which is lost where chunks are joined as text. */
function withWholeCalls({ text, message, generationInfo }: ChatGenerationChunk): ChatGenerationChunk {
  const { content, tool_call_chunks = [], usage_metadata } = message as AIMessageChunk;
  return new ChatGenerationChunk({
    text,
    generationInfo: withoutCalls(generationInfo),
    message: new AIMessageChunk({
      content,
      additional_kwargs: withoutCalls(message.additional_kwargs),
      tool_call_chunks: tool_call_chunks.map(({ args = {}, ...call }, index) => ({
        ...call,
        index,
        args: typeof args === "string" ? args : JSON.stringify(args),
      })),
      usage_metadata,
    }),
  });
}

/** Earlier chunks repeat the calls, where nothing would check them. */
function withoutCalls(fields: Record<string, unknown> = {}): Record<string, unknown> {
  const { toolCalls: _calls, toolCallDelta: _delta, ...kept } = fields;
  return kept;
}
