import type { AIMessage, AIMessageChunk, ToolCallChunk } from "@langchain/core/messages";
import { isPlainObject, type ModelReply, rejectedReply, toJson } from "#engine";
import { contentBlocks, type Copy, mayBeSame, responseItems, sentCalls } from "./call-copies.js";

interface ListedCall {
  readonly id: string | undefined;
  readonly name: string;
  /** The client's own entry, with whatever it keeps there, such as a thought signature. */
  readonly listed: Copy;
  /** The same call in the place that is nearest to what the model wrote. */
  readonly copy: Copy | undefined;
}

export interface WrittenCall extends ListedCall {
  /** The arguments as text, as near to what the model wrote as the client has kept. */
  readonly args: string;
  /** Present when the client kept only an object, so that `args` does not show how numbers were spelled. */
  readonly parsed?: { readonly value: unknown };
  /** What the model wrote for a tool that takes no JSON. As in LangChain, the arguments are `{ input: text }`. */
  readonly freeText?: string;
}

/** These get arguments as an object, and the text in their chunks is the client's own. */
const SENDS_OBJECTS = /^(google|ollama)/;

/** `tool_calls` alone will not do: LangChain completes cut-off arguments in it. */
export function readToolCalls(message: AIMessage): WrittenCall[] {
  return listToolCalls(message).map((call) => toWritten(call, message));
}

/** Valid and invalid calls alike, in the order written, without the cost of reading their arguments. */
export function listToolCalls(message: AIMessage): ListedCall[] {
  const isOwn = (call: Copy): boolean => !isServerToolInput(call, message);
  const valid: Copy[] = [...(message.tool_calls ?? [])];
  const invalid = invalidCalls(message).filter(isOwn);
  const pairs: [listed: Copy, copy?: Copy][] = [];
  for (const copy of copiesInOrder(message).filter(isOwn)) {
    const listed =
      take(invalid, (call) => mayBeSame(call, copy) && textOf(call) === textOf(copy)) ??
      take(valid, (call) => mayBeSame(call, copy)) ??
      take(invalid, (call) => mayBeSame(call, copy));
    if (listed) pairs.push([listed, copy]);
  }
  for (const listed of [...valid, ...invalid]) pairs.push([listed]);
  return pairs.map(([listed, copy]) => ({ id: listed.id, name: listed.name ?? "", listed, copy }));
}

function toWritten(call: ListedCall, message: AIMessage): WrittenCall {
  const { listed, copy } = call;
  const { args = {} } = listed;
  const asObject = (value: unknown): WrittenCall => ({ ...call, args: toJson(value), parsed: { value } });
  if (listed.isCustomTool || copy?.isCustomTool) {
    const input = [isPlainObject(args) ? args.input : args, copy?.args].find(
      (text) => typeof text === "string",
    );
    return { ...asObject({ input }), freeText: input };
  }
  const text = typeof copy?.args === "string" ? copy.args : "";
  if (typeof args === "string") return { ...call, args: text || args };
  // Whole JSON that says something else is out of date: the application has changed the call.
  if (text === "" || isParseOf(text, args) === false) return asObject(args);
  const isClients = SENDS_OBJECTS.test(String(message.response_metadata?.model_provider));
  return isClients && isParseOf(text, args) ? asObject(args) : { ...call, args: text };
}

/** Nothing if the text is not JSON. */
function isParseOf(text: unknown, value: unknown): boolean | undefined {
  try {
    return toJson(JSON.parse(text as string)) === toJson(value);
  } catch {
    return undefined;
  }
}

function invalidCalls(message: AIMessage): Copy[] {
  if (message.invalid_tool_calls?.length) return message.invalid_tool_calls;
  return contentBlocks.entries(message).filter(({ type }) => type === "invalid_tool_call");
}

/** Anthropic's client streams the input of a tool that the provider runs as a call with no name and no id. */
function isServerToolInput({ id, name }: Copy, message: AIMessage): boolean {
  if (id || name) return false;
  return (
    message.response_metadata?.model_provider === "anthropic" ||
    contentBlocks.entries(message).some(({ type }) => /^(server|mcp)_tool_/.test(String(type)))
  );
}

/** From the place that is nearest to what the model wrote. */
function copiesInOrder(message: AIMessage): Copy[] {
  const lists = [sentCalls, responseItems, contentBlocks].map(({ entries, read }) =>
    entries(message).flatMap((entry) => read(entry) ?? []),
  );
  const streamed = joinChunks((message as AIMessageChunk).tool_call_chunks ?? []);
  return [streamed, ...lists].find((copies) => copies.length > 0) ?? [];
}

/** Groups them as LangChain does for `tool_calls`. */
function joinChunks(chunks: readonly ToolCallChunk[]): Copy[] {
  const calls: ToolCallChunk[] = [];
  for (const chunk of chunks) {
    const { id, index, args = "" } = chunk;
    const begun =
      (id || index !== undefined) &&
      calls.find((call) => (!id || call.id === id) && (index === undefined || call.index === index));
    if (begun) begun.args += args;
    else calls.push({ ...chunk, args });
  }
  return calls;
}

function textOf({ args }: Copy): string | undefined {
  return typeof args === "string" ? args.trim() : undefined;
}

function take(calls: Copy[], matches: (call: Copy) => boolean): Copy | undefined {
  const index = calls.findIndex(matches);
  return index < 0 ? undefined : calls.splice(index, 1)[0];
}

/** A call's arguments, for the pipeline. */
export function replyOfCall({ args: text, parsed, freeText }: WrittenCall): ModelReply {
  return parsed ? { text, parsed: { ...parsed, isVerbatim: freeText !== undefined } } : { text };
}

/** The arguments of a message's one call, as a reply. Nothing if it made none. */
export function replyOfCalls(message: AIMessage): ModelReply | undefined {
  const calls = [
    ...new Map(readToolCalls(message).map((call) => [`${call.name} ${call.args}`, call])).values(),
  ];
  if (calls.length > 1) return severalCalls(calls.map(({ args }) => args));
  return calls[0] && replyOfCall(calls[0]);
}

/** Which of them is the answer would be a guess. */
export function severalCalls(args: readonly string[]): ModelReply {
  return rejectedReply(args.join("\n"), "ambiguous", {
    code: "several-tool-calls",
    message: `expected one tool call, received ${args.length}`,
    suggestion: "make a single call that holds the whole answer",
  });
}
