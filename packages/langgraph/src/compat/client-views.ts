// Views of a provider's client that hide nothing of a reply. The application's own client stays as it is.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import { type CallOptions, viewOf } from "./chat-models.js";

/** The client, making one request for one call and keeping every sign of how the reply ended. */
export function transparent(client: BaseChatModel, options: CallOptions): BaseChatModel {
  if ("_getResponseFormat" in client) return openAiView(client);
  return client._llmType() === "cohere" ? cohereView(client, options) : client;
}

interface Format {
  readonly type?: unknown;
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
  _convertCompletionsMessageToBaseMessage?: ToMessage;
  _convertCompletionsDeltaToBaseMessageChunk?: ToMessage;
}

function openAiView<Client extends object>(given: Client): Client {
  const client: OpenAiClient = given;
  const view: OpenAiClient = {};
  for (const api of ["completions", "responses"] as const)
    if (client[api]) view[api] = openAiView(client[api]);
  const send = client.completionWithRetry?.bind(client);
  if (send) view.completionWithRetry = (request, options) => send(unparsed(request), options);
  for (const name of [
    "_convertCompletionsMessageToBaseMessage",
    "_convertCompletionsDeltaToBaseMessageChunk",
  ] as const) {
    const convert = client[name]?.bind(client);
    if (convert) view[name] = keepingRefusal(convert);
  }
  return viewOf(given, view);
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

/** Streamed, Cohere's client loses a tool call's arguments, and without the usage the finish reason too. */
function cohereView(client: BaseChatModel, { tools, streamUsage }: CallOptions): BaseChatModel {
  const isLossy = tools !== undefined || (streamUsage ?? Reflect.get(client, "streamUsage")) === false;
  return isLossy ? viewOf(client, { disableStreaming: true, streaming: false }) : client;
}
