import type { BaseMessage } from "@langchain/core/messages";
import { type ListSource, toJson } from "#engine";

type Spelling = (source: ListSource) => string;

/** The ways in which a prompt may hold a list of units. Only an exact match counts. */
const SPELLINGS: readonly Spelling[] = [
  toJson,
  (units) => JSON.stringify(units, undefined, 2),
  ...["\n\n", "\n", "\f"].map((between) => (units: ListSource) => (units as readonly string[]).join(between)),
];

/** The prompt with `piece` in the place of the whole source, which it must hold exactly once. */
export function withPiece(
  prompt: readonly BaseMessage[],
  whole: ListSource,
  piece: ListSource,
): BaseMessage[] {
  if (whole.length === 0) return [...prompt];
  const texts = prompt.flatMap(textsOf);
  const countOf = (spell: Spelling): number =>
    texts.reduce((sum, text) => sum + text.split(spell(whole)).length - 1, 0);
  const spellings = typeof whole === "string" ? [String] : SPELLINGS;
  const spell = spellings.find((each) => countOf(each) === 1);
  if (!spell) {
    const found = Math.max(...spellings.map(countOf));
    throw new TypeError(
      `The prompt must hold list.source exactly once, and holds it ${found} times. ` +
        (typeof whole === "string"
          ? "Put that very text in it."
          : "Put the units in as JSON, or joined by line breaks."),
    );
  }
  const [before, after] = [spell(whole), spell(piece)];
  const swap = (text: string): string => text.replace(before, () => after);
  return prompt.map((message) =>
    before !== after && textsOf(message).some((text) => text.includes(before))
      ? withTexts(message, swap)
      : message,
  );
}

function textsOf({ content }: BaseMessage): string[] {
  return typeof content === "string"
    ? [content]
    : content.flatMap(({ text }) => (typeof text === "string" ? text : []));
}

function withTexts(message: BaseMessage, change: (text: string) => string): BaseMessage {
  const content =
    typeof message.content === "string"
      ? change(message.content)
      : message.content.map((block) =>
          typeof block.text === "string" ? { ...block, text: change(block.text) } : block,
        );
  const copy: BaseMessage = Object.create(Object.getPrototypeOf(message));
  return Object.assign(copy, message, { content, lc_kwargs: { ...message.lc_kwargs, content } });
}
