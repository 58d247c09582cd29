import { type Provider, providerOf } from "./providers.js";

/** What a model was asked for, as far as it bears on reading the reply. */
export interface ModelRequest {
  readonly provider: Provider;
  /** Its client must be asked for chunks, and not for v3 events. */
  readonly needsChunks: boolean;
  readonly hasStopSequence: boolean;
  readonly hasResponseSchema: boolean;
  /** It was made by `withStructuredOutput`, which expects the JSON as the reply's text. */
  readonly isParsedFromText: boolean;
  /** The client was told to leave out a stream's usage. */
  readonly omitsUsage: boolean;
  /** The names of the tools on offer. Empty also when the client does not show them. */
  readonly tools: ReadonlySet<string>;
}

type Fields = Readonly<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => Object(value) as Fields;

/** From the arguments of `handleChatModelStart`. Each client shows a setting in a place of its own. */
export function readRequest(model: unknown, extra: Fields = {}, metadata: Fields = {}): ModelRequest {
  const params = fieldsOf(extra.invocation_params);
  const { options, generationConfig, inferenceConfig, toolConfig } = params;
  const places = [extra.options, params, options, generationConfig, inferenceConfig, toolConfig].map(
    fieldsOf,
  );
  const stops = [metadata.ls_stop, ...places.flatMap((at) => [at.stop, at.stop_sequences, at.stopSequences])];
  const provider = providerOf(metadata.ls_provider);
  return {
    provider,
    needsChunks: provider.eventsHideEnding?.([fieldsOf(model).id].flat().at(-1)) ?? false,
    hasStopSequence: stops.flat().some(Boolean),
    hasResponseSchema: places.some((at) => at.responseSchema !== undefined),
    isParsedFromText: places.some(
      (at) => fieldsOf(at.response_format).type === "json_schema" && at.ls_structured_output_format,
    ),
    omitsUsage: fieldsOf(fieldsOf(model).kwargs).stream_usage === false,
    tools: new Set(places.flatMap((at) => [at.tools, at.functions].flatMap(toolNames))),
  };
}

function toolNames(tools: unknown): string[] {
  if (!Array.isArray(tools)) return [];
  return tools.map(fieldsOf).flatMap((tool) => {
    const { name } = fieldsOf(tool.function ?? tool.custom ?? tool.toolSpec ?? tool);
    const grouped = toolNames(tool.functionDeclarations ?? tool.function_declarations ?? tool.tools);
    return typeof name === "string" ? [name, ...grouped] : grouped;
  });
}
