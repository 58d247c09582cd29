import { AIMessage } from "@langchain/core/messages";
import { contentBlocks, type Entry, responseItems } from "./call-copies.js";
import { withCalls } from "./with-calls.js";

/**
 * The message with this text as its whole answer, in each place from which a client replays it.
 * Reasoning, signatures and a provider's own tools stay. Tool calls go, and so do citations of the old text.
 */
export function withText(original: AIMessage, text: string): AIMessage {
  const message = withCalls(original, []);
  const { id, name, content, usage_metadata, response_metadata } = message;
  const { parsed: _parsed, ...additional_kwargs } = message.additional_kwargs;

  const toBlock = (block: Entry): Entry => {
    const { annotations, citations: _citations, phase, ...kept } = block;
    return {
      ...kept,
      type: "text",
      text,
      ...(annotations !== undefined && { annotations: [] }),
      ...(phase === "final_answer" && { phase }),
    };
  };
  const toItem = (item: Entry): Entry => ({
    type: "message",
    role: "assistant",
    ...item,
    content: [{ type: "output_text", text, annotations: [] }],
  });
  const blocks = replace(contentBlocks.entries(message), isAnswerBlock, toBlock);
  const items = responseItems.entries(original).length > 0 && {
    output: replace(responseItems.entries(message), isAnswerItem, toItem),
  };
  // @langchain/google keeps a lone text part here, for its signature.
  const part = additional_kwargs.originalTextContentBlock as Entry | undefined;
  return new AIMessage({
    id,
    name,
    content: typeof content === "string" ? text : (blocks as AIMessage["content"]),
    additional_kwargs: { ...additional_kwargs, ...(part && { originalTextContentBlock: toBlock(part) }) },
    response_metadata: {
      ...response_metadata,
      ...items,
      ...("output_text" in response_metadata && { output_text: text }),
    },
    usage_metadata,
  });
}

const isAnswerBlock = ({ type, thought }: Entry): boolean => /^text(_delta)?$/.test(String(type)) && !thought;
const isAnswerItem = ({ type, phase }: Entry): boolean => type === "message" && phase !== "commentary";

/** Makes one entry of those that match, where the last of them stood or else at the end. */
function replace(
  entries: readonly Entry[],
  matches: (entry: Entry) => boolean,
  make: (merged: Entry) => Entry,
): Entry[] {
  const made = make(entries.filter(matches).reduce((merged, entry) => Object.assign(merged, entry), {}));
  const last = entries.findLastIndex(matches);
  if (last < 0) return [...entries, made];
  return entries.flatMap<Entry>((entry, index) => (index === last ? made : matches(entry) ? [] : entry));
}
