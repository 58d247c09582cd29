import type { AIMessage } from "@langchain/core/messages";
import { parseJson } from "#core";
import { type ModelReply, clip, rejectedReply } from "#engine";
import { type Ending, readFinish } from "./read-finish.js";
import { answerText, refusalText } from "./read-text.js";
import { readToolCalls, replyOfCalls } from "../messages/read-tool-calls.js";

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
