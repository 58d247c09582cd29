import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { type CompiledContract, evaluate, type RuleInputs } from "#engine";

/** In memory alone: in state, the value would outlast the text that other middleware hides. */
const answers = new WeakMap<BaseMessage, { readonly text: string; readonly value: unknown }>();

export function rememberAnswer(message: AIMessage, value: unknown): void {
  answers.set(message, { text: message.text, value });
}

/** The accepted value if its message still stands, or else what the contract makes of the one in its place. */
export async function finalAnswer(
  messages: readonly BaseMessage[],
  contract: CompiledContract<unknown>,
  inputs: RuleInputs,
): Promise<unknown> {
  const closing = messages.slice(messages.findLastIndex((message) => !AIMessage.isInstance(message)) + 1);
  for (const message of closing.toReversed()) {
    const known = answers.get(message);
    if (known?.text === message.text) return known.value;
  }
  const last = closing.at(-1);
  if (!last) return undefined;
  const verdict = await evaluate({ text: last.text, finish: "stop" }, contract, inputs);
  return verdict.ok ? verdict.value : undefined;
}
