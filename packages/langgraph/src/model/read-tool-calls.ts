import type { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { type Arrival, rejectedArrival, toJson } from "#engine";

export interface WrittenCall {
  readonly id: string | undefined;
  readonly name: string;
  /** The arguments as text, as near to what the model wrote as the client has kept. */
  readonly args: string;
}

interface RawCall {
  readonly id?: string | undefined;
  readonly name?: string | undefined;
  readonly args?: unknown;
}

/** Valid and invalid calls alike. `tool_calls` alone will not do: LangChain completes cut-off arguments in it. */
export function readToolCalls(message: AIMessage): WrittenCall[] {
  const streamed: readonly RawCall[] = (message as AIMessageChunk).tool_call_chunks ?? [];
  const sent = (message.additional_kwargs?.tool_calls ?? []).map(
    (call): RawCall => ({ id: call.id, name: call.function?.name, args: call.function?.arguments }),
  );
  const invalidBlocks = Array.isArray(message.content)
    ? (message.content.filter((block) => block.type === "invalid_tool_call") as RawCall[])
    : [];
  const invalid = message.invalid_tool_calls?.length ? message.invalid_tool_calls : invalidBlocks;
  const calls: readonly RawCall[] = [...(message.tool_calls ?? []), ...invalid];
  return (calls.length > 0 ? calls : streamed).map(({ id, name = "", args }) => {
    const written = id === undefined ? undefined : (theOnly(streamed, id) ?? theOnly(sent, id));
    const text = written?.args || args;
    return { id, name, args: typeof text === "string" ? text : toJson(text) };
  });
}

function theOnly(calls: readonly RawCall[], id: string): RawCall | undefined {
  const matches = calls.filter((call) => call.id === id);
  return matches.length === 1 ? matches[0] : undefined;
}

/** The arguments of a message's one call, as a reply. Nothing if it made none. */
export function replyOfCalls(message: AIMessage): Arrival | undefined {
  const calls = new Map(readToolCalls(message).map(({ name, args }) => [`${name} ${args}`, args]));
  const [text, ...more] = calls.values();
  if (text === undefined) return undefined;
  return more.length === 0 ? { text } : severalCalls([text, ...more]);
}

/** Which of them is the answer would be a guess. */
export function severalCalls(args: readonly string[]): Arrival {
  return rejectedArrival(args.join("\n"), "ambiguous", {
    code: "several-tool-calls",
    message: `expected one tool call, received ${args.length}`,
    suggestion: "make a single call that holds the whole answer",
  });
}
