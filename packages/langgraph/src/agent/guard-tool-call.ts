import { AIMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { ToolInputParsingException } from "@langchain/core/tools";
import type { Command } from "@langchain/langgraph";
import { condenseIssues, describeIssue, type MaybePromise, type RuleInputs } from "#engine";
import { answerToolFailure, asToolFailure } from "../compat/tool-failure.js";
import { digestOf } from "../state/visit.js";
import { type CheckedCalls, evaluateTurn } from "../tools/evaluate-turn.js";
import { compileTool, contractFor, offer, type ToolContracts } from "../tools/offered-tools.js";
import { hideIssue } from "./without-model-text.js";

interface Tool {
  readonly name: string;
  invoke(call: ToolCall, config: unknown): Promise<unknown>;
}

export function digestOfCall({ name, args }: ToolCall): string {
  return digestOf([name, args]);
}

/**
 * Runs a call only with arguments that its tool's contract accepts. `accepted` has the digests of those that
 * have passed already, so that rules run again only for a call that has been changed.
 */
export async function guardToolCall<
  Request extends { toolCall: ToolCall; tool: unknown; runtime: { signal?: AbortSignal } },
>(
  request: Request,
  handler: (request: Request) => MaybePromise<ToolMessage | Command>,
  contracts: ToolContracts,
  accepted: Set<string>,
  inputs: RuleInputs,
): Promise<ToolMessage | Command> {
  const tool = request.tool as Tool | undefined;

  async function check(call: ToolCall, name: string): Promise<ToolCall | ToolMessage> {
    const contract = contractFor(name, contracts);
    const named = { ...call, name };
    if (!contract || accepted.has(digestOfCall(named))) return call;
    const compiled = compileTool(contract, name);
    const isProse = compiled.format === "text" && typeof call.args.input === "string";
    const message = new AIMessage({ content: "", tool_calls: [isProse ? asFreeText(named) : named] });
    const offered = tool?.name === name ? offer([tool], () => contract) : new Map([[name, () => compiled]]);
    const verdict = await evaluateTurn({ text: "" }, { message }, compiled, { offered }, inputs);
    if (verdict.ok) {
      const [checked = named] = (verdict.value as CheckedCalls).calls;
      accepted.add(digestOfCall(checked));
      return digestOfCall(checked) === digestOfCall(named) ? call : { ...call, args: checked.args };
    }
    // Not the arguments themselves: middleware may have put there what the model is not to see.
    const reasons = condenseIssues(verdict.issues).flatMap((issue) =>
      describeIssue(hideIssue(issue, compiled, offered)),
    );
    const content = [
      "The tool did not run. Its arguments were changed, and its contract refuses them:",
      ...reasons,
    ];
    return new ToolMessage({
      name,
      tool_call_id: call.id ?? "",
      status: "error",
      content: content.join("\n"),
    });
  }

  /** Middleware further in may change the call again, so the last check is in the tool itself. */
  function checking(tool: Tool): Tool {
    async function invoke(call: ToolCall, config: unknown): Promise<unknown> {
      const checked = await check(call, tool.name);
      if (ToolMessage.isInstance(checked)) return checked;
      try {
        return await tool.invoke(checked, config);
      } catch (error) {
        throw error instanceof ToolInputParsingException ? error : asToolFailure(error);
      }
    }
    return new Proxy(tool, { get: (_, key) => (key === "invoke" ? invoke : Reflect.get(tool, key)) });
  }

  // Here too, since middleware further in may bring a tool of its own.
  const toolCall = await check(request.toolCall, tool?.name ?? request.toolCall.name);
  if (ToolMessage.isInstance(toolCall)) return toolCall;
  try {
    return await handler({ ...request, toolCall, tool: tool && checking(tool) });
  } catch (error) {
    return answerToolFailure(error, toolCall, request.runtime.signal);
  }
}

function asFreeText(call: ToolCall): ToolCall {
  return Object.assign({ isCustomTool: true }, call);
}
