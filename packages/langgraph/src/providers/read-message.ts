import type { AIMessage } from "@langchain/core/messages";
import { parseJson } from "#core";
import { clip, type ModelReply, rejectedReply } from "#engine";
import { readToolCalls, replyOfCalls } from "../messages/read-tool-calls.js";
import { type Ending, readFinish } from "./read-finish.js";

/** A chat model's message as a reply: its tool call's arguments if it made one, or else its text. */
export function readMessage(
  message: AIMessage,
  generationInfo?: object,
  ending: Ending | undefined = readFinish(message, generationInfo),
): ModelReply {
  const refusal = refusalText(message, generationInfo);
  if (refusal) return { text: refusal, finish: "refusal" };

  const called = replyOfCalls(message);
  const reply = called ?? { text: answerText(message, generationInfo) };
  if (ending?.finish === "unknown" && isClosedJson(message, reply.text)) return reply;
  // No finish for calls: a "stop" would let open brackets be closed, and arguments that stay open were cut.
  return ending?.finish === "stop" && called ? called : withEnding(reply, ending);
}

export function withEnding(reply: ModelReply, ending: Ending | undefined): ModelReply {
  if (!ending || ending.finish === "unproven") return reply;
  return ending.finish === "broken" || ending.finish === "unknown"
    ? brokenOff(reply.text, `the provider ended the reply with "${clip(ending.reason, 60)}"`)
    : { text: reply.text, finish: ending.finish };
}

/** Whether the reply shows its own end: in each call's arguments, or else in its text. */
export function isClosedJson(message: AIMessage, text: string): boolean {
  const written = readToolCalls(message).map(({ args }) => args);
  return (written.length > 0 ? written : [text]).every(endsInClosedJson);
}

function endsInClosedJson(text: string): boolean {
  // Brackets within a sentence, as in "see [1]", end nothing.
  const standsApart = /(?:^|[:>`\n])[ \t]*[{[]/.test(text);
  if (!standsApart || !/[}\]]$/.test(text.trimEnd().replace(/```$/, "").trimEnd())) return false;
  const verdict = parseJson(text, { limits: { maxLength: text.length } });
  return verdict.ok && !verdict.repairs.some(({ code }) => code === "missing-closer");
}

/** A reply that is not whole, though no output limit is known to have cut it. */
export function brokenOff(text: string, message: string): ModelReply {
  return rejectedReply(text, "truncated", { code: "broken-off", message });
}

interface Part {
  readonly type?: unknown;
  readonly text?: unknown;
  readonly refusal?: unknown;
  readonly phase?: unknown;
}

/** An item of a Responses reply. */
interface OutputItem extends Part {
  readonly content?: readonly Part[];
}

interface RefusalFields {
  readonly refusal?: unknown;
  readonly stop_details?: { readonly type?: unknown; readonly explanation?: unknown } | null;
  readonly __raw_response?: {
    readonly choices?: readonly { readonly message?: RefusalFields; readonly delta?: RefusalFields }[];
  };
}

/** The text without reasoning, and without the commentary that a Responses model writes as it works. */
export function answerText(message: AIMessage, generationInfo?: object): string {
  // Streaming merges commentary and answer into one block, so the items are asked first.
  const items = messageItems(message, generationInfo);
  if (items.some(isCommentary) && (items.some((item) => !isCommentary(item)) || isAllOf(items, message))) {
    return joinText(items.filter((item) => !isCommentary(item)).flatMap((item) => item.content ?? []));
  }
  return message.text;
}

/** The text of a v3 delta. Mistral's client passes on a list of parts, thinking among them, as if it were text. */
export function deltaText(text: string | readonly Part[]): string {
  return typeof text === "string" ? text : joinText(text.filter((part) => part.type === "text"));
}

/** The words of a refusal, wherever the client has put them. */
export function refusalText(message: AIMessage, generationInfo?: object): string | undefined {
  const { refusal, stop_details, __raw_response } = (message.additional_kwargs ?? {}) as RefusalFields;
  const parts: readonly Part[] = [
    ...(Array.isArray(message.content) ? message.content : []),
    ...messageItems(message, generationInfo).flatMap((item) => item.content ?? []),
  ];
  return [
    refusal,
    stop_details?.type === "refusal" && stop_details.explanation,
    (__raw_response?.choices ?? []).map((choice) => (choice.message ?? choice.delta)?.refusal).join(""),
    ...parts.filter((part) => part.type === "refusal").map((part) => part.refusal ?? part.text),
  ].find((text): text is string => typeof text === "string" && text !== "");
}

function messageItems(message: AIMessage, generationInfo: object = {}): OutputItem[] {
  const output = message.response_metadata?.output ?? (generationInfo as { output?: unknown }).output;
  const items: readonly (OutputItem | undefined)[] = Array.isArray(output) ? output : [];
  return items.filter((item): item is OutputItem => item?.type === "message");
}

function isCommentary({ phase }: OutputItem): boolean {
  return phase === "commentary";
}

/** False when the stream broke off inside an answer, which is then in the text and not among the items. */
function isAllOf(items: readonly OutputItem[], message: AIMessage): boolean {
  return joinText(items.flatMap((item) => item.content ?? [])) === message.text;
}

function joinText(parts: readonly Part[]): string {
  return parts.map(({ text }) => (typeof text === "string" ? text : "")).join("");
}
