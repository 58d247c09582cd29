import type { AIMessage } from "@langchain/core/messages";

/** A content block, a Responses item, or an entry of `additional_kwargs.tool_calls`. */
export type Entry = Readonly<Record<string, unknown>>;

/** A tool call, as one place in a message has it. */
export interface Copy {
  readonly id?: string | undefined;
  readonly name?: string | undefined;
  /** Text, or an object that the client has parsed. */
  readonly args?: unknown;
  readonly isCustomTool?: boolean | undefined;
}

export interface Call {
  readonly id: string;
  readonly name: string;
  readonly args: Entry;
}

/** A list in a message, beside `tool_calls`, in which clients keep calls and from which they replay them. */
export interface CallList {
  readonly entries: (message: AIMessage) => readonly Entry[];
  /** Nothing for an entry that is no call for the application to run: text, an image, a provider's own tool. */
  readonly read: (entry: Entry) => Copy | undefined;
  readonly write: (entry: Entry, call: Call) => Entry;
}

const listOf = (value: unknown): readonly Entry[] => (Array.isArray(value) ? value : []);

const STANDARD_BLOCK = /^(invalid_tool_call|tool_call|tool_call_chunk)$/;

export const contentBlocks: CallList = {
  entries: ({ content }) => listOf(content),
  read(block) {
    if (block.functionCall) return block.functionCall as Copy;
    if (block.type === "tool_use") return { ...block, args: block.input };
    return STANDARD_BLOCK.test(String(block.type)) ? block : undefined;
  },
  write(block, { id, name, args }) {
    if (block.functionCall) return { ...block, functionCall: { ...block.functionCall, name, args } };
    if (block.type === "tool_use") return { ...block, id, name, input: args };
    const { error: _error, input: _input, ...kept } = block;
    return { ...kept, type: "tool_call", id, name, args };
  },
};

/** The calls as a Chat Completions server sent them. */
export const sentCalls: CallList = {
  entries: (message) => listOf(message.additional_kwargs?.tool_calls),
  read(entry) {
    const { name, arguments: args, input } = (entry.custom ?? entry.function ?? {}) as Entry;
    return { id: entry.id, name, args: args ?? input, isCustomTool: Boolean(entry.custom) } as Copy;
  },
  write: (entry, { id, name, args }) =>
    entry.custom
      ? { ...entry, id, custom: { name, input: args.input } }
      : { ...entry, id, function: { ...(entry.function as Entry), name, arguments: JSON.stringify(args) } },
};

/** OpenAI's Responses client sends these again as they are, in place of the rest of the message. */
export const responseItems: CallList = {
  entries: (message) => listOf(message.response_metadata?.output),
  read(item) {
    const { type, call_id: id, name, arguments: args, input } = item ?? {};
    if (type === "custom_tool_call") return { id, name, args: input, isCustomTool: true } as Copy;
    return type === "function_call" ? ({ id, name, args } as Copy) : undefined;
  },
  write: (item, { id, name, args }) => ({
    ...item,
    call_id: id,
    name,
    ...(item.type === "function_call" ? { arguments: JSON.stringify(args) } : { input: args.input }),
  }),
};

/** Ids may be missing or repeated, so this only rules a copy out. Among the rest, position decides. */
export function mayBeSame(one: Copy, other: Copy): boolean {
  return (one.name ?? "") === (other.name ?? "") && (!one.id || !other.id || one.id === other.id);
}
